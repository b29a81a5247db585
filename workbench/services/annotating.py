from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from workbench import pipeline
from workbench.annotate import Annotator
from workbench.annotate.annotator import lacks_something, needed_models
from workbench.annotate.preparing import unpredicted
from workbench.corpus import Document, WorkbenchError
from workbench.corpus.text import by_kind
from workbench.parsing.models import chosen_model
from workbench.services.fitting import fetch_model
from workbench.services.parallel import ANNOTATING, in_batches, open_once, processes_for
from workbench.services.progress import Progress, chosen_documents
from workbench.store import Filter
from workbench.store.location import models_folder
from workbench.store.store import Tables

_BATCH = 25

_annotator = cache(Annotator)


def annotate_documents(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `parser`, `models`, `again`, `workers`, and the `splits` or `documents` to keep to."""
    names = [listing.id for listing in chosen_documents(store, arguments)]
    if not names:
        raise WorkbenchError("there are no recipes or passages to annotate; import some first")
    yield from annotate_named(store, names, arguments)


def annotate_named(store: Tables, names: list[str], arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    again, parser = bool(arguments.get("again")), arguments.get("parser", "auto")
    languages = {listing.language for listing in store.library.page(Filter(archived=None))}
    if not all(chosen_model(name, language).is_ready for name in (parser, "spacy") for language in languages):
        needed = {model for name in names for model in needed_models(_to_annotate(store, name, again), parser)}
        for model in sorted(needed, key=str):
            yield from fetch_model(model)
    annotated, skipped = Counter[str](), 0

    def report(done: int, outcome: tuple[Counter[str], list[str]]) -> Progress:
        nonlocal skipped
        kinds, problems = outcome
        annotated.update(kinds)
        skipped += len(problems)
        summary = f"Annotated {by_kind(annotated)}"
        if complete := done - annotated.total() - skipped:
            summary += f", {complete:,} had every layer"
        return Progress(done, len(names), summary, tuple(problems))

    uses_stanza = any(chosen_model(parser, code).parser == "stanza" for code in languages)  # it spreads its own work
    processes = 1 if uses_stanza else processes_for(len(names), arguments.get("workers"), ANNOTATING)
    work = partial(_annotate_batch, store.path, parser, models_folder(store.path, arguments.get("models")), again)
    yield from in_batches(names, _BATCH, processes, work, report)


def _to_annotate(store: Tables, name: str, again: bool) -> Document:
    """A correction may rest on any layer, so a corrected recipe keeps them all."""
    document = store.library.get(name)
    return unpredicted(document) if again and not document.corrected and not document.verified else document


def _annotate_batch(
    path: Path, parser: str, models: Path, again: bool, names: Sequence[str]
) -> tuple[Counter[str], list[str]]:
    store = open_once(path)
    revisions = store.library.revisions(names)
    documents = [_to_annotate(store, name, again) for name in names]
    lacking = [document for document in documents if lacks_something(document)]
    outcomes = pipeline.annotate(_annotator(parser, models), lacking)
    annotated = [outcome for outcome in outcomes if isinstance(outcome, Document)]
    problems = [outcome.message for outcome in outcomes if isinstance(outcome, pipeline.Skipped)]
    with store.transaction():
        overtaken = store.library.changed_since(revisions)
        annotated = [document for document in annotated if document.id not in overtaken]
        store.library.update(annotated)
    problems += [f"{d.id}: not annotated, because it was being corrected" for d in lacking if d.id in overtaken]
    return Counter(document.kind for document in annotated), problems
