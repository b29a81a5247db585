"""Edits to what is the same thing as what, and to hidden roles, which name things by their chains."""

import re
from dataclasses import replace
from itertools import count
from typing import Literal

from workbench.corpus import Document, Sentence, WorkbenchError
from workbench.corpus.sentence import VOUCHED, chain_id, hidden_column, hidden_roles_in
from workbench.editing.places import Place, sentences_of, step_of, tokens_of
from workbench.editing.revising import revised, vouching

Scope = Literal["this", "later", "all"]
_LONGEST_NAME = 80


def uses_of(document: Document, chain: str) -> tuple[list[Place], list[Place]]:
    """Where it is written, and the events at which it is hidden."""
    if not chain:
        return [], []
    written, hidden = [], []
    for place, token in tokens_of(document):
        if token.chain == chain:
            written.append(place)
        if any(hidden_chain == chain for _, hidden_chain in hidden_roles_in(token.hidden)):
            hidden.append(place)
    return written, hidden


def name_in(text: str) -> str:
    """Its words, without the marks that would break an annotation's columns."""
    words = " ".join(re.findall(r"[^\W_]+(?:['/-][^\W_]+)*", text))
    if not words or len(words) > _LONGEST_NAME:
        raise WorkbenchError(f"A name needs a word, and has at most {_LONGEST_NAME} characters.")
    return words


def new_chain(document: Document, place: Place, name: str) -> str:
    """One that the recipe does not have."""
    words = name_in(name)
    step = step_of(document, place.sentence)
    steps = [number for number, _, _ in document.step_sentences()]
    sentence_in_step = steps[: place.sentence + 1].count(step)
    chains = (chain_id(words, step, sentence_in_step, token) for token in count(place.token))
    return next(chain for chain in chains if not any(uses_of(document, chain)))


def _within(scope: Scope, place: Place, other: Place) -> bool:
    return scope == "all" or other == place or (scope == "later" and other > place)


def _with_token(sentence: Sentence, position: int, **columns: str) -> Sentence:
    token = replace(sentence.tokens[position], **columns)  # type: ignore[arg-type]
    return replace(sentence, tokens=(*sentence.tokens[:position], token, *sentence.tokens[position + 1 :]))


def _renamed(sentence: Sentence, token: int, old: str, new: str) -> Sentence:
    """The event's hidden roles, which stay as sure as they were."""
    roles = {(key, chain): (key, new if chain == old else chain) for key, chain in _roles(sentence, token)}
    values = {"=".join(before): "=".join(after) for before, after in roles.items()}
    predictions = []
    for prediction in sentence.predictions:
        if prediction.token == token and prediction.layer in ("hidden", VOUCHED) and prediction.value in values:
            prediction = prediction._replace(value=values[prediction.value])
        predictions.append(prediction)
    return replace(_with_token(sentence, token, hidden=hidden_column(roles.values())), predictions=tuple(predictions))


def _roles(sentence: Sentence, token: int) -> tuple[tuple[str, str], ...]:
    return hidden_roles_in(sentence.tokens[token].hidden)


def rechain(document: Document, mention: Place, chain: str, scope: Scope) -> Document:
    """The mention joins the chain, alone or with others of its own. `all` merges; a new chain splits."""
    sentences, changed = sentences_of(document), dict[int, Sentence]()
    old = sentences[mention.sentence].tokens[mention.token].chain
    written, hidden = uses_of(document, old)
    for place in {mention, *written}:
        if _within(scope, mention, place):
            sentence = changed.get(place.sentence, sentences[place.sentence])
            changed[place.sentence] = _with_token(sentence, place.token, chain=chain)
    for place in hidden:
        if _within(scope, mention, place):
            sentence = changed.get(place.sentence, sentences[place.sentence])
            changed[place.sentence] = _renamed(sentence, place.token, old, chain)
    return revised(document, changed)


def set_hidden(document: Document, event: Place, key: str, old: str, new: str, scope: Scope = "this") -> Document:
    """With no `old` chain it adds a role, and with no `new` one removes it. Other events may follow the change."""
    sentences = sentences_of(document)
    roles = [(key, new) if role == (key, old) else role for role in _roles(sentences[event.sentence], event.token)]
    column = hidden_column(role for role in (*roles, (key, new)) if role[1])
    sentence = _with_token(sentences[event.sentence], event.token, hidden=column)
    changed = {event.sentence: vouching(sentence, event.token, f"{key}={new}") if new else sentence}
    _, hidden = uses_of(document, old)
    for place in hidden:
        if new and place != event and _within(scope, event, place):
            sentence = _renamed(changed.get(place.sentence, sentences[place.sentence]), place.token, old, new)
            changed[place.sentence] = sentence
    return revised(document, changed)
