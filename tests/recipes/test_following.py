"""What is in the food after each action, and where it is, from plain text."""

import json

import pytest

from tests.conftest import shared
from tests.kitchens import contents, places
from workbench.formats.reading import read_numbered
from workbench.recipes.kitchen.simulation import cook

LINES_OF_WORK = [
    (
        "1 tbsp oil; 1 onion; 1 cup rice; 2 cups stock",
        "Heat the oil in a pot. Add the onion. Stir in the rice. Pour in the stock. Simmer for 15 minutes.",
        [
            "heat: oil",
            "add: oil, onion",
            "stir: oil, onion, rice",
            "pour: oil, onion, rice, stock",
            "simmer: oil, onion, rice, stock",
        ],
    ),
    (
        "1 tbsp oil; 2 leeks; 3 eggs; 1 cup cream",
        "Fry the leeks in the oil in a skillet.\nIn a separate bowl, whisk the eggs and cream.\n"
        "Pour the egg mixture over the leeks.",
        ["fry: oil, leeks", "whisk: eggs, cream", "pour: oil, leeks, eggs, cream"],
    ),
    (
        "1 cup lentils; 3 cups stock; 1 tbsp butter; 2 shallots",
        "Simmer the lentils in the stock in a pot.\nMeanwhile, melt the butter in a skillet. Add the shallots.\n"
        "Stir the shallots into the lentils.",
        ["simmer: lentils, stock", "melt: butter", "add: butter, shallots", "stir: lentils, stock, butter, shallots"],
    ),
    (
        "2 steaks; 1 tsp salt; 1 cup cream; 1 tbsp mustard; 2 tbsp milk",
        "Season the steaks with the salt.\nGrill the steaks for 8 minutes.\n"
        "Whisk the cream and mustard in a small saucepan. Add the milk.\nSimmer for 3 minutes.\n"
        "Serve the steaks with the sauce.",
        [
            "season: steaks, salt",
            "grill: steaks, salt",
            "whisk: cream, mustard",
            "add: cream, mustard, milk",
            "simmer: cream, mustard, milk",
            "serve: steaks, salt, cream, mustard, milk",
        ],
    ),
    (
        "2 carrots; 1 tbsp oil; 1 onion",
        "Chop the carrots.\nHeat the oil in a pan. Add the onion.\nAdd the carrots.",
        ["chop: carrots", "heat: oil", "add: oil, onion", "add: carrots, oil, onion"],
    ),
]
COLLECTIVES = [
    (
        "2 cups flour; 1 tsp baking powder; 1 tsp salt; 2 eggs; 1 cup milk",
        "Sift the dry ingredients into a bowl.\nBeat the eggs and milk in a jug.\n"
        "Pour the wet ingredients into the dry ingredients.",
        ["sift: flour, baking powder, salt", "beat: eggs, milk", "pour: flour, baking powder, salt, eggs, milk"],
    ),
    (
        "1 cucumber; 2 tomatoes; 1 tbsp oil; 50 g walnuts",
        "Combine all the ingredients except the walnuts in a bowl.\nSprinkle with the walnuts.",
        ["combine: cucumber, tomatoes, oil", "sprinkle: cucumber, tomatoes, oil, walnuts"],
    ),
    (
        "3 eggs; 2 cups flour; 1 cup milk",
        "Beat the eggs in a bowl.\nAdd the remaining ingredients.",
        ["beat: eggs", "add: eggs, flour, milk"],
    ),
    (
        "2 cups flour; 3 eggs; 1 cup milk",
        "Mix the first 2 ingredients in a bowl.\nAdd the milk.",
        ["mix: flour, eggs", "add: flour, eggs, milk"],
    ),
    (
        "1 banana; 1 cup milk; 1 tbsp honey",
        "Put everything in a blender.\nBlend until smooth.",
        ["put: banana, milk, honey", "blend: banana, milk, honey"],
    ),
    (
        "2 carrots; 1 zucchini; 1 lb beef; 100 g cheddar",
        "Brown the meat in a pot.\nAdd the vegetables.\nTop with the cheese.",
        ["brown: beef", "add: carrots, zucchini, beef", "top: carrots, zucchini, beef, cheddar"],
    ),
    (
        "For the salad:; 1 lettuce; 2 tomatoes; For the dressing:; 3 tbsp oil; 1 tbsp vinegar",
        "Whisk the dressing ingredients in a jar.\nToss the lettuce and tomatoes in a bowl.\n"
        "Pour the dressing over the salad.",
        ["whisk: oil, vinegar", "toss: lettuce, tomatoes", "pour: lettuce, tomatoes, oil, vinegar"],
    ),
]
PARTINGS = [
    (
        "200 g pasta; 2 l water; 3 tbsp pesto",
        "Boil the pasta in the water in a pot.\nDrain the pasta.\nToss with the pesto.",
        ["boil: pasta, water", "drain: pasta", "toss: pasta, pesto"],
    ),
    (
        "4 eggs; 1 l water",
        "Boil the eggs in the water in a saucepan.\nRemove the eggs from the water with a slotted spoon.\n"
        "Peel the eggs.",
        ["boil: eggs, water", "remove: eggs", "peel: eggs"],
    ),
    (
        "1 cup rice; 2 cups stock; 1 bay leaf; 1 tbsp butter",
        "Simmer the rice, stock and bay leaf in a pot.\nDiscard the bay leaf.\nStir in the butter.",
        ["simmer: rice, stock, bay leaf", "discard: rice, stock", "stir: rice, stock, butter"],
    ),
]


@pytest.mark.parametrize(("listed", "steps", "expected"), LINES_OF_WORK + COLLECTIVES + PARTINGS)
def test_what_is_in_the_food(cooked, listed, steps, expected):
    assert contents(cooked(listed, steps)) == expected


def test_a_subheading_of_the_list_picks_out_its_lines(annotator):
    text = (
        "# Slaw\n\n## Ingredients\n\n### Salad\n\n- 1 cabbage\n- 2 carrots\n\n### Dressing\n\n- 3 tbsp oil\n"
        "- 1 tbsp vinegar\n\n## Method\n\n1. Whisk the dressing ingredients in a jar.\n"
        "2. Shred the cabbage and carrots.\n"
    )
    ((_, document),) = read_numbered(text.encode(), "slaw.md")
    assert document.groups == ("Salad", "Salad", "Dressing", "Dressing")
    assert contents(cook(annotator.annotate([document])[0])) == ["whisk: oil, vinegar", "shred: cabbage, carrots"]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("Put the plums in a dish. Bake for 20 minutes.", ["put: dish", "bake: dish, oven"]),
        ("Put the plums in a bowl. Microwave for 2 minutes.", ["put: bowl", "microwave: bowl, microwave"]),
        ("Put the plums in a bowl. Refrigerate overnight.", ["put: bowl", "refrigerate: bowl, refrigerator"]),
        ("Put the plums on a tray. Freeze until hard.", ["put: tray", "freeze: tray, freezer"]),
        (
            "Put the plums in a dish. Bake for 20 minutes. Transfer to a plate.",
            ["put: dish", "bake: dish, oven", "transfer: plate"],
        ),
        ("Mash the plums in a bowl. Stir well. Spoon into a jar.", ["mash: bowl", "stir: bowl", "spoon: jar"]),
        ("Wash the plums. Pat the plums dry.", ["wash: ?", "pat: ?"]),
        ("Peel the plums. Put them in a jar.", ["peel: ?", "put: jar"]),
    ],
)
def test_where_the_food_is(cooked, steps, expected):
    assert places(cooked("6 plums", steps)) == expected


def test_each_line_of_work_keeps_its_vessel(cooked):
    steps = "Melt the butter in a saucepan.\nWhisk the eggs in a bowl.\nAdd the sugar to the butter.\nBeat the eggs."
    kitchen = cooked("50 g butter; 2 eggs; 50 g sugar", steps)
    assert [moment.left_at.vessel.utensil.name for moment in kitchen.moments] == ["saucepan", "bowl"] * 2


@pytest.mark.slow
def test_the_labelled_recipes_are_followed(command, parser):
    command("import", shared("data/kitchens/dev.jsonl"))
    scores = json.loads(command("annotate", "--evaluate", "--json").stdout)["kitchen"]
    floors = {"found": 94, "made_of": 65, "place": 82}
    assert {name: scores[name] for name, floor in floors.items() if scores[name] < floor} == {}
