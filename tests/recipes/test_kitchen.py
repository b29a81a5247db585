import pytest

from tests.markup import recipe
from workbench.recipes.confidence import place_claim
from workbench.recipes.kitchen.simulation import cook
from workbench.recipes.views import event_graph, habitat_grid, habitat_index, hidden_roles
from workbench.screens.widgets.recipe_graph import lanes


def left_at_the_end(steps):
    """Each food's ingredients, and its habitat."""
    after = cook(recipe(steps)).moments[-1].after
    return {
        " ".join(sorted(leaf.name for leaf in food.ingredients)): at.habitat and at.habitat.utensil.name
        for food, at in after.items()
    }


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("Heat the [oil] in a [wok|H]. Add the [tofu]. Stir.", {"oil tofu": "wok"}),
        ("Heat the [oil] in a [wok|H]. Chop the [leek]. Add the [leek].", {"leek oil": "wok"}),
        ("Mix the [flour] and [egg] in a [bowl|H]. Fry[Drop=flour:egg] until brown.", {"egg flour": "pan"}),
        ("Put the [fish] in a [dish|H]. Bake for an hour.", {"fish": "oven"}),
        ("Put the [fish] in a [dish|H]. Bake for an hour. Remove from the [oven|H].", {"fish": "dish"}),
        ("Boil the [rice] in [water] in a [pot|H]. Drain the [rice].", {"water": "pot", "rice": None}),
        ("Fry the [ham] and [leek] in a [pan|H]. Transfer the [ham] to a [plate|H].", {"leek": "pan", "ham": "plate"}),
        ("Beat the [egg] in a [bowl|H]. Dip the [fish] in the [egg].", {"egg": "bowl", "egg fish": "bowl"}),
        ("Put the [rice] in a [bowl|H]. Put the [peas] in a [bowl|H].", {"rice": "bowl", "peas": "bowl"}),
        ("Put the [rice] in a [pot|H]. !Do not add[] [salt].", {"rice": "pot"}),
        ("Grease a [tin|H] with [butter]. Put the [dough] in the [tin|H].", {"dough": "tin"}),
        ("Put the [beets] in a [tin|H]. Cover[Habitat=foil] with [foil|H].", {"beets": "tin"}),
        ("Remove the [bones|I] from the [fish].", {"fish": None}),
        ("Put the [eggs] in a [bowl|H]. Set the [bowl|H] in hot [water].", {"eggs": "bowl"}),
        ("Soak the [peas]. Rinse[Drop=water] well.", {"peas": None}),
        (
            "Put the [oats] in a [bowl|H]. Spoon half of the [oats] into a [jar|H].",
            {"oats": "jar"},
        ),
    ],
)
def test_where_things_end_up(steps, expected):
    assert left_at_the_end(steps) == expected


def test_a_divided_food_is_in_two_places():
    after = cook(recipe("Put the [oats] in a [bowl|H]. Spoon half of the [oats] into a [jar|H].")).moments[-1].after
    assert [at.vessel.utensil.name for at in after.values()] == ["bowl", "jar"]


def test_what_is_inferred_is_marked():
    kitchen = cook(recipe("Heat the [oil] in a [wok|H]. Add[Habitat=wok] the [tofu]. Stir well."))
    assert [moment.position.vessel.origin for moment in kitchen.moments] == ["written", "hidden", "inferred"]
    assert kitchen.moments[2].objects[0].entity.origin == "inferred"
    stirring = kitchen.moments[2]
    (wok,) = [role for role in hidden_roles(kitchen)[2] if role.part == "habitat"]
    assert wok.confidence == place_claim(stirring, stirring.position.vessel).confidence


@pytest.mark.parametrize(
    ("steps", "tools"),
    [
        ("Chop the [leek].", ["knife"]),
        ("Chop[Tool=cleaver] the [leek].", ["cleaver"]),
        ("Chop the [leek] in a [food processor|H].", []),
        ("Cut in the [butter].", []),
        ("Mix the [rice] and [peas].", []),
    ],
)
def test_a_missing_tool_is_filled_only_on_strong_evidence(steps, tools):
    assert [use.utensil.name for use in cook(recipe(steps)).moments[0].tools] == tools


PANCAKES = (
    "Sift[Result=dry mix] the [flour] and [salt] into a [bowl|H]. Beat the [eggs] in a [jug|H]."
    " Add[Result=batter] the [eggs] to the [dry mix|I]. Fry the [batter|I] in a [pan|H]."
)


def test_the_three_views():
    kitchen = cook(recipe(PANCAKES))
    graph = event_graph(kitchen)
    assert list(graph.edges(data="food")) == [(0, 2, "dry mix"), (1, 2, "eggs"), (2, 3, "batter")]
    assert graph.nodes[0] == {"ingredients": ["flour", "salt"], "result": "dry mix"}
    grid = {row.food.name: {e: use.utensil.name for e, use in row.cells.items()} for row in habitat_grid(kitchen)}
    assert grid["eggs"] == {1: "jug", 2: "bowl", 3: "pan"}
    assert grid["batter"] == {2: "bowl", 3: "pan"}
    index = {u.name: [moment.event.index for moment, _ in uses] for u, uses in habitat_index(kitchen).items()}
    assert index == {"bowl": [0, 2], "jug": [1], "pan": [3]}


def test_lanes_merge_as_in_git_log():
    assert [row.rstrip() for row in lanes(event_graph(cook(recipe(PANCAKES)))).values()] == ["●", "│ ●", "●─╯", "●"]


def test_a_lane_goes_on_past_an_event_that_takes_only_some_of_it():
    steps = "Fry the [ham] and [leek] in a [pan|H]. Put the [ham] on a [plate|H]. Slice the [ham]. Stir the [leek]."
    assert [row.rstrip() for row in lanes(event_graph(cook(recipe(steps)))).values()] == ["●", "●", "├─●", "●"]


def test_a_noun_that_is_in_no_chain_is_not_taken_for_the_last_such_noun():
    moments = cook(recipe("Fry the [tortillas]. !Turn the tortillas. !Top the tortillas with the chili.")).moments
    assert [e.name for e, referent in moments[-1].referents.items() if referent.food.name == "tortillas"] == [
        "tortillas"
    ]
