"""Cooking the recipe, one event at a time."""

from dataclasses import dataclass, replace
from functools import cached_property

from workbench.corpus import Document
from workbench.recipes.kitchen.effects import carry_out
from workbench.recipes.kitchen.equipment import Equipment
from workbench.recipes.kitchen.model import Food, Moment, Utensil
from workbench.recipes.kitchen.pantry import Pantry
from workbench.recipes.kitchen.participants import find_participants
from workbench.recipes.kitchen.placing import Placing
from workbench.recipes.reading.alignment import align_events
from workbench.recipes.reading.listing import IngredientList
from workbench.recipes.reading.model import AlignedEvent, Mood

LOOSE_END = "an ingredient that may belong in it is unaccounted for"
_NEARBY_EVENTS = 2


@dataclass(frozen=True)
class Kitchen:
    """A recipe with one moment for each of its events."""

    document: Document
    moments: tuple[Moment, ...]
    utensils: tuple[Utensil, ...]

    @cached_property
    def done(self) -> list[Moment]:
        return [moment for moment in self.moments if moment.event.mood is Mood.DONE]

    def may_lack_something(self, food: Food, event: int) -> bool:
        """Whether other food was left stranded while this was made, and so probably went in unnoticed."""
        joinings = [m.event.index for m in self._handling(food) if len(m.inputs) > 1 and m.event.index <= event]
        final = self.moments[-1].after
        is_the_dish = any(food.key == held.key or (not held.name and food.key in held.keys) for held in final)
        begun = 0 if is_the_dish else min(leaf.event for leaf in food.ingredients) - _NEARBY_EVENTS
        finished = max(joinings, default=event)
        return any(begun <= last <= finished and not left.keys & food.keys for left, last in self._stranded.items())

    @cached_property
    def _stranded(self) -> dict[Food, int]:
        """What is left at the end without having been served or used up, with its last event."""
        stranded = {}
        for food in self.moments[-1].after:
            handling = self._handling(food)
            if not handling or food.doubt or food.is_medium:
                continue
            gave_portions = any(food in moment.inputs and food not in moment.outputs for moment in self.done)
            if not gave_portions and handling[-1].event.kind not in ("remove", "discard", "serve", "drain"):
                stranded[food] = handling[-1].event.index
        return stranded

    def _handling(self, food: Food) -> list[Moment]:
        return [moment for moment in self.done if any(food.keys & output.keys for output in moment.outputs)]


def cook(document: Document) -> Kitchen:
    pantry, equipment = Pantry(IngredientList(document)), Equipment()
    history: list[Moment] = []
    for event in align_events(document):
        if event.mood is Mood.DONE:
            history.append(_perform(event, pantry, equipment, history))
            continue
        # An optional step is imagined in a copy of the kitchen, so that its questions can be dropped by name.
        is_instruction = event.mood not in (Mood.STATE, Mood.PURPOSE)
        imagined = _perform(event, pantry.copy(), equipment, history) if is_instruction else Moment(event)
        history.append(replace(imagined, outputs=(), before=dict(pantry.places), after=dict(pantry.places)))
    return Kitchen(document, tuple(history), tuple(equipment.utensils))


def _perform(event: AlignedEvent, pantry: Pantry, equipment: Equipment, history: list[Moment]) -> Moment:
    found = find_participants(event, pantry, history)
    placing = Placing(event, found, pantry, equipment, history)
    position = placing.position()
    before = dict(pantry.places)
    set_aside = [m for m in history if m.event.particle == "aside" or m.event.verb == "reserve"]
    inputs, outputs = carry_out(event, found, position, pantry, {food for m in set_aside for food in m.outputs})
    return Moment(
        event,
        objects=tuple(found.objects),
        targets=tuple(found.targets),
        referents=found.referents,
        utensils=placing.utensils,
        tools=placing.tools(position),
        position=position,
        inputs=inputs,
        outputs=outputs,
        before=before,
        after=dict(pantry.places),
        doubt=found.doubt,
    )
