"""Filling in the layers that parsed recipes lack."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from workbench.annotate._layers.links import LINKS
from workbench.annotate._layers.step import Step
from workbench.annotate._models import IN_THE_KITCHEN, Models
from workbench.annotate._sheet import Sheet
from workbench.corpus import LAYERS, Document


def missing_layers(document: Document) -> tuple[str, ...]:
    return tuple(layer for layer in LAYERS if layer not in document.layers)


def predict(documents: Sequence[Document], models: Models) -> list[Document]:
    sheets = [Sheet(document, missing_layers(document)) for document in documents]
    for sheet in sheets:
        if "events" in sheet.missing or "entities" in sheet.missing:
            models.tagger.tag(sheet)
        sheet.read_tags()
    _take(LINKS, sheets, models)
    for sheet in sheets:
        sheet.cook()
    for step in IN_THE_KITCHEN:
        _take(step, sheets, models)
    return [
        replace(sheet.annotated(), predicted=tuple(n for n in LAYERS if n in (*sheet.missing, *sheet.document.predicted)))
        for sheet in sheets
    ]


def _take(step: Step[Any], sheets: list[Sheet], models: Models) -> None:
    """The network weighs all the sheets' decisions at once."""
    cases = {sheet: list(step.cases(sheet)) for sheet in sheets if step.layer in sheet.missing}
    if cases:
        odds = iter(models.network(step).weigh([decision for own in cases.values() for _, decision in own]))
        for sheet, own in cases.items():
            step.apply(sheet, list(zip([case for case, _ in own], islice(odds, len(own)), strict=True)))
