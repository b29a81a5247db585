"""An edit as it is stored: the cells that it changed. It can be taken back after other layers have been added."""

from dataclasses import fields, replace
from typing import Any

from workbench.corpus import LAYERS, Document, Prediction, Sentence, Token, WorkbenchError
from workbench.corpus.states import state_of
from workbench.editing.places import sentences_of

Patch = list[list[Any]]  # rows of sentence, token, field, before and after; with None for a wider field
_OF_THE_DOCUMENT = ("predicted", "corrected", "verified", "states")


def patch_between(old: Document, new: Document) -> Patch:
    rows: Patch = [[None, None, name, getattr(old, name), getattr(new, name)] for name in _OF_THE_DOCUMENT]
    for number, (before, after) in enumerate(zip(sentences_of(old), sentences_of(new), strict=True)):
        if before is not after:
            rows.append([number, None, "predictions", before.predictions, after.predictions])
            rows += _changed_tokens(number, before, after)
    return [row for row in rows if row[3] != row[4]]


def _changed_tokens(number: int, before: Sentence, after: Sentence) -> Patch:
    rows: Patch = []
    names = [field.name for field in fields(Token)]
    for position, (old, new) in enumerate(zip(before.tokens, after.tokens, strict=True)):
        if old != new:
            rows += [[number, position, name, getattr(old, name), getattr(new, name)] for name in names]
    return rows


def reverse(patch: Patch) -> Patch:
    return [[*where, after, before] for *where, before, after in patch]


def patched(document: Document, patch: Patch) -> Document:
    sentences = sentences_of(document)
    for number, position, name, *values in patch:
        before, after = map(_frozen, values)
        if name == "verified":
            document = replace(document, verified=after)
        elif name == "states":
            document = replace(document, states=tuple(map(state_of, after)))
        elif number is None:
            layers = {*after, *(set(getattr(document, name)) - set(before))}
            document = replace(document, **{name: _frozen([layer for layer in LAYERS if layer in layers])})
        elif position is None:
            restored = [Prediction(*cells) for cells in after]
            added_since = [prediction for prediction in sentences[number].predictions if prediction not in before]
            sentences[number] = replace(sentences[number], predictions=(*restored, *added_since))
        else:
            tokens = list(sentences[number].tokens)
            if getattr(tokens[position], name) != before:
                raise WorkbenchError(
                    "Those words were annotated again after that edit, so it cannot be undone or redone."
                )
            tokens[position] = replace(tokens[position], **{name: after})
            sentences[number] = replace(sentences[number], tokens=tuple(tokens))
    return document.with_step_sentences(sentences)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
