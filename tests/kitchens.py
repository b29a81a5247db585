"""What the tests of the kitchen share."""

import json

from workbench.editing.facts import stops_of
from workbench.editing.state import holding
from workbench.formats.plain import Origin, plain_recipe

# Two lines of work, joined at the last event. Its lines count from 1: potatoes, oil, yogurt, mint, paprika.
POTATOES = (
    "4 potatoes; 2 tbsp oil; 1 cup yogurt; 1 tbsp mint; 1 tsp paprika",
    "Fry the potatoes in the oil in a skillet. Stir well. "
    "In a separate bowl, mix the yogurt and mint. Stir in the paprika. Pour the yogurt mixture into the skillet.",
)


def written(listed, steps, name="test"):
    """Semicolons part the ingredient lines, and each line of `steps` is a step."""
    lines = listed.split("; ") if listed else []
    return plain_recipe(Origin("test"), 1, lines, steps.split("\n"), {}, name)[1]


def _names(kitchen, moment):
    return ", ".join(kitchen.ingredients[line].name for line in moment.lines)


def contents(kitchen):
    """Each action on food, with the ingredients that are in the food after it."""
    return [f"{moment.event.verb}: {_names(kitchen, moment)}" for moment in kitchen.moments if moment.lines]


def places(kitchen):
    """Each action on food, with the vessel and the appliance that hold the food after it."""
    return [f"{m.event.verb}: {', '.join(m.left_at.names) or '?'}" for m in kitchen.moments if m.lines]


def made_of(kitchen):
    return [state.made_of for state in kitchen.states()]


def ruled(kitchen, event, *names):
    """The recipe after ticking, or unticking, the ingredients of these names at that event."""
    stop = next(stop for stop in stops_of(kitchen) if stop.moment is kitchen.moments[event])
    turned = {line for line, ingredient in enumerate(kitchen.ingredients) if ingredient.name in names}
    return holding(kitchen, stop.place, stop.moment, turned ^ set(stop.moment.lines))


def labelled(name="pears", **changes):
    """A line of the kitchen format. The changes are to its last event."""
    events = [
        {"step": 1, "verb": "Peel", "nth": 1, "made_of": [1], "place": []},
        {"step": 2, "verb": "Melt", "nth": 1, "made_of": [2], "place": ["pan", "skillet"]},
        {"step": 2, "verb": "Add", "nth": 1, "made_of": [1, 2], "place": ["pan", "skillet"]},
        {"step": 2, "verb": "add", "nth": 2, "made_of": [1, 2, 3], "maybe": [4], "place": ["pan"]} | changes,
    ]
    ingredients = ["2 pears", "1 tbsp butter", "1 tbsp honey", "cinnamon (optional)"]
    steps = ["Peel the pears.", "Melt the butter in a pan. Add the pears, then add the honey."]
    return {"id": name, "ingredients": ingredients, "steps": steps, "events": events}


def as_lines(*recipes):
    return "".join(f"{json.dumps(recipe)}\n" for recipe in recipes)
