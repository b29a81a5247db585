"""Which questions an edit brought, changed and took away."""

from collections.abc import Callable, Hashable, Sequence
from itertools import chain
from typing import NamedTuple

from workbench.corpus import Question
from workbench.recipes.following.script import given_name
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Mood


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
        for question, event in gone:
            waiting.setdefault(sameness(question, event), []).append((question, event))
        unmatched = []
        for question, event in come:
            if alike := waiting.get(sameness(question, event)):
                before, _ = alike.pop(0)
                if level > 0:  # at the first level, nothing has changed
                    pairs.append(Change(before, question))
            else:
                unmatched.append((question, event))
        gone, come = list(chain.from_iterable(waiting.values())), unmatched
    appeared = [Change(None, question) for question, _ in come]
    went = [Change(question, None) for question, _ in gone]
    return [*pairs, *appeared, *went]


def _anchored(questions: Sequence[Question], kitchen: Kitchen) -> list[_Anchored]:
    starts = {moment.event.index: moment.event.span[0] for moment in kitchen.moments}

    def anchor(question: Question) -> int:
        events = question.evidence.events
        return starts.get(events[0], -1) if events else -1

    return [(question, anchor(question)) for question in questions if question.status == "kept"]


def why_no_change(was: Kitchen, now: Kitchen, changes: Sequence[Change]) -> str:
    """Why an edit left the questions as they were; '' if it did not."""
    if any(change.is_visible for change in changes):
        return ""
    if [state[:4] for state in was.states()] != [state[:4] for state in now.states()]:
        return "no question asks about what this changed"
    if [moment.event for moment in was.moments] == [moment.event for moment in now.moments]:
        return "the step is still read in the same way"
    edited = [new.event for old, new in zip(was.moments, now.moments, strict=False) if old.event != new.event]
    if edited and all(event.mood is not Mood.DONE for event in edited):
        return f"“{edited[0].sense}” is read as {edited[0].mood}, so nothing is asked about it"
    if any(given_name(new.event) != given_name(old.event) for old, new in zip(was.moments, now.moments, strict=False)):
        return "none speaks of the food after this action. To rename what it acts on, press r at the action before"
    return "it was read so already, or no question asks about it"
