from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from workbench._parser_models import chosen_model
from workbench.annotate._layers.links import LINKS
from workbench.annotate._models import IN_THE_KITCHEN, Models
from workbench.annotate._parsing.fetching import fetch
from workbench.annotate._parsing.parsers import Parser, load_parser
from workbench.annotate._preparing import parsed
from workbench.annotate._sheet import Sheet
from workbench.corpus import LAYERS, Document


class Annotator:
    """`parser` is auto, stanza or spacy. `models` is a folder written by `annotate --fit`.

    The parser is loaded, and if need be fetched, only once a document needs it. `tell` hears of the fetching.
    """

    def __init__(
        self, parser: str = "auto", models: str | Path | None = None, tell: Callable[[str], None] | None = None
    ) -> None:
        self._model, self._tell = chosen_model(parser), tell
        self._models = Models(*[Path(models)] if models else [])

    def annotate(self, documents: Sequence[Document]) -> list[Document]:
        """The recipes with the layers that they lacked. Those that they had stay as they are."""
        lacking = [document for document in documents if missing_layers(document)]
        done = iter(predict(parsed(lacking, self._parser), self._models))
        return [next(done) if missing_layers(document) else document for document in documents]

    def _parser(self) -> Parser:
        if not self._model.is_ready:
            if self._tell and self._model.has_library:
                self._tell(self._model.notice)
            fetch(self._model)
        return load_parser(self._model)


def missing_layers(document: Document) -> tuple[str, ...]:
    return tuple(layer for layer in LAYERS if layer not in document.layers)


def predict(documents: Sequence[Document], models: Models) -> list[Document]:
    """Fill in the layers that parsed recipes lack."""
    sheets = [Sheet(document, missing_layers(document)) for document in documents]
    for sheet in sheets:
        if "events" in sheet.missing or "entities" in sheet.missing:
            models.tagger.tag(sheet)
        sheet.read_tags()
    models.take(LINKS, sheets)
    for sheet in sheets:
        sheet.cook()
    for step in IN_THE_KITCHEN:
        models.take(step, sheets)
    return [replace(sheet.annotated(), predicted=_predicted(sheet)) for sheet in sheets]


def _predicted(sheet: Sheet) -> tuple[str, ...]:
    return tuple(layer for layer in LAYERS if layer in sheet.missing or layer in sheet.document.predicted)
