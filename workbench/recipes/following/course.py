"""The best reading of a script: its turns, what each does, and the signs of how far to trust it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.learning.network import bucket
from workbench.recipes.following.acting import Turn, acting_decisions, acts_on_food, turns_of
from workbench.recipes.following.constraints import Limits, limits_of
from workbench.recipes.following.entering import Entries, entered_by
from workbench.recipes.following.heaps import LEFT, REST
from workbench.recipes.following.networks import Networks
from workbench.recipes.following.script import Script, members
from workbench.recipes.following.search import Reading, Search

_WIDTH = 4
_DUE = 0.65
_GRADES = (0.1, 0.3, 0.5, 0.65, 0.8, 0.9, 0.95, 0.98, 0.995)


class Course(NamedTuple):
    turns: list[Turn]
    readings: list[Reading]
    limits: list[Limits]
    acting: list[float]  # the probability that each turn is an action on food
    entered: list[list[float]]  # by turn and ingredient: the probability that it has entered by then


def follow(script: Script, networks: Networks, is_rough: bool = False) -> Course:
    """A rough reading takes each first choice as it comes."""
    weighed = networks["acting"].weigh(acting_decisions(script))
    chances = {action: odds.of_something for action, odds in zip(script.actions, weighed, strict=True)}
    turns = turns_of(script, [acts_on_food(action, chance) for action, chance in chances.items()])
    acting = [chances[turn.action] for turn in turns]
    entered = _entered(script, turns, acting, networks, is_rough)
    # An ingredient enters once it is probably in. Its single likeliest turn would be right for fewer turns.
    due = [sum(1 << line for line, chance in enumerate(by_line) if chance > _DUE) for by_line in entered]
    limits = limits_of(script, turns)
    search = Search(script, turns, networks, 1 if is_rough else _WIDTH)
    return Course(turns, search.best_reading(due, limits), limits, acting, entered)


def _entered(
    script: Script, turns: Sequence[Turn], acting: Sequence[float], networks: Networks, is_rough: bool
) -> list[list[float]]:
    chooser = Entries(script, turns)
    entries = chooser.all()
    weighed = networks["entering"].weigh([entry.decision for entry in entries])
    unsettled = {} if is_rough else chooser.second_thoughts(entries, weighed)
    for line, odds in zip(unsettled, networks["reconsidering"].weigh(list(unsettled.values())), strict=True):
        weighed[line] = odds
    by_line = [entered_by(entry, odds, acting) for entry, odds in zip(entries, weighed, strict=True)]
    entered, so_far = [], [0.0] * len(entries)
    for turn in turns:
        so_far = [chances.get(turn.number, before) for chances, before in zip(by_line, so_far, strict=True)]
        entered.append(so_far)
    return entered


def graded(name: str, probability: float) -> Iterator[str]:
    """A probability as features: one for each grade that it falls short of."""
    return (f"{name}<{grade}" for grade in _GRADES if probability < grade)


def signs(script: Script, course: Course) -> Iterator[list[str]]:
    """For each turn, the features by which to judge whether its ingredients are right."""
    scores: dict[int, float] = {}  # by event
    lineages: dict[int, float] = {}  # the summed score of all the moves behind a heap, by its last event
    named = 0
    for turn in course.turns:
        for said in turn.said:
            named |= said.best
    strays, whole, least_acting = 0, 0.0, 1.0
    for turn, reading, acting, entered in zip(
        course.turns, course.readings, course.acting, course.entered, strict=True
    ):
        move, event, state = reading.move, turn.action.event, reading.after
        scores[event.index] = reading.score + math.log(max(acting, 1e-3))
        behind = sum(lineages.get(heap.last_event, 0.0) for heap in move.taken)
        lineages[event.index] = lineage = behind + scores[event.index]
        whole += reading.score
        least_acting = min(least_acting, acting)
        inside, outside = move.lines & script.listed, script.listed & ~state.used
        unmet = [s for s in turn.said if s.takes_part and not s.is_made and not s.best & move.gathered & script.listed]
        strays += bool(unmet)
        yield [
            *graded("posterior", reading.posterior),
            *graded("move", math.exp(reading.score)),
            *graded("lineage", math.exp(lineage)),
            *graded("whole", math.exp(whole / 3)),
            *graded("acting", acting),
            *graded("least acting", least_acting),
            *graded("in", math.prod(entered[line] for line in members(inside))),
            *graded("out", math.prod(1 - entered[line] for line in members(outside))),
            f"kind={event.kind}",
            f"mood={event.mood}",
            f"size={bucket(inside.bit_count())}",
            f"turn={bucket(turn.number)}",
            f"apart={bucket(sum(heap.status not in (LEFT, REST) for heap in state.heaps))}",
            f"left={bool(move.left)} {any(heap.status == LEFT for heap in state.heaps)}",
            f"unnamed={bucket((inside & ~named).bit_count())} {bucket((outside & ~named).bit_count())}",
            f"unmet={bool(unmet)} {bucket(strays)}",
            f"never used={bucket((script.listed & ~course.readings[-1].after.used).bit_count())}",
            f"is all={inside == script.listed} {inside == state.used & script.listed}",
            f"words a turn={bucket(len(script.document.text) // (25 * len(course.turns)))}",
        ]
