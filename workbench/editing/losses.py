"""Why an edit took a question away."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.corpus import Question
from workbench.editing.difference import difference
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Mood

NOT_PROPOSED = "no rule asks it of the recipe as it is now read"


class Loss(NamedTuple):
    """`proposal` is what the rules now have in the question's place. It is dropped, and a person may keep it."""

    reason: str
    proposal: Question | None = None


def losses(
    gone: Sequence[Question],
    was: Kitchen,
    dropped_before: Sequence[Question],
    dropped: Sequence[Question],
    now: Kitchen,
) -> dict[str, Loss]:
    """By the id of each question that went. One that was dropped all along stands only for its own words."""
    earlier, wordings = {question.id for question in dropped_before}, {question.question for question in gone}
    proposals = [replace(q, status="kept") for q in dropped if q.id not in earlier or q.question in wordings]
    by_id = {question.id: question for question in proposals}
    successors = {question.id: by_id[question.id] for question in gone if question.id in by_id}
    successors |= {old.id: new for old, new in difference(gone, was, proposals, now) if old and new}
    return {
        question.id: Loss(new.reason, replace(new, status="dropped"))
        if (new := successors.get(question.id))
        else Loss(_why_not_proposed(question, was, now))
        for question in gone
    }


def _why_not_proposed(question: Question, was: Kitchen, now: Kitchen) -> str:
    """The first of the actions behind it that is read in another way."""
    by_start = {moment.event.span[0]: moment for moment in now.moments}
    for old in (was.moments[event] for event in question.evidence.events if event < len(was.moments)):
        if change := _change(old, by_start.get(old.event.span[0])):
            return f"no rule asks it, now that “{old.event.sense}” in step {old.event.step} {change}"
    return NOT_PROPOSED


def _change(old: Moment, new: Moment | None) -> str:
    if new is None:
        return "is no action"
    if new.event.mood is not old.event.mood:
        return "is done" if new.event.mood is Mood.DONE else "is not done"
    before, after = _reading(old), _reading(new)
    return next((f"has {what}" for what in before if before[what] != after[what]), "")


def _reading(moment: Moment) -> dict[str, set[str]]:
    return {
        "other ingredients": {leaf.name for food in moment.outputs for leaf in food.ingredients},
        "another place": set(moment.position.names),
        "other tools": {use.utensil.name for use in moment.tools},
        "another result": {food.name for food in moment.outputs},
    }
