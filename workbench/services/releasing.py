"""The job that freezes a benchmark."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from workbench import __version__
from workbench.competence.options import Options
from workbench.competence.pairing import pairs_of
from workbench.corpus import WorkbenchError
from workbench.corpus.text import counted
from workbench.formats.reports import as_text
from workbench.release import figures, licences
from workbench.release.building import contents_of, files_of
from workbench.release.card import Contents
from workbench.release.items import Item, Terms, Text, pair_id
from workbench.release.manifest import check_is_free, write_folder
from workbench.release.splits import with_splits
from workbench.services.candidates import Candidates
from workbench.services.exporting import out_of_date
from workbench.services.forming import with_other_names
from workbench.services.parallel import GENERATING, in_batches, open_once, processes_for
from workbench.services.progress import Progress
from workbench.services.studies.reporting import outcomes_of
from workbench.store import Filter
from workbench.store.store import Tables
from workbench.study.outcomes import Outcome
from workbench.study.panels import PEOPLE

_BATCH = 10


def release(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `terms`, `folder`, `filter`, and perhaps `dry_run` and `workers`."""
    terms, folder = Terms(**arguments["terms"]), Path(arguments["folder"])
    chosen = replace(Filter(**arguments["filter"]), statuses=("kept",), order="")
    check_is_free(folder)
    texts, items = _texts(store, chosen), list[Item]()
    licences.sources_of(texts, terms.licences)  # a misnamed source is better found before the long part
    split_of = {text.document.id: text.split for text in texts}

    def report(done: int, batch: list[Item]) -> Progress:
        items.extend(item._replace(split=split_of[item.question.document]) for item in batch)
        return Progress(done, len(texts) + 1, "Finding the pairs and the choices")

    work = partial(_items_of_batch, store.path, chosen)
    processes = processes_for(len(texts), arguments.get("workers"), GENERATING)
    yield from in_batches(list(split_of), _BATCH, processes, work, report)
    items.sort(key=lambda item: item.question.document)
    yield Progress(len(texts), len(texts) + 1, "Thinning out what can be guessed")
    outcomes = [outcome for name in store.studies.names() for outcome in outcomes_of(store, name, PEOPLE)]
    contents = contents_of(terms, texts, items, _made_with(store, terms, texts, chosen), _rated(store, outcomes))
    is_a_trial = arguments.get("dry_run", False)
    if not is_a_trial:
        _freeze(store, contents, folder)
    remarks = [*_report(contents), *_warnings(store, contents, chosen, outcomes)]
    opening = f"Nothing was written. {terms.name} would have" if is_a_trial else f"Released {terms.name} to {folder}:"
    yield Progress(1, 1, f"{opening} {_size(contents)}", remarks=tuple(remarks))


def _freeze(store: Tables, contents: Contents, folder: Path) -> None:
    name, files = contents.terms.name, files_of(contents)
    if store.releases.has_another(name, files):
        raise WorkbenchError(
            f"{name} was already released, with other questions or options; "
            f"take a new name, or write it as it was with `qg-workbench release {name} --copy -o FOLDER`"
        )
    write_folder(folder, files)
    store.releases.add(name, str(folder), files)


def _texts(store: Tables, chosen: Filter) -> list[Text]:
    """In the order of their ids, so that the order of importing changes nothing."""
    asked = {question.document for question in store.questions(chosen)}
    if not asked:
        raise WorkbenchError("there are no such questions; run `qg-workbench generate`, or widen the filters")
    listings = sorted(store.library.page(replace(chosen, text="")), key=lambda listing: listing.id)
    return with_splits(
        [
            Text(store.library.get(listing.id), listing.title, listing.split, listing.source, listing.annotation)
            for listing in listings
            if listing.id in asked
        ]
    )


def _items_of_batch(path: Path, chosen: Filter, documents: Sequence[str]) -> list[Item]:
    return [item for name in documents for item in _items(open_once(path), replace(chosen, documents=(name,)))]


def _items(store: Tables, chosen: Filter) -> list[Item]:
    """Those of one document, open and as choices."""
    document, questions = store.library.get(chosen.documents[0]), list(store.questions(chosen))
    candidates, choices = Candidates(store, document), []
    pairs = pairs_of(candidates.shapes.forms.drafted, questions)
    pair_of = {half: pair_id(*pair) for pair in pairs for half in pair}
    for question in questions:
        if choice := candidates.shapes.of(candidates.of(question), "choice"):
            choices.append(Item(choice, "", pair_of.get(question.id, "")))
    open_ones = map(with_other_names(store), questions)
    return [Item(question, "", pair_of.get(question.id, "")) for question in open_ones] + choices


def _rated(store: Tables, outcomes: Sequence[Outcome]) -> set[str]:
    """The questions that a person has scored, in the quick review or in a study."""
    in_studies = {outcome.item.provenance.original for outcome in outcomes if outcome.scores}
    return in_studies | {rating.item for rating in store.ratings.current()}


def _made_with(store: Tables, terms: Terms, texts: Sequence[Text], chosen: Filter) -> dict[str, str]:
    """It holds no time and no path, so that the same store gives the same bytes anywhere."""
    numbers = {store.asked.generation_of(text.document.id) for text in texts}
    generations = [generation for generation in store.asked.generations() if generation.number in numbers]
    options = [Options.from_dict(generation.options) for generation in generations]
    unplaced = [replace(o, patterns=(), models="") for o in options]  # their files are among the sources
    sources = [source for generation in generations for source in generation.sources or ()]
    facts = {
        "released with": [f"qg-workbench {__version__}"],
        "generated with": [f"qg-workbench {generation.version}" for generation in generations],
        "parser": [text.document.parser for text in texts],
        "style": [chosen_options.style for chosen_options in options],
        "other options of generating": [_changes(replace(o, style=Options.style), Options()) for o in unplaced],
        "own files": [f"{Path(source.path).name} ({source.kind}, SHA-256 {source.sha256})" for source in sources],
        "filters": [_changes(chosen, Filter())],
        "seed": [str(terms.seed)],
        "most from one document": [str(terms.per_document)],
    }
    return {name: "; ".join(sorted(set(filter(None, values)))) or "none" for name, values in facts.items()}


def _changes(settings: Options | Filter, defaults: Options | Filter) -> str:
    usual = asdict(defaults)
    changed = {name: value for name, value in asdict(settings).items() if value != usual[name]}
    return ", ".join(f"{name} {' '.join(v) if isinstance(v, tuple) else v}" for name, v in changed.items())


def _report(contents: Contents) -> list[str]:
    tables = figures.removals(contents.removed, list(contents.forms)), figures.sizes(contents.forms)
    return [*"".join(as_text([table for table in tables if table.rows])).splitlines(), ""]


def _warnings(store: Tables, contents: Contents, chosen: Filter, outcomes: Sequence[Outcome]) -> Iterator[str]:
    yield from (f"{warning}." for warning in licences.warnings(contents.sources))
    if any(source.licence == licences.UNKNOWN for source in contents.sources):
        yield "If you know the licence, give it with --licence."
    ids = {item.question.id for items in contents.forms.values() for item in items}
    failed = {o.item.provenance.original for o in outcomes if o.standing in ("failed", "rejected")}
    if number := len(ids & failed):
        yield f"It has {counted(number, 'question')} that failed in a study. To leave one out, reject it in the app."
    released = {item.question.question for item in contents.forms["open"]}
    for title, wording in store.decisions.outdated(chosen):
        if wording in released:
            yield f"{out_of_date(title, wording)}."


def _size(contents: Contents) -> str:
    asked, choices = contents.forms["open"], contents.forms.get("choice", ())
    open_ones = f"{counted(len(asked), 'open question')} with {counted(figures.pairs_in(asked), 'pair')}"
    caution = ". A licence is unknown or non-commercial" if licences.warnings(contents.sources) else ""
    return f"{open_ones}, and {len(choices):,} in multiple choice{caution}"
