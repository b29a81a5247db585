"""What every edit ends with: predictions that it overruled go, and the layers that it touched are noted."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from workbench.corpus import LAYERS, Document, Prediction, Sentence, Token
from workbench.corpus.sentence import (
    DONE,
    HOLDS,
    HOLDS_NOT,
    NO_EVENT,
    NOT_DONE,
    VOUCHED,
    hidden_column,
    hidden_roles_in,
)
from workbench.editing.places import EVENT, Place, marked_at, sentences_of
from workbench.recipes.reading.verbs import is_left_to_the_kitchen

_A_GUESS = 0.4
_COLUMNS: dict[str, Callable[[Token], object]] = {
    "events": lambda token: token.entity if token.entity.endswith(EVENT) else "",
    "entities": lambda token: "" if token.entity == "O" or token.entity.endswith(EVENT) else token.entity,
    "links": lambda token: (token.participant_of, token.result_of),
    "frames": lambda token: token.frame,
    "roles": lambda token: token.roles,
    "chains": lambda token: token.chain,
    "hidden": lambda token: token.hidden,
}


def revised(document: Document, changed: Mapping[int, Sentence]) -> Document:
    """With these sentences, by number, in place of its own."""
    sentences, touched = sentences_of(document), set(document.corrected)
    for number, new in changed.items():
        old = sentences[number]
        sentences[number] = replace(new, predictions=tuple(p for p in new.predictions if _holds(p, old, new)))
        touched |= {layer for layer in _COLUMNS if _cells(old, layer) != _cells(new, layer)}
        touched |= {prediction.layer for prediction in set(old.predictions) - set(new.predictions)}
    return replace(document.with_step_sentences(sentences), corrected=_in_order(touched))


def _cells(sentence: Sentence, layer: str) -> list[object]:
    return [_COLUMNS[layer](token) for token in sentence.tokens]


def _in_order(layers: Collection[str]) -> tuple[str, ...]:
    return tuple(layer for layer in LAYERS if layer in layers)


def _holds(prediction: Prediction, old: Sentence, new: Sentence) -> bool:
    layer, token, value, _ = prediction
    is_event = new.tokens[token].entity == f"B-{EVENT}"
    if layer == VOUCHED and value in (DONE, NOT_DONE, NO_EVENT):
        return is_event != (value == NO_EVENT)
    if layer == VOUCHED and value.startswith((HOLDS, HOLDS_NOT)):
        return is_event
    if layer == VOUCHED and value.endswith("="):
        return is_event and value[:-1] not in dict(hidden_roles_in(new.tokens[token].hidden))
    if layer in ("hidden", VOUCHED):
        return value in map("=".join, hidden_roles_in(new.tokens[token].hidden))
    if layer in ("events", "entities"):
        return marked_at(old, token) == marked_at(new, token)
    if layer == "roles":
        return _argument_end(prediction, old) == _argument_end(prediction, new)
    return layer not in _COLUMNS or _COLUMNS[layer](old.tokens[token]) == _COLUMNS[layer](new.tokens[token])


def _argument_end(prediction: Prediction, sentence: Sentence) -> int | None:
    ends = {}
    for predicate in sentence.predicates:
        for argument in predicate.arguments:
            ends[argument.start, f"{argument.role} of {predicate.start}"] = argument.end
    return ends.get((prediction.token, prediction.value))


def vouching(sentence: Sentence, token: int, role: str) -> Sentence:
    """For a hidden role, as 'Tool=knife.1.1.1'. The kitchen then takes it at its word."""
    others = (p for p in sentence.predictions if (p.token, p.value) != (token, role))
    return replace(sentence, predictions=(*others, Prediction(VOUCHED, token, role, 1.0)))


def rule(document: Document, place: Place, value: str, instead_of: Collection[str] = ()) -> Document:
    """Overrule what the kitchen would make of a word. With no `value`, only take earlier rulings back."""
    sentence = sentences_of(document)[place.sentence]
    taken_back = {(VOUCHED, place.token, ruling) for ruling in instead_of}
    left = tuple(p for p in sentence.predictions if (p.layer, p.token, p.value) not in taken_back)
    sentence = replace(sentence, predictions=left)
    edited = revised(document, {place.sentence: vouching(sentence, place.token, value) if value else sentence})
    if sentences_of(edited) == sentences_of(document):
        return document
    return replace(
        edited,
        corrected=_in_order({*edited.corrected, "events" if value in (DONE, NOT_DONE, NO_EVENT, "") else "hidden"}),
    )


def confirm(document: Document, number: int, predictions: Collection[Prediction]) -> Document:
    sentence = sentences_of(document)[number]
    for prediction in predictions:
        if prediction.layer == "hidden":
            sentence = vouching(sentence, prediction.token, prediction.value)
    left = tuple(prediction for prediction in sentence.predictions if prediction not in predictions)
    return revised(document, {number: replace(sentence, predictions=left)})


def is_a_guess(prediction: Prediction) -> bool:
    is_a_tool = prediction.value.startswith("Tool=")
    return is_left_to_the_kitchen(prediction) and not is_a_tool and prediction.confidence < _A_GUESS


def verify(document: Document, by: str, layers: Collection[str]) -> Document:
    """These layers become gold, less the guesses."""
    sentences = []
    for sentence in sentences_of(document):
        left = tuple(prediction for prediction in sentence.predictions if prediction.layer not in layers)
        sentences.append(replace(_without_guesses(sentence), predictions=left))
    predicted = tuple(layer for layer in document.predicted if layer not in layers)
    corrected = _in_order({*document.corrected, *document.predicted} - set(predicted) | set(document.corrected))
    verified = " ".join(by.split()) or "someone"
    return replace(document.with_step_sentences(sentences), predicted=predicted, corrected=corrected, verified=verified)


def _without_guesses(sentence: Sentence) -> Sentence:
    tokens = list(sentence.tokens)
    for guess in filter(is_a_guess, sentence.predictions):
        roles = (role for role in hidden_roles_in(tokens[guess.token].hidden) if "=".join(role) != guess.value)
        tokens[guess.token] = replace(tokens[guess.token], hidden=hidden_column(roles))
    return replace(sentence, tokens=tuple(tokens))
