"""Correcting the kitchen's state, by its keys."""

import pytest

from tests.corrections import opened
from tests.kitchens import POTATOES, made_of, places, written
from tests.markup import recipe
from tests.screens.driving import see, shown
from workbench.recipes.kitchen.simulation import cook
from workbench.screens.app import Workbench

TO_THE_THIRD_EVENT = {"graph": ["enter", "2", "j", "j"], "grid": ["enter", "3", "j", "j"], "editor": ["E", "l", "l"]}


@pytest.fixture
def stored(store, annotator):
    """Gives the kitchen of the recipe as the store has it by then."""
    opened(store, annotator.annotate([written(*POTATOES)])[0])
    return lambda: cook(store.library.get("test"))


@pytest.mark.parametrize("view", TO_THE_THIRD_EVENT)
async def test_w_says_what_goes_into_the_food(store, stored, view):
    async with Workbench(store, "ana").run_test(size=(120, 40)) as pilot:
        await pilot.press(*TO_THE_THIRD_EVENT[view], "w")
        await see(pilot, "What does the food hold after “mix”?")
        await pilot.press("G", "k", "space", "enter")  # the last row adds another food
        await see(pilot, "contents of “mix”: with potatoes and oil")
    assert len(store.corrections.of("test")) == 1
    assert made_of(stored()) == [(1, 2), (1, 2), (1, 2, 3, 4), (1, 2, 3, 4, 5), (1, 2, 3, 4, 5)]


@pytest.mark.parametrize("view", TO_THE_THIRD_EVENT)
async def test_b_says_where_the_food_is(store, stored, view):
    async with Workbench(store, "ana").run_test(size=(120, 40)) as pilot:
        await pilot.press(*TO_THE_THIRD_EVENT[view], "b")
        await see(pilot, "Type to narrow the list")
        await pilot.press(*"jug", "enter")
        await see(pilot, "place of “mix”: bowl → jug")
    assert places(stored()) == ["fry: skillet", "stir: skillet", "mix: jug", "stir: jug", "pour: skillet"]


async def test_the_graph_shows_a_correction_on_coming_back(store, stored):
    async with Workbench(store, "ana").run_test(size=(120, 40)) as pilot:
        await pilot.press("enter", "2", "w")
        await see(pilot, "[ ] mint")
        await pilot.press(*"jjjokkk", "space", "enter")
        await see(pilot, "contents of “Fry”: only potatoes and mint")
        await pilot.press("escape")
        await see(pilot, "The kitchen after")
        inlet, _ = shown(pilot.app).split("●", 1)
        assert "mint" in inlet


async def test_contents_are_confirmed_taken_back_and_undone(store, stored):
    async with Workbench(store, "ana").run_test(size=(120, 40)) as pilot:
        await pilot.press("E", "l", "j")
        for key, outcome, is_certain in (
            ("y", "confirmed the contents of “Stir”", True),
            ("x", "removed the contents of “Stir”", False),
            ("u", "undid removed the contents", True),
        ):
            await pilot.press(key)
            await see(pilot, outcome)
            assert (stored().moments[1].trust.contents == 1) == is_certain


async def test_an_edit_with_no_effect_says_why(store):
    opened(store, recipe("Chop the [leek]. !Do not add[] [salt]."))
    async with Workbench(store, "ana").run_test(size=(120, 40), notifications=True) as pilot:
        await pilot.press("E", "l", "t", *"tongs", "enter")
        await see(pilot, "Saved. No question changed: “add” is read as negated")
    assert len(store.corrections.of("test")) == 1
