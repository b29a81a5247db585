"""The best reading of a script: its turns, and what each does."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.recipes.following.acting import Turn, acting_decisions, acts_on_food, turns_of
from workbench.recipes.following.constraints import Limits, limits_of
from workbench.recipes.following.entering import Entries, entered_by
from workbench.recipes.following.networks import Networks
from workbench.recipes.following.script import Script
from workbench.recipes.following.search import Reading, Search

_DUE = 0.65


class Course(NamedTuple):
    turns: list[Turn]
    readings: list[Reading]
    limits: list[Limits]
    acting: list[float]  # the probability that each turn is an action on food
    entered: list[list[float]]  # by turn and ingredient: the probability that it has entered by then


def follow_again(script: Script, earlier: Course, earlier_script: Script) -> Course | None:
    """The earlier course, if an edit changed nothing that the search goes by: a habitat, a tool, a frame."""
    if _searched(script) != _searched(earlier_script):
        return None
    acting = {turn.action.event.index for turn in earlier.turns}
    turns = turns_of(script, [action.event.index in acting for action in script.actions])
    return earlier._replace(turns=turns) if limits_of(script, turns) == earlier.limits else None


def _searched(script: Script) -> list[object]:
    events = [replace(action.event, hidden=(), elided_utensils=(), lacks=()) for action in script.actions]
    tags = [token.entity for _, _, sentence in script.document.step_sentences() for token in sentence.tokens]
    return [*events, *tags]


def follow(script: Script, networks: Networks) -> Course:
    weighed = networks["acting"].weigh(acting_decisions(script))
    chances = {action: odds.of_something for action, odds in zip(script.actions, weighed, strict=True)}
    turns = turns_of(script, [acts_on_food(action, chance) for action, chance in chances.items()])
    acting = [chances[turn.action] for turn in turns]
    entered = _entered(script, turns, acting, networks)
    # An ingredient enters once it is probably in. Its single likeliest turn would be right for fewer turns.
    due = [sum(1 << line for line, chance in enumerate(by_line) if chance > _DUE) for by_line in entered]
    limits = limits_of(script, turns)
    return Course(turns, Search(script, turns, networks).best_reading(due, limits), limits, acting, entered)


def _entered(script: Script, turns: Sequence[Turn], acting: Sequence[float], networks: Networks) -> list[list[float]]:
    chooser = Entries(script, turns)
    entries = chooser.all()
    weighed = networks["entering"].weigh([entry.decision for entry in entries])
    unsettled = chooser.second_thoughts(entries, weighed)
    for line, odds in zip(unsettled, networks["reconsidering"].weigh(list(unsettled.values())), strict=True):
        weighed[line] = odds
    by_line = [entered_by(entry, odds, acting) for entry, odds in zip(entries, weighed, strict=True)]
    entered, so_far = [], [0.0] * len(entries)
    for turn in turns:
        so_far = [chances.get(turn.number, before) for chances, before in zip(by_line, so_far, strict=True)]
        entered.append(so_far)
    return entered
