"""Choosing the few questions to hand out."""

from collections import Counter
from collections.abc import Sequence

from workbench.corpus import Question

BEST = 10
# What makes a good exercise, the best first. Counts and unanswerable questions confuse a class.
_RECIPE_FAMILIES = (
    "lifespan",
    "semantic_role",
    "habitat_state",
    "implicit",
    "elision",
    "event_order",
    "location_change",
)
_IDEAL_WORDS = 9


def best(questions: Sequence[Question], count: int = BEST) -> list[Question]:
    """Well ranked, and spread over the text, the rules and the answers. They come in the order of the text."""
    left = [q for q in questions if q.status == "kept" and q.family not in ("cardinality", "unanswerable")]
    chosen: list[Question] = []
    used: Counter[object] = Counter()

    def merit(question: Question) -> float:
        repeats = 0.25 * used[question.evidence.events[:1]] + 0.06 * used[question.rule] + used[question.answer.lower()]
        gives_away = any(
            _gives_away(question, other) or _gives_away(other, question)
            for other in chosen
            if other.evidence.events[:1] == question.evidence.events[:1]
        )
        if question.family not in _RECIPE_FAMILIES:
            return question.confidence - repeats - gives_away
        length = abs(question.question.count(" ") + 1 - _IDEAL_WORDS) + max(question.answer.count(" ") - 10, 0)
        return question.confidence - 0.02 * (_RECIPE_FAMILIES.index(question.family) + length) - repeats - gives_away

    while left and len(chosen) < count:
        chosen.append(pick := max(left, key=merit))
        used.update((pick.evidence.events[:1], pick.rule, pick.answer.lower()))
        left = [question for question in left if question.question != pick.question]
    return in_text_order(chosen)


def _gives_away(question: Question, other: Question) -> bool:
    return other.answer.lower() in question.question.lower()


def in_text_order(questions: Sequence[Question]) -> list[Question]:
    return sorted(questions, key=lambda question: (question.evidence.events[:1], question.evidence.spans[:1]))
