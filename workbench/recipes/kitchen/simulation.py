"""Cooking the recipe: the best reading, with its foods named, placed and given a confidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from workbench.corpus import Document
from workbench.corpus.states import EventState
from workbench.learning.network import Answer
from workbench.recipes.following.course import Course, follow, follow_again
from workbench.recipes.following.networks import Networks, load_networks
from workbench.recipes.following.rough import follow_roughly
from workbench.recipes.following.script import Script, members
from workbench.recipes.kitchen.model import Food, Moment, Position, Trust, Utensil
from workbench.recipes.kitchen.pantry import Pantry
from workbench.recipes.kitchen.place_choice import Choice, Chooser, by_network, by_rule_of_thumb, right_answers
from workbench.recipes.kitchen.placing import Placed, Placer
from workbench.recipes.kitchen.tools import inferred_tools, stated_tools, tool_choice
from workbench.recipes.kitchen.trust import trust_of
from workbench.recipes.reading.listing import Ingredient
from workbench.recipes.reading.model import Mood


@dataclass(frozen=True)
class Kitchen:
    """A recipe with one moment for each of its events."""

    moments: tuple[Moment, ...]
    utensils: tuple[Utensil, ...]
    script: Script
    course: Course

    @property
    def document(self) -> Document:
        return self.script.document

    @property
    def ingredients(self) -> Sequence[Ingredient]:
        """The lines of its list, and then the foods that only its steps name."""
        return self.script.ingredients

    @cached_property
    def done(self) -> list[Moment]:
        return [moment for moment in self.moments if moment.event.mood is Mood.DONE or moment.outputs]

    def states(self) -> Iterator[EventState]:
        """What is true after each action on food that the list has."""
        listed, starts = len(self.document.ingredients), self.document.step_starts
        for moment in self.moments:
            event = moment.event
            made_of = tuple(line + 1 for line in moment.lines if line < listed)
            if made_of or (moment.lines and not listed):
                start = event.verb_start - starts[event.step - 1]
                tools, trust = tuple(use.utensil.name for use in moment.tools), moment.trust
                chances = trust.contents, trust.place, min((use.confidence for use in moment.tools), default=1.0)
                facts = tuple(round(chance, 3) for chance in chances)
                yield EventState(
                    event.step, start, made_of, moment.left_at.names, (), round(trust.state, 3), tools, facts
                )


def cook(document: Document, models: str | Path = "", unedited: Kitchen | None = None) -> Kitchen:
    """`models` is a folder that may have networks of the user's own. `unedited` may save searching again."""
    script = Script(document)
    course = follow_again(script, unedited.course, unedited.script) if unedited else None
    return cook_with(script, load_networks(Path(models)) if models else load_networks(), course)


def cook_with(script: Script, networks: Networks, course: Course | None = None) -> Kitchen:
    course = course or follow(script, networks)
    choose = _as_verified(course, by_network(networks))
    placer, placed = place_all(script, course, choose)
    moments = _moments(script, course, placer, placed, trust_of(script, course, placed, networks), choose)
    return Kitchen(tuple(moments), tuple(placer.equipment.utensils), script, course)


def rough_moments(document: Document) -> list[Moment]:
    script = Script(document)
    course = follow_roughly(script)
    placer, placed = place_all(script, course, by_rule_of_thumb)
    return list(_moments(script, course, placer, placed, [Trust()] * len(course.turns), None))


def _as_verified(course: Course, otherwise: Chooser) -> Chooser:
    def choose(choice: Choice) -> tuple[Answer, float]:
        label = course.limits[choice.turn.number].label
        return (right_answers(choice, label)[0], 1.0) if label else otherwise(choice)

    return choose


def place_all(script: Script, course: Course, choose: Chooser) -> tuple[Placer, list[Placed]]:
    """One for each action, idle or not."""
    placer = Placer(script, course.turns, choose)
    turns = {
        turn.action: (turn, reading, limits.label)
        for turn, reading, limits in zip(course.turns, course.readings, course.limits, strict=True)
    }
    return placer, [
        placer.place(*turns[action]) if action in turns else placer.idle(action) for action in script.actions
    ]


def _moments(
    script: Script,
    course: Course,
    placer: Placer,
    placed: Sequence[Placed],
    trust: Sequence[Trust],
    choose_tool: Chooser | None,
) -> Iterator[Moment]:
    pantry, turns = Pantry(script), {turn.action: turn for turn in course.turns}
    before: dict[Food, Position] = {}
    for action, at in zip(script.actions, placed, strict=True):
        event, after, turn = action.event, before, turns.get(action)
        label = course.limits[turn.number].label if turn else None
        tools = stated_tools(event, at, label) if event.mood not in (Mood.STATE, Mood.PURPOSE) else ()
        if turn:
            reading, sure = course.readings[turn.number], trust[turn.number]
            moment = pantry.carry_out(turn, reading)
            moment = replace(moment, lines=tuple(members(reading.move.lines)), trust=sure)
            after = {food: placer.where(heap) for heap, food in reversed(pantry.foods.items())}
            before = _renamed(before, moment.inputs)
            if choose_tool and (choice := tool_choice(script, turn, reading, at)):
                tools = inferred_tools(choice, choose_tool, placer.equipment)
        else:
            moment = Moment(event)
        moment = replace(moment, position=at.position, left_at=at.left_at, utensils=at.utensils, tools=tools)
        yield replace(moment, before=before, after=after)
        before = after


def _renamed(before: dict[Food, Position], inputs: Sequence[Food]) -> dict[Food, Position]:
    """A food that the event gives a new name, or counts into a group, is still where it was."""
    return {next((new for new in inputs if old.ingredients[0].key in new.keys), old): at for old, at in before.items()}
