"""What the views of a recipe show."""

import pytest

from tests.corrections import opened
from tests.markup import recipe
from tests.screens.driving import see, shown
from workbench.recipes.kitchen.simulation import cook
from workbench.recipes.views import hidden_roles
from workbench.screens.app import Workbench
from workbench.screens.widgets.recipe_hidden import hidden_phrase
from workbench.screens.widgets.recipe_kitchen import IngredientList, draw_vessels
from workbench.screens.widgets.recipe_text import Look, RecipeText
from workbench.screens.widgets.recipe_views import RecipeViews

PIE = recipe(
    [
        "Cut[Tool=cleaver] the [leek]. Fry the [leek] and the [ham] in a [pot|H].",
        "Beat[Tool=fork] the [eggs] in a [bowl|H].",
        "Pour the [eggs] into the [pot|H].",
    ]
)
CUT, FRY, BEAT, POUR = range(4)


@pytest.fixture(scope="module")
def kitchen():
    return cook(PIE)


def rows(drawing):
    return [" ".join(line.plain.split()) for line in drawing[0]]


@pytest.mark.parametrize(("hidden", "tools"), [("none", []), ("cursor", ["fork"]), ("all", ["cleaver", "fork"])])
def test_hidden_roles_stay_out_of_the_sentences(kitchen, hidden, tools):
    text = rows(RecipeText(kitchen).draw(kitchen.moments[BEAT].event.span, (), Look(70, hidden, False, False)))
    assert [row for row in text if not row.startswith("↳")] == [
        "1 Cut the leek.",
        "Fry the leek and the ham in a pot.",
        "▌ 2 Beat the eggs in a bowl.",
        "3 Pour the eggs into the pot.",
    ]
    assert [tool for tool in ("cleaver", "fork") if f"using a {tool}" in " ".join(text)] == tools


@pytest.mark.parametrize(
    ("steps", "phrase"),
    [
        ("Cut[Tool=cleaver] the [leek].", "cut using a cleaver"),
        ("Fry the [leek] in a [pot|H]. Stir in the [ham].", "stir into the leek"),
        ("Fry the [leek] in a [pot|H]. Simmer[Drop=leek] gently.", "simmer the leek, in the pot"),
    ],
)
def test_hidden_roles_are_said_in_plain_words(steps, phrase):
    kitchen = cook(recipe(steps))
    assert hidden_phrase(kitchen.moments[-1], hidden_roles(kitchen)[-1]).plain.startswith(phrase)


def test_a_mark_leaves_with_the_cursor(kitchen):
    text, views, look = RecipeText(kitchen), RecipeViews(kitchen, "Pie"), Look(30, "cursor", True, False)
    for draw in (
        lambda event: text.draw(kitchen.moments[event].event.span, (), look),
        *(lambda event, view=view: views.draw(view, event, (), 60, False) for view in ("Graph", "Index")),
    ):
        first = rows(draw(FRY))
        assert first != rows(draw(POUR)) and first == rows(draw(FRY))
        assert sum("▌" in row for row in first) == 1


def test_the_graph_leads_each_ingredient_into_the_dish(kitchen):
    assert [row.partition(" · ")[0] for row in rows(RecipeViews(kitchen, "Pie").draw("Graph", -1, (), 70, False))] == [
        "1 leek ──● cut",
        "ham ──● fry",
        "2 eggs ──│─● beat",
        "3 ●─╯ pour",
        "▼",
        "╲ Pie ╱",
    ]


@pytest.mark.parametrize("width", [30, 100])
def test_every_page_of_the_grid_names_the_places(kitchen, width):
    views = RecipeViews(kitchen, "Pie")
    for event, food, place in (
        (FRY, "ham", "pot"),
        (BEAT, "ham", "pot"),
        (BEAT, "eggs", "bowl"),
        (POUR, "eggs", "pot"),
    ):
        legend, _, *grid = drawn = views.draw("Grid", event, (), width, False)[0]
        assert "same place" in legend.plain and all(line.cell_length <= width for line in grid), drawn
        assert any(food in line.plain and place in line.plain for line in grid)


def test_the_vessels_and_the_list_follow_the_cursor(kitchen):
    assert rows(draw_vessels(kitchen.moments[BEAT], 70)) == ["pot leek, ham", "▌bowl eggs"]
    (pot,) = rows(draw_vessels(kitchen.moments[POUR], 70))
    assert pot.startswith("▌pot") and all(food in pot for food in ("leek", "ham", "eggs"))
    marks = {row.split()[-1]: row[0] for row in rows(IngredientList(kitchen).draw(FRY, (), 40))}
    assert marks == {"leek": "✓", "ham": "+", "eggs": "·"}


async def test_ids_and_event_numbers_are_details(store):
    opened(store, recipe("Cut[Tool=cleaver] the [leek]. Fry[] in a [pot|H].", name="some-id", title="Leeks"))
    async with Workbench(store, "ana").run_test(size=(80, 24)) as pilot:
        await pilot.press("enter", "j")
        await see(pilot, "The kitchen after “fry” in step 2")
        assert "some-id" not in shown(pilot.app) and "cleaver" not in shown(pilot.app)
        await pilot.press("t", "I")
        await see(pilot, "Step 2: fry · event 2")
        assert all(text in shown(pilot.app) for text in ("some-id", "using a cleaver", "«pot»"))


async def test_a_recipe_with_no_events_has_every_view(store):
    opened(store, recipe("!Just a [leek]."))
    async with Workbench(store, "ana").run_test(size=(160, 48)) as pilot:
        await pilot.press("enter", *"j2345", "E", *"2345")
        await see(pilot, "leek  (linked to no action)")
