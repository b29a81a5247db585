"""Getting a parser's model, and fitting the annotator's."""

import shutil
from collections.abc import Generator, Mapping
from pathlib import Path
from typing import Any

from workbench.annotate.models import fit_models, model_count
from workbench.annotate.preparing import parsed, without
from workbench.corpus import Document, WorkbenchError
from workbench.corpus.text import counted
from workbench.draft_files import draft_of
from workbench.parsing.fetching import fetch
from workbench.parsing.models import Model, chosen_model
from workbench.parsing.parsers import load_parser
from workbench.services.progress import Progress, chosen_documents
from workbench.store.store import Tables

_FEW_RECIPES = 200


def fetch_model(model: Model) -> Generator[Progress, None, None]:
    if not model.is_ready:
        yield Progress(0, 1, model.notice, report=(model.notice,))
        fetch(model)
    yield Progress(0, 1, f"The {model.parser} parser's model is in {model.folder}")


def gold_documents(store: Tables, arguments: Mapping[str, Any]) -> list[Document]:
    """The chosen recipes that people annotated, parsed, and with no predictions."""
    listings = chosen_documents(store, arguments)
    names = [listing.id for listing in listings if listing.annotation not in ("none", "predicted")]
    documents = [without(document, document.predicted) for document in map(store.library.get, names)]
    documents = [document for document in documents if {"events", "entities"} <= set(document.layers)]
    if not documents:
        raise WorkbenchError("that needs recipes which people have annotated or verified; predicted ones do not count")
    model = chosen_model(arguments.get("parser", "auto"))
    if not model.is_ready:
        fetch(model)
    return parsed(documents, lambda: load_parser(model))


def fit(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `models`, `layers`, `parser` and `splits`."""
    folder, total = Path(arguments["models"]), model_count(arguments["layers"]) + 1
    yield Progress(0, total, "Parsing the recipes")
    documents, fitted = gold_documents(store, arguments), []
    scratch = draft_of(folder / "fitting")
    try:
        scratch.mkdir(parents=True)
        for done, (name, recipes) in enumerate(fit_models(documents, scratch, arguments["layers"], folder), 1):
            if recipes:
                fitted.append(name)
            line = f"{name}: fitted on {counted(recipes, 'recipe')}" if recipes else f"{name}: nothing to fit on"
            yield Progress(done, total, "Nothing is written until all are fitted", report=(line,))
        for file in scratch.iterdir():
            file.replace(folder / file.name)
    except OSError as error:
        raise WorkbenchError(f"{folder}: cannot be written: {error.strerror}") from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    if not fitted:
        raise WorkbenchError(f"no recipe has {' or '.join(arguments['layers'])} annotated by people")
    summary = f"Fitted {', '.join(fitted)} on {counted(len(documents), 'recipe')}, into {folder}"
    if len(documents) < _FEW_RECIPES:
        summary += ". On so few they may do worse than the shipped models; delete the folder to go back to those"
    yield Progress(total, total, summary)
