"""The signs of whether a reading has a turn's ingredients right, as features."""

import math
from collections.abc import Iterator

from workbench.learning.network import bucket
from workbench.recipes.following.course import Course
from workbench.recipes.following.heaps import LEFT, REST
from workbench.recipes.following.script import Script, members

_GRADES = (0.1, 0.3, 0.5, 0.65, 0.8, 0.9, 0.95, 0.98, 0.995)


def graded(name: str, probability: float) -> Iterator[str]:
    """A probability as features: one for each grade that it falls short of."""
    return (f"{name}<{grade}" for grade in _GRADES if probability < grade)


def signs(script: Script, course: Course) -> Iterator[list[str]]:
    of_recipe = list(_of_recipe(script, course)) if course.turns else []
    for of_search, of_turn in zip(_of_search(script, course), _of_turns(script, course), strict=True):
        yield [*of_recipe, *of_search, *of_turn]


def _of_recipe(script: Script, course: Course) -> Iterator[str]:
    yield f"never used={bucket((script.listed & ~course.readings[-1].after.used).bit_count())}"
    yield f"words a turn={bucket(len(script.document.text) // (25 * len(course.turns)))}"


def _of_search(script: Script, course: Course) -> Iterator[list[str]]:
    lineages: dict[int, float] = {}  # the summed score of all the moves behind a heap, by its last event
    whole, least_acting = 0.0, 1.0
    for turn, reading, acting, entered in zip(
        course.turns, course.readings, course.acting, course.entered, strict=True
    ):
        move = reading.move
        lineage = sum(lineages[heap.last_event] for heap in move.taken) + reading.score + math.log(max(acting, 1e-3))
        lineages[turn.action.event.index] = lineage
        whole, least_acting = whole + reading.score, min(least_acting, acting)
        are_in = math.prod(entered[line] for line in members(move.lines & script.listed))
        are_out = math.prod(1 - entered[line] for line in members(script.listed & ~reading.after.used))
        yield [
            *graded("posterior", reading.posterior),
            *graded("move", math.exp(reading.score)),
            *graded("lineage", math.exp(lineage)),
            *graded("whole", math.exp(whole / 3)),
            *graded("acting", acting),
            *graded("least acting", least_acting),
            *graded("in", are_in),
            *graded("out", are_out),
            *graded("all", reading.posterior * are_in * are_out),
        ]


def _of_turns(script: Script, course: Course) -> Iterator[list[str]]:
    named, strays = 0, 0
    for said in (said for turn in course.turns for said in turn.said):
        named |= said.best
    for turn, (move, _, state, *_) in zip(course.turns, course.readings, strict=True):
        event = turn.action.event
        inside, outside = move.lines & script.listed, script.listed & ~state.used
        is_unmet = any(s.takes_part and not s.is_made and not s.best & move.gathered & script.listed for s in turn.said)
        strays += is_unmet
        yield [
            f"kind={event.kind}",
            f"mood={event.mood}",
            f"size={bucket(inside.bit_count())}",
            f"turn={bucket(turn.number)}",
            f"apart={bucket(sum(heap.status not in (LEFT, REST) for heap in state.heaps))}",
            f"left={bool(move.left)} {any(heap.status == LEFT for heap in state.heaps)}",
            f"unnamed={bucket((inside & ~named).bit_count())} {bucket((outside & ~named).bit_count())}",
            f"unmet={is_unmet} {bucket(strays)}",
            f"is all={inside == script.listed} {inside == state.used & script.listed}",
        ]
