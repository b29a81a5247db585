import traceback
from collections.abc import Generator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import psutil

from workbench._parser_models import chosen_model
from workbench.annotate import Annotator
from workbench.annotate._annotator import missing_layers
from workbench.annotate._preparing import needs_parsing, unpredicted
from workbench.corpus import Document, WorkbenchError
from workbench.corpus._text import counted
from workbench.formats._r2vq import MAX_RECIPE_EVENTS
from workbench.jobs._models import fetch_model
from workbench.jobs._parallel import cores, in_batches, open_once
from workbench.jobs._progress import Progress, chosen_documents
from workbench.store._store import Tables

_BATCH = 25
# A process takes a few seconds to load the parser, and under 1 GB.
_RECIPES_PER_PROCESS = 100
_BYTES_PER_PROCESS = 1 << 30

_annotator = cache(Annotator)


def models_folder(store: Tables, named: str | Path | None = None) -> Path:
    """Where `annotate --fit` writes, and where annotation looks first."""
    return Path(named) if named else store.path.with_name(f"{store.path.name}.models")


def annotate_documents(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `parser`, `models`, `again`, and the `splits` or `documents` to keep to."""
    names = [listing.id for listing in chosen_documents(store, arguments)]
    if not names:
        raise WorkbenchError("there are no recipes to annotate; import some first")
    yield from annotate_named(store, names, arguments)


def annotate_named(store: Tables, names: list[str], arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    again, model = bool(arguments.get("again")), chosen_model(arguments.get("parser", "auto"))
    documents = (_to_annotate(store, name, again) for name in names)
    if not model.is_ready and any(missing_layers(d) and needs_parsing(d) for d in documents):
        yield from fetch_model(store, {"parser": model.parser})
    annotated = skipped = 0

    def report(done: int, outcome: tuple[int, list[str]]) -> Progress:
        nonlocal annotated, skipped
        annotated, skipped = annotated + outcome[0], skipped + len(outcome[1])
        rest = done - annotated - skipped
        summary = f"Annotated {counted(annotated, 'recipe')}" + f", {rest:,} had every layer" * bool(rest)
        return Progress(done, len(names), summary, tuple(outcome[1]))

    room = psutil.virtual_memory().available // _BYTES_PER_PROCESS
    # Stanza spreads its own work, over the cores or a GPU.
    processes = 1 if model.parser == "stanza" else min(cores(), room, len(names) // _RECIPES_PER_PROCESS)
    work = partial(_annotate_batch, store.path, model.parser, models_folder(store, arguments.get("models")), again)
    yield from in_batches(names, _BATCH, processes, work, report)


def _to_annotate(store: Tables, name: str, again: bool) -> Document:
    document = store.library.get(name)
    return unpredicted(document) if again else document


def _annotate_batch(path: Path, parser: str, models: Path, again: bool, names: Sequence[str]) -> tuple[int, list[str]]:
    store = open_once(path)
    lacking = [document for name in names if missing_layers(document := _to_annotate(store, name, again))]
    done, problems = annotate_each(_annotator(parser, models), lacking)
    store.library.update(done)
    return len(done), problems


def annotate_each(annotator: Annotator, documents: list[Document]) -> tuple[list[Document], list[str]]:
    """The recipes that could be annotated, and a line for each of the others."""
    try:
        done = annotator.annotate(documents)
    except WorkbenchError:
        raise
    except Exception:  # one odd recipe must not cost the user all the others
        if len(documents) == 1:
            traceback.print_exc()
            return [], [f"{documents[0].id}: not annotated, after an internal error; the log has the details"]
        outcomes = [annotate_each(annotator, [document]) for document in documents]
        return [d for own, _ in outcomes for d in own], [line for _, own in outcomes for line in own]
    long = [d.id for d in done if d.event_count > MAX_RECIPE_EVENTS]
    problems = [f"{name}: not annotated, because it has more than {MAX_RECIPE_EVENTS} events" for name in long]
    return [document for document in done if document.id not in long], problems
