"""Pairs that test tracking: one question at two moments of a recipe, with different answers."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from workbench.competence.answers import Things
from workbench.competence.drafts import Clause, keys_of
from workbench.competence.generation import Drafted
from workbench.competence.wording.phrases import noun_phrase, phrase
from workbench.competence.wording.questions import Asked
from workbench.corpus import Question
from workbench.language.en.inflection import singular
from workbench.language.en.word_classes import HEDGES, PREPOSITIONS

_IDLE_WORDS = PREPOSITIONS | HEDGES | {"a", "an", "the", "and", "still", "another", "when", "until"}


class _Half(NamedTuple):
    question: Question
    event: int
    foods: frozenset[int]  # none if it is about a vessel
    accepted: set[frozenset[str]]
    lists_foods: bool


def pairs_of(drafted: Mapping[str, Drafted], questions: Sequence[Question]) -> list[tuple[str, str]]:
    """Their ids, the earlier moment first. None is in two pairs, and one that today's rules do not word is in none."""
    series: dict[Hashable, list[_Half]] = defaultdict(list)
    for question in {question.id: question for question in questions if question.id in drafted}.values():
        asked = drafted[question.id].asked
        clause = asked.draft.clause
        if clause and question.answers and (matter := _matter(asked, clause)):
            accepted = set(map(_telling_words, question.answers))
            lists_foods = all(isinstance(form, Things) for form in asked.draft.answer)
            series[matter].append(_Half(question, clause.index, _foods(asked), accepted, lists_foods))
    pairs = [pair for halves in series.values() for pair in _paired(halves)]
    pairs.sort(key=lambda pair: [_in_time(half) for half in pair])
    return [(earlier.question.id, later.question.id) for earlier, later in pairs]


def _matter(asked: Asked, clause: Clause) -> Hashable:
    """All that a question asks but its moment; None if it has no moment that could change."""
    draft = asked.draft
    if draft.tracks:
        return draft.tracks, asked.thing.article, asked.thing.name
    if asked.anchor is None or asked.anchor.is_of_a_part or draft.offers_answer:
        return None
    if not asked.deed.nouns and not any(adjunct.nouns for adjunct in asked.adjuncts):
        return None  # "What should be cut?" is about no one food or vessel
    adjuncts = tuple((phrase(adjunct), adjunct.utensil) for adjunct in asked.adjuncts)
    action = clause.event.verb, clause.event.particle, noun_phrase(asked.deed.nouns), adjuncts
    return draft.rule, draft.case, draft.stranded, asked.thing.name, action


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
    return earlier.event < later.event and is_one_food and not _may_share_an_answer(earlier, later)


def _may_share_an_answer(one: _Half, other: _Half) -> bool:
    """A longer list of foods is another answer, but "5 minutes" is as good as "3-5 minutes"."""
    if one.lists_foods and other.lists_foods:
        return not one.accepted.isdisjoint(other.accepted)
    return any(mine <= theirs or theirs <= mine for mine, theirs in product(one.accepted, other.accepted))
