"""Which questions an edit brought, changed and took away."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from workbench.corpus import Question
from workbench.recipes.kitchen.simulation import Kitchen


class Change(NamedTuple):
    """One that appeared has no `before`, and one that went no `after`."""

    before: Question | None
    after: Question | None

    @property
    def is_visible(self) -> bool:
        """It is not if the question has only moved to another subset."""
        old, new = self
        return old is None or new is None or (old.question, old.answer) != (new.question, new.answer)


_Anchored = tuple[Question, int]  # with the place of its event in the text, which outlives the event's number
# From the surest sign that two questions are one, to the least.
_SAMENESS: tuple[Callable[[Question, int], Hashable], ...] = (
    lambda q, _: (q.question, q.answer, q.family, q.subset),
    lambda q, _: (q.question, q.answer),
    lambda q, _: q.question,
    lambda q, event: (q.rule, q.subset, event, q.answer),
    lambda q, event: (q.rule, q.subset, event),
)


def difference(old: Sequence[Question], was: Kitchen, new: Sequence[Question], now: Kitchen) -> list[Change]:
    """Of the kept questions. New answers come first, then new wordings, then those that appeared, and went."""
    gone, come, pairs = _anchored(old, was), _anchored(new, now), list[Change]()
    for level, sameness in enumerate(_SAMENESS):
        waiting: dict[Hashable, list[_Anchored]] = {}
        for own in gone:
            waiting.setdefault(sameness(*own), []).append(own)
        unmatched = []
        for own in come:
            if not (alike := waiting.get(sameness(*own))):
                unmatched.append(own)
            elif (before := alike.pop(0)[0]) and level:
                pairs.append(Change(before, own[0]))
        gone, come = [own for left in waiting.values() for own in left], unmatched
    return [*pairs, *(Change(None, question) for question, _ in come), *(Change(q, None) for q, _ in gone)]


def _anchored(questions: Sequence[Question], kitchen: Kitchen) -> list[_Anchored]:
    starts = {moment.event.index: moment.event.span[0] for moment in kitchen.moments}
    return [(q, starts.get(next(iter(q.evidence.events), -1), -1)) for q in questions if q.status == "kept"]
