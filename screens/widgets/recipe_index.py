"""The habitat index: what happens in each place."""

from textual.content import Content

from workbench.recipes.kitchen.model import Food
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Origin
from workbench.recipes.views import habitat_index

from .recipe_events import EventLines, ingredients_in, verb_of
from .text import ACTION, INGREDIENT, MUTED, PLACE, UNWRITTEN, plain

_MOST_NAMES = 4


def lay_out_index(kitchen: Kitchen, width: int, is_roomy: bool) -> EventLines:
    drawn, index = EventLines(width), habitat_index(kitchen)
    if not index:
        drawn.add(plain("No step of this recipe has a known place.", MUTED))
    verb_width = max((len(verb_of(moment.event)) for moment in kitchen.done), default=0)
    for number, (utensil, uses) in enumerate(index.items()):
        if is_roomy and number:
            drawn.add(Content(""))
        is_written = utensil.origin is Origin.WRITTEN
        drawn.add(plain(utensil.name, f"bold {PLACE}") + plain("" if is_written else "  not in the text", MUTED))
        for moment, use in uses:
            event, verb = moment.event, verb_of(moment.event)
            before = plain(f"{'╰' if moment is uses[-1][0] else '├'} step {event.step:<3}", MUTED)
            foods = ", ".join(_briefly(food) for food in moment.outputs)
            after = plain(" " * (verb_width - len(verb) + 1)) + plain(foods, INGREDIENT)
            if use.origin is not Origin.WRITTEN:
                after += plain(f"  {use.origin}", f"{MUTED} {UNWRITTEN}")
            drawn.add_event(event.index, before, plain(verb, ACTION), after)
    return drawn


def _briefly(food: Food) -> str:
    names = ingredients_in(food)
    if len(names) > _MOST_NAMES:
        names = [names[0], f"{names[1]} and {len(names) - 2} more"]
    return food.name or ", ".join(names)
