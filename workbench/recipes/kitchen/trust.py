"""How likely each turn's contents and place are to be right, by a network fitted on the kitchen's own mistakes."""

from collections.abc import Iterator, Sequence

from workbench.learning.network import NOTHING, Decision
from workbench.recipes.following.course import Course
from workbench.recipes.following.networks import Networks
from workbench.recipes.following.script import Script
from workbench.recipes.following.signs import graded, signs
from workbench.recipes.kitchen.model import Trust
from workbench.recipes.kitchen.placing import Placed

_BOTH, _CONTENTS, _PLACE = "both", "contents", "place"


def verdict(contents: bool, place: bool) -> str:
    """The network's label for a turn of which these are right."""
    return (_BOTH if place else _CONTENTS) if contents else (_PLACE if place else NOTHING)


def trust_decisions(script: Script, course: Course, placed: Sequence[Placed]) -> list[Decision]:
    return [
        Decision([*features, *_of_place(placed[turn.action.event.index])])
        for turn, features in zip(course.turns, signs(script, course), strict=True)
    ]


def _of_place(placed: Placed) -> Iterator[str]:
    vessel, appliance = placed.left_at.vessel, placed.left_at.appliance
    yield f"vessel={vessel and (vessel.origin, vessel.utensil.origin)} {appliance is not None}"
    yield f"sort={vessel and vessel.utensil.sort} {appliance is not None}"
    for name, chance in placed.chances.items():
        yield from graded(f"{name} {(vessel if name == 'vessel' else appliance) is not None}", chance)


def trust_of(script: Script, course: Course, placed: Sequence[Placed], networks: Networks) -> list[Trust]:
    trust = []
    for limits, odds in zip(
        course.limits, networks["trust"].weigh(trust_decisions(script, course, placed)), strict=True
    ):
        both, contents, place = odds.of(_BOTH), odds.of(_BOTH) + odds.of(_CONTENTS), odds.of(_BOTH) + odds.of(_PLACE)
        if limits.label:
            trust.append(Trust())
        elif limits.settle(script):
            trust.append(Trust(1.0, both / contents, both / contents))
        else:
            trust.append(Trust(contents, place, both))
    return trust
