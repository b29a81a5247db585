"""Versions of a handout: the same questions, so that it is fair, in an order that a neighbour cannot copy."""

from collections.abc import Sequence

from workbench.corpus import Question
from workbench.corpus.handout import VERSIONS
from workbench.quiz.items import lots, shuffled

_TRIES = 30


def versions(questions: Sequence[Question], count: int) -> dict[str, list[Question]]:
    """By letter; a handout with only one has none. The first is as the teacher arranged it."""
    if count == 1:
        return {"": list(questions)}
    places = range(len(questions))
    orders, rearranged = [list(places)], [[question] for question in questions]
    for letter in VERSIONS[1:count]:
        draw = lots(letter, *(question.id for question in questions))
        tried = [draw.sample(places, len(places)) for _ in range(_TRIES)]
        orders.append(min(tried, key=lambda order: _in_the_same_place(order, orders)))
        for earlier in rearranged:
            earlier.append(_with_another_key(earlier, letter))
    return {VERSIONS[n]: [rearranged[place][n] for place in order] for n, order in enumerate(orders)}


def _in_the_same_place(order: list[int], earlier: list[list[int]]) -> int:
    return sum(place == other[n] for other in earlier for n, place in enumerate(order))


def _with_another_key(earlier: list[Question], letter: str) -> Question:
    keys = [_key(question) for question in earlier]
    return min((shuffled(earlier[0], f"{letter}{n}") for n in range(_TRIES)), key=lambda q: keys.count(_key(q)))


def _key(question: Question) -> object:
    return question.choices.index(question.answer) if question.choices else question.answer
