"""Pairs that test tracking: one question at two moments of a recipe, with different answers."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.competence.drafts import Clause, keys_of
from workbench.competence.generation import Drafted, questions_of
from workbench.competence.options import Options
from workbench.competence.prepositions import PrepositionTable
from workbench.competence.wording.phrases import noun_phrase, phrase
from workbench.competence.wording.questions import Asked
from workbench.corpus import Document, Question
from workbench.language.en.inflection import singular
from workbench.language.en.word_classes import HEDGES, PREPOSITIONS
from workbench.recipes.kitchen.simulation import cook

_IDLE_WORDS = PREPOSITIONS | HEDGES | {"a", "an", "the", "and", "still", "another", "when", "until"}


class _Half(NamedTuple):
    question: Question
    event: int
    foods: frozenset[int]  # none if it is about a vessel
    accepted: set[frozenset[str]]


def pairs_of(document: Document, options: Options, questions: Sequence[Question]) -> list[tuple[str, str]]:
    """Their ids, the earlier moment first. None is in two pairs, and one that today's rules do not word is in none."""
    if document.kind != "recipe" or not document.has_events:
        return []
    drafted: dict[str, Drafted] = {}
    questions_of(cook(document, options.models), replace(options, cap=None), PrepositionTable(), drafted)
    series: dict[Hashable, list[_Half]] = defaultdict(list)
    for question in {question.id: question for question in questions if question.id in drafted}.values():
        asked = drafted[question.id].asked
        clause = asked.draft.clause
        if clause and question.answers and (matter := _matter(asked, clause)):
            accepted = set(map(_telling_words, question.answers))
            series[matter].append(_Half(question, clause.index, _foods(asked), accepted))
    pairs = [pair for halves in series.values() for pair in _paired(halves)]
    pairs.sort(key=lambda pair: [_in_time(half) for half in pair])
    return [(earlier.question.id, later.question.id) for earlier, later in pairs]


def _matter(asked: Asked, clause: Clause) -> Hashable:
    """All that a question asks but its moment; None if it has no moment that could change."""
    draft = asked.draft
    if draft.tracks:
        return draft.tracks, asked.thing.article, asked.thing.name
    if asked.anchor is None or draft.offers_answer:
        return None
    event, thing = clause.event, draft.thing and draft.thing.name
    action = event.verb, event.particle, noun_phrase(asked.deed.nouns), *map(phrase, asked.adjuncts)
    return draft.rule, draft.case, thing, action


def _foods(asked: Asked) -> frozenset[int]:
    return asked.draft.thing.keys if asked.draft.thing else keys_of(asked.deed.nouns)


def _telling_words(answer: str) -> frozenset[str]:
    """In no order, since a list is right in any."""
    words = re.findall(r"\w+", answer.lower())
    return frozenset(singular(word) for word in words if word not in _IDLE_WORDS)


def _paired(halves: list[_Half]) -> Iterator[tuple[_Half, _Half]]:
    """Each with the next that it can go with."""
    waiting = sorted(halves, key=_in_time)
    while waiting:
        earlier = waiting.pop(0)
        if later := next((half for half in waiting if _go_together(earlier, half)), None):
            waiting.remove(later)
            yield earlier, later


def _in_time(half: _Half) -> tuple[int, str]:
    return half.event, half.question.id


def _go_together(earlier: _Half, later: _Half) -> bool:
    is_one_food = earlier.foods == later.foods or not earlier.foods.isdisjoint(later.foods)
    return earlier.event < later.event and is_one_food and earlier.accepted.isdisjoint(later.accepted)
