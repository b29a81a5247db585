"""Getting a parser's model, and fitting the annotator's."""

import shutil
from collections.abc import Generator, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from workbench.annotate.annotator import predicted_afresh
from workbench.annotate.models import Models, fit_models, model_count
from workbench.annotate.preparing import parsed, without
from workbench.corpus import Document, WorkbenchError
from workbench.corpus.errors import writing_to
from workbench.corpus.states import KITCHEN
from workbench.corpus.text import counted
from workbench.draft_files import draft_of
from workbench.parsing.fetching import fetch
from workbench.parsing.models import Model, chosen_model
from workbench.parsing.parsers import load_parser
from workbench.recipes.following.networks import file_name, load_networks
from workbench.recipes.kitchen.fitting import fit_kitchen
from workbench.services.progress import Progress, chosen_documents
from workbench.store.store import Tables

_FEW_RECIPES = 200


def fetch_model(model: Model) -> Generator[Progress, None, None]:
    if not model.is_ready:
        yield Progress(0, 1, model.notice, report=(model.notice,))
        fetch(model)
    yield Progress(0, 1, f"The {model.parser} parser's model is in {model.folder}")


def teaching_documents(store: Tables, arguments: Mapping[str, Any]) -> tuple[list[Document], list[Document]]:
    """The recipes with gold annotation, and those with labels of their states; parsed, with no predictions."""
    listings = [listing for listing in chosen_documents(store, arguments) if listing.kind == "recipe"]
    stored = (store.library.get(listing.id) for listing in listings)
    documents = [d for d in (without(d, d.predicted) for d in stored) if d.states or _is_gold(d)]
    if not documents:
        raise WorkbenchError(
            "that needs recipes which people have annotated, verified or labelled, and there are none; "
            "import some, or verify some in the app's editor"
        )
    model = chosen_model(arguments.get("parser", "auto"))
    if not model.is_ready:
        fetch(model)
    documents = parsed(documents, lambda: load_parser(model))
    return list(filter(_is_gold, documents)), [document for document in documents if document.states]


def _is_gold(document: Document) -> bool:
    return {"events", "entities"} <= set(document.layers)


def _fit_all(
    gold: Sequence[Document], labelled: Sequence[Document], layers: Sequence[str], scratch: Path, folder: Path
) -> Iterator[tuple[str, int]]:
    if gold:
        yield from fit_models(gold, scratch, layers, folder)
    if KITCHEN in layers:
        models = Models(scratch, folder)
        networks = fit_kitchen(predicted_afresh(labelled, models), load_networks()) if labelled else {}
        for name, network in networks.items():
            network.save(scratch / file_name(name))
        yield KITCHEN, len(labelled)


def fit(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `models`, `layers`, `parser` and `splits`."""
    folder, total = Path(arguments["models"]), model_count(arguments["layers"]) + (KITCHEN in arguments["layers"]) + 1
    yield Progress(0, total, "Parsing the recipes")
    (gold, labelled), fitted = teaching_documents(store, arguments), []
    scratch = draft_of(folder / "fitting")
    try:
        with writing_to(folder):
            scratch.mkdir(parents=True)
            for done, (name, recipes) in enumerate(_fit_all(gold, labelled, arguments["layers"], scratch, folder), 1):
                if recipes:
                    fitted.append(name)
                line = f"{name}: fitted on {counted(recipes, 'recipe')}" if recipes else f"{name}: nothing to fit on"
                yield Progress(done, total, "Nothing is written until all are fitted", report=(line,))
            for file in scratch.iterdir():
                file.replace(folder / file.name)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    if not fitted:
        raise WorkbenchError(
            f"no recipe has {' or '.join(arguments['layers'])} annotated by people; choose another --layer"
        )
    used = {
        document.id for document in (*(gold if fitted != [KITCHEN] else ()), *(labelled if KITCHEN in fitted else ()))
    }
    summary = f"Fitted {', '.join(fitted)} on {counted(len(used), 'recipe')}, into {folder}"
    if len(used) < _FEW_RECIPES:
        summary += ". On so few they may do worse than the shipped models; delete the folder to go back to those"
    yield Progress(total, total, summary)
