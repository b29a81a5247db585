from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from workbench.annotate.layers.links import LINKS
from workbench.annotate.models import IN_THE_KITCHEN, Models
from workbench.annotate.preparing import needs_parsing, parsed, without
from workbench.annotate.sheet import Sheet
from workbench.corpus import LAYERS, Document
from workbench.corpus.sentence import VOUCHED
from workbench.parsing.fetching import fetch
from workbench.parsing.models import Model, chosen_model
from workbench.parsing.parsers import Parser, SpacyParser, load_parser
from workbench.parsing.passages import prepared

_BATCH = 50


class Annotator:
    """`parser` is auto, stanza or spacy. `models` is a folder written by `annotate --fit`.

    The parser is loaded, and if need be fetched, only once a document needs it. `tell` hears of the fetching.
    """

    def __init__(
        self, parser: str = "auto", models: str | Path | None = None, tell: Callable[[str], None] | None = None
    ) -> None:
        chosen_model(parser)
        self._parser_name, self._tell = parser, tell
        self._models = Models(*[Path(models)] if models else [])

    def annotate(self, documents: Sequence[Document]) -> list[Document]:
        """Recipes gain the layers that they lack, and passages trees and entities. What they have stays as it is."""
        done = list(documents)
        for kind, language in dict.fromkeys((d.kind, d.language) for d in documents):
            own = {
                n: d for n, d in enumerate(documents) if (d.kind, d.language) == (kind, language) and lacks_something(d)
            }
            parser = partial(self._parser, chosen_model(self._parser_name, language))
            if kind == "passage":
                namer = partial(self._parser, chosen_model("spacy", language))
                found = prepared(list(own.values()), parser, cast("Callable[[], SpacyParser]", namer))
            else:
                found = predict(parsed(list(own.values()), parser), self._models)
            for position, document in zip(own, found, strict=True):
                done[position] = document
        return done

    def _parser(self, model: Model) -> Parser:
        if not model.is_ready:
            if self._tell and model.has_library:
                self._tell(model.notice)
            fetch(model)
        return load_parser(model)


def lacks_something(document: Document) -> bool:
    return bool(missing_layers(document)) if document.kind == "recipe" else not document.is_annotated


def needed_models(document: Document, parser: str) -> set[Model]:
    if not lacks_something(document):
        return set()
    names = [parser] if needs_parsing(document) else []
    names += ["spacy"] if document.kind == "passage" else []
    return {chosen_model(name, document.language) for name in names}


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


def predicted_afresh(documents: Sequence[Document], models: Models) -> list[Document]:
    """Parsed recipes as they would be annotated from their text alone. They keep their labels of the state."""
    bare = [replace(without(document, (*LAYERS, VOUCHED)), verified="") for document in documents]
    return [
        document for start in range(0, len(bare), _BATCH) for document in predict(bare[start : start + _BATCH], models)
    ]


def _predicted(sheet: Sheet) -> tuple[str, ...]:
    return tuple(layer for layer in LAYERS if layer in sheet.missing or layer in sheet.document.predicted)
