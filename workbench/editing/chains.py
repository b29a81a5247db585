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
    tokens = list(tokens_of(document)) * bool(chain)
    hidden = [place for place, token in tokens if chain in (own for _, own in hidden_roles_in(token.hidden))]
    return [place for place, token in tokens if token.chain == chain], hidden


def new_chain(document: Document, place: Place, name: str) -> str:
    """One that the recipe does not have."""
    words = " ".join(re.findall(r"[^\W_]+(?:['/-][^\W_]+)*", name))
    if not words or len(words) > _LONGEST_NAME:
        raise WorkbenchError(f"A name needs a word, and has at most {_LONGEST_NAME} characters.")
    step = step_of(document, place.sentence)
    within = sum(own == step for own, _, _ in list(document.step_sentences())[: place.sentence + 1])
    chains = (chain_id(words, step, within, token) for token in count(place.token))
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
    predictions = tuple(
        p._replace(value=values.get(p.value, p.value)) if p.token == token and p.layer in ("hidden", VOUCHED) else p
        for p in sentence.predictions
    )
    return replace(_with_token(sentence, token, hidden=hidden_column(roles.values())), predictions=predictions)


def _roles(sentence: Sentence, token: int) -> tuple[tuple[str, str], ...]:
    return hidden_roles_in(sentence.tokens[token].hidden)


def rechain(document: Document, mention: Place, chain: str, scope: Scope) -> Document:
    """The mention joins the chain, alone or with others of its own. `all` merges; a new chain splits."""
    sentences, changed = sentences_of(document), dict[int, Sentence]()
    old = sentences[mention.sentence].tokens[mention.token].chain
    written, hidden = uses_of(document, old)
    for number, token in (place for place in {mention, *written} if _within(scope, mention, place)):
        changed[number] = _with_token(changed.get(number, sentences[number]), token, chain=chain)
    for number, token in (place for place in hidden if _within(scope, mention, place)):
        changed[number] = _renamed(changed.get(number, sentences[number]), token, old, chain)
    return revised(document, changed)


def set_hidden(document: Document, event: Place, key: str, old: str, new: str, scope: Scope = "this") -> Document:
    """With no `old` chain it adds a role, and with no `new` one removes it. Other events may follow the change."""
    sentences = sentences_of(document)
    roles = [(key, new) if role == (key, old) else role for role in _roles(sentences[event.sentence], event.token)]
    column = hidden_column(role for role in (*roles, (key, new)) if role[1])
    sentence = _with_token(sentences[event.sentence], event.token, hidden=column)
    changed = {event.sentence: vouching(sentence, event.token, f"{key}={new}") if new else sentence}
    for place in uses_of(document, old)[1] if new else ():
        if place != event and _within(scope, event, place):
            sentence = _renamed(changed.get(place.sentence, sentences[place.sentence]), place.token, old, new)
            changed[place.sentence] = sentence
    return revised(document, changed)
