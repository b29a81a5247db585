from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.corpus import Document, Question
from workbench.corpus.text import counted
from workbench.formats import r2vq, squad, states
from workbench.formats.csv import write_table
from workbench.formats.records import Entry
from workbench.formats.writing import HANDOUTS, OF_QUESTIONS, WRITERS, Chunk
from workbench.recipes.kitchen.simulation import cook
from workbench.services.overwriting import check_handout_path, write_beside
from workbench.services.progress import Progress
from workbench.services.provenance import generated_with
from workbench.store import Filter
from workbench.store.store import Tables

if TYPE_CHECKING:
    from workbench.quiz.sheets import FormTally

_MOST_WARNINGS = 8


@dataclass
class Outcome:
    """Of an export, once all of it has been taken."""

    count: int = 0
    noun: str = "question"
    remarks: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def first_warnings(self) -> list[str]:
        others = len(self.warnings) - _MOST_WARNINGS
        rest = [f"There are {others:,} more such warnings; --document shows those of one"] if others > 1 else []
        return self.warnings[:_MOST_WARNINGS] + rest if rest else self.warnings


def exported(
    store: Tables, name: str, chosen: Filter, wishes: Mapping[str, Any] | None = None, outcome: Outcome | None = None
) -> Iterator[Chunk]:
    """The export, a piece at a time.

    `wishes` are fields of a handout's `Setup`. Other formats take only its `form`, and SQuAD also `spans_only`.
    """
    wishes, outcome = wishes or {}, outcome or Outcome()
    if name == "ratings":
        outcome.count, outcome.noun = len(ratings := store.ratings.all()), "rating"
        return write_table(ratings)
    if name not in OF_QUESTIONS:
        return _recipes(store, name, chosen, outcome)
    if name in HANDOUTS:
        return _handouts(store, name, chosen, wishes, outcome)
    outcome.warnings += [out_of_date(title, wording) for title, wording in store.decisions.outdated(chosen)]
    return as_data(name, _in_form(store, _entries(store, chosen), wishes.get("form"), outcome), wishes, outcome)


def out_of_date(title: str, wording: str) -> str:
    return f"{title}: the accepted “{wording}” may be out of date, since the rules no longer ask it"


def as_data(name: str, entries: Iterable[Entry], wishes: Mapping[str, Any], outcome: Outcome) -> Iterator[str]:
    """In one of `WRITERS`."""
    if name == "squad":
        return _as_squad(entries, wishes.get("spans_only", False), outcome)
    return WRITERS[name](counting(entries, outcome))


def _as_squad(entries: Iterable[Entry], spans_only: bool, outcome: Outcome) -> Iterator[str]:
    tally = squad.SpanTally()
    yield from squad.write(entries, spans_only, tally)
    outcome.count = tally.written
    outcome.remarks += tally.in_words(spans_only)


def _recipes(store: Tables, name: str, chosen: Filter, outcome: Outcome) -> Iterator[str]:
    listings = store.library.page(replace(chosen, text="", kinds=("recipe",)))
    if name == "kitchen" and (plain := sum(listing.annotation == "none" for listing in listings)):
        outcome.warnings.append(
            f"Left out {counted(plain, 'recipe')} with no annotation; `qg-workbench annotate` adds it"
        )
        listings = [listing for listing in listings if listing.annotation != "none"]
    outcome.count, outcome.noun = len(listings), "recipe"
    recipes = (store.library.get(listing.id) for listing in listings)
    if name == "r2vq":
        return chain.from_iterable(map(r2vq.write, recipes))
    return (_states(store, recipe) for recipe in recipes)


def _states(store: Tables, recipe: Document) -> str:
    return states.write(recipe, cook(recipe, generated_with(store, recipe.id).models).states())


def _handouts(store: Tables, name: str, chosen: Filter, wishes: Mapping[str, Any], outcome: Outcome) -> Iterator[Chunk]:
    from workbench.services.handout_exports import stored_sheets

    writer, tally = HANDOUTS[name], _tally(wishes.get("form", "open"))
    sheets = stored_sheets(store, chosen, wishes, writer.is_online, tally, outcome.warnings)
    outcome.count, outcome.remarks = tally.written.total(), tally.in_words()
    return writer(sheets)


def _tally(form: str) -> "FormTally":
    from workbench.quiz.sheets import FormTally  # late, since it loads the generators

    return FormTally(form)


def _in_form(store: Tables, entries: Iterable[Entry], form: str | None, outcome: Outcome) -> Iterator[Entry]:
    if form in (None, "open"):
        yield from entries
        return
    from workbench.quiz.sheets import in_form
    from workbench.services.candidates import Candidates

    tally = _tally(str(form))
    for entry in entries:
        candidates = Candidates(store, entry.document)
        yield replace(entry, questions=in_form([candidates.of(q) for q in entry.questions], candidates.shapes, tally))
    outcome.remarks = tally.in_words()


def counting(entries: Iterable[Entry], outcome: Outcome) -> Iterator[Entry]:
    for entry in entries:
        outcome.count += len(entry.questions)
        yield entry


def _entries(store: Tables, chosen: Filter) -> Iterator[Entry]:
    listings = {listing.id: listing for listing in store.library.page(replace(chosen, text=""))}
    groups: Iterable[tuple[str, Iterable[Question]]]
    if chosen.text:  # searched once, not once for each document
        groups = groupby(store.questions(replace(chosen, order="")), lambda question: question.document)
    else:  # short reads, which on a network file system let others write in between
        groups = ((name, store.questions(replace(chosen, documents=(name,), order=""))) for name in listings)
    for name, group in groups:
        if name in listings and (questions := list(group)):
            yield Entry(store.library.get(name), listings[name].title, listings[name].split, questions)


def export_file(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `format`, `path`, `filter`, and perhaps `wishes`."""
    name, path, outcome = arguments["format"], Path(arguments["path"]), Outcome()
    if name in HANDOUTS:
        check_handout_path(store, path)
    write_beside(store, path, exported(store, name, Filter(**arguments["filter"]), arguments.get("wishes"), outcome))
    summary = ". ".join([f"Exported {counted(outcome.count, outcome.noun)} to {path}", *outcome.remarks])
    yield Progress(1, 1, summary, tuple(outcome.first_warnings))
