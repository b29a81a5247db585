from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from workbench.corpus import Question, WorkbenchError
from workbench.corpus.text import counted
from workbench.formats import states
from workbench.formats.csv import write_table
from workbench.formats.records import Entry
from workbench.formats.writing import HANDOUTS, WRITERS, write_file
from workbench.recipes.kitchen.simulation import cook
from workbench.selection.sets import BEST, for_a_handout, in_text_order
from workbench.services.progress import Progress
from workbench.services.rated_files import packet_kind
from workbench.store import Filter
from workbench.store.documents import Listing
from workbench.store.location import beside, models_folder
from workbench.store.store import Tables

FORMATS = (*WRITERS, "kitchen", "ratings")


def exported(store: Tables, name: str, chosen: Filter, count: int = BEST) -> Iterator[str]:
    """The export's text, a piece at a time."""
    if name == "ratings":
        return write_table(store.ratings.all())
    if name == "kitchen":
        documents = (
            store.library.get(listing.id) for listing in _recipes(store, chosen) if listing.annotation != "none"
        )
        return (states.write(document, cook(document, models_folder(store.path)).states()) for document in documents)
    if name in HANDOUTS:
        return WRITERS[name](_handouts(store, chosen, count))
    return WRITERS[name](_entries(store, chosen, with_questions=name != "r2vq"))


def _recipes(store: Tables, chosen: Filter) -> list[Listing]:
    return store.library.page(replace(chosen, text="", kinds=("recipe",)))


def _handouts(store: Tables, chosen: Filter, count: int) -> Iterator[Entry]:
    """A document's picked questions as they were reworded; if nobody has picked any, its best.

    Those that came with it go first, where they are asked for.
    """
    for entry in _entries(store, chosen, with_questions=False):
        offered = list(store.questions(replace(chosen, documents=(entry.document.id,))))
        picked = _picked(store, entry.document.id, chosen.statuses)
        picked_ids = {pick.question for pick in store.picks.of(entry.document.id) if pick.is_picked}
        human = [question for question in offered if question.status == "human" and question.id not in picked_ids]
        human = human[:count]
        # The filter has chosen their statuses, and a set is made of kept ones only.
        generated = [replace(question, status="kept") for question in offered if question.status != "human"]
        room = count - len(human)
        if questions := human + (picked or (for_a_handout(generated, room) if room else [])):
            yield replace(entry, questions=questions)


def _picked(store: Tables, document: str, statuses: tuple[str, ...]) -> list[Question]:
    """A picked question counts as kept, whatever the rules now make of it."""
    picked = []
    for pick in store.picks.of(document):
        question = store.asked.get(pick.question) if pick.is_picked else None
        if question and (not statuses or "kept" in statuses or question.status in statuses):
            answers = question.answers if pick.answer == question.answer else (pick.answer,)
            picked.append(replace(question, question=pick.wording, answer=pick.answer, answers=answers))
    return in_text_order(picked)


def _entries(store: Tables, chosen: Filter, with_questions: bool) -> Iterator[Entry]:
    listings = {listing.id: listing for listing in store.library.page(replace(chosen, text=""))}
    if not with_questions:
        groups: Iterable[tuple[str, Iterable[Question]]] = ((name, ()) for name in listings)
    elif chosen.text:  # searched once, not once for each document
        groups = groupby(store.questions(replace(chosen, order="")), lambda question: question.document)
    else:  # short reads, which on a network file system let others write in between
        groups = ((name, store.questions(replace(chosen, documents=(name,), order=""))) for name in listings)
    for name, group in groups:
        if name not in listings:
            continue
        questions = list(group)
        if questions or not with_questions:
            yield Entry(store.library.get(name), listings[name].title, listings[name].split, questions)


def export_size(store: Tables, name: str, chosen: Filter, count: int = BEST) -> tuple[int, str]:
    """How many things the export holds, and what they are."""
    if name == "ratings":
        return len(store.ratings.all()), "rating"
    if name == "r2vq":
        return store.library.count(replace(chosen, text="", kinds=("recipe",))), "recipe"
    if name == "kitchen":
        return sum(listing.annotation != "none" for listing in _recipes(store, chosen)), "recipe"
    if name in HANDOUTS:
        return sum(len(entry.questions) for entry in _handouts(store, chosen, count)), "question"
    return store.asked.count(chosen), "question"


def warning(store: Tables, name: str, chosen: Filter) -> str:
    if name == "kitchen" and (plain := sum(listing.annotation == "none" for listing in _recipes(store, chosen))):
        return f"Left out {counted(plain, 'recipe')} with no annotation; `qg-workbench annotate` adds it"
    if name not in ("kitchen", "ratings", "r2vq") and (outdated := len(store.decisions.outdated(chosen))):
        return f"{counted(outdated, 'accepted question')} may be out of date, since the rules no longer ask the same"
    documents = [listing.id for listing in store.library.page(replace(chosen, text=""))] if name in HANDOUTS else []
    retired = sum(
        p.is_picked and p.question in store.decisions.retired(d) for d in documents for p in store.picks.of(d)
    )
    if not retired:
        return ""
    return f"{counted(retired, 'picked question')} may be out of date; o in the app marks each with †"


def write_beside(store: Tables, path: Path, chunks: Iterable[str]) -> None:
    """Anywhere but over a store or a rater's packet."""
    store_files = [beside(store.path, suffix) for suffix in ("", "-wal", "-shm", "-journal")]
    if path.resolve() in [file.resolve() for file in store_files] or (path.exists() and path.samefile(store.path)):
        raise WorkbenchError(f"{path}: is the store itself; export to another file")
    if packet_kind(path):
        raise WorkbenchError(f"{path}: is a store or a rater's packet, and may hold ratings; export to another file")
    write_file(path, chunks)


def export_file(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `format`, `path` and `filter`."""
    chosen = Filter(**arguments["filter"])
    size = export_size(store, arguments["format"], chosen)
    write_beside(store, Path(arguments["path"]), exported(store, arguments["format"], chosen))
    problems = tuple(filter(None, [warning(store, arguments["format"], chosen)]))
    yield Progress(1, 1, f"Exported {counted(*size)} to {arguments['path']}", problems)
