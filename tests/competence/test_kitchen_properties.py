"""What holds in the kitchen of any recipe."""

import networkx as nx
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.kitchens import written
from tests.strategies import ANY, STEPS, recipes
from workbench.editing.facts import stops_of
from workbench.editing.state import holding, tickables
from workbench.recipes.kitchen.simulation import cook
from workbench.recipes.views import event_graph, habitat_grid, habitat_index
from workbench.screens.widgets.recipe_graph import lanes


@pytest.mark.slow
@settings(max_examples=300)
@given(recipes(STEPS))
def test_an_ingredient_is_in_one_place_at_a_time_unless_divided(document):
    for moment in cook(document).moments:
        origins = [(leaf.name, leaf.event, leaf.span) for food in moment.after for leaf in food.ingredients]
        assert len(origins) == len(set(origins))


@pytest.mark.slow
@settings(max_examples=300)
@given(ANY)
def test_the_grid_the_index_and_the_graph_agree(document):
    kitchen = cook(document)
    graph, index = event_graph(kitchen), habitat_index(kitchen)
    assert all(earlier < later for earlier, later in graph.edges)
    assert all(row.count("●") == 1 for row in lanes(graph).values())
    for row in habitat_grid(kitchen):
        events = sorted(row.cells)
        assert all(nx.has_path(graph, events[0], event) for event in events)
        for event, use in row.cells.items():
            assert use is None or event in [moment.event.index for moment, _ in index[use.utensil]]


def assert_sound(kitchen):
    document = kitchen.document
    for moment in kitchen.moments:
        uses = filter(None, (*moment.tools, moment.position.vessel, moment.position.appliance))
        assert all(0 <= probability <= 1 for probability in (*moment.trust, *(use.confidence for use in uses)))
        assert moment.trust.state <= min(moment.trust.contents, moment.trust.place) + 1e-6
    for state in kitchen.states():
        assert set(state.made_of) <= set(range(1, len(document.ingredients) + 1))
        assert document.text[document.step_starts[state.step - 1] + state.start].isalnum()


@settings(max_examples=60)
@given(ANY)
def test_probabilities_and_states_are_in_range(document):
    assert_sound(cook(document))


LINES = ["2 cups flour", "1 cup water", "Juice of 1 lime", "For the sauce:", "salt (optional)", "1 pan", "2", "2 eggs"]
WORDS = """Add Drain Bake Remove mix discard serve the all dry remaining ingredients except half of rest reserved it
everything and in into from with to , . ( ) flour water eggs juice sauce mixture bowl pan oven meanwhile not""".split()
PLAIN_STEPS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join)


@settings(max_examples=50)
@given(st.lists(st.sampled_from(LINES), max_size=5), st.lists(PLAIN_STEPS, max_size=4))
def test_any_plain_recipe_is_cooked(annotator, lines, steps):
    document = written("; ".join(lines), "\n".join(["Stir the flour.", *steps]))
    assert_sound(cook(annotator.annotate([document])[0]))


@settings(max_examples=40)
@given(ANY, st.data())
def test_every_ruling_is_obeyed(document, data):
    kitchen, held = cook(document), {}
    for _ in range(3):
        stop = data.draw(st.sampled_from(stops_of(kitchen)))
        assume(stop.moment and (rows := tickables(kitchen, stop.moment)))
        ticked = set().union(*(row.lines for row in data.draw(st.lists(st.sampled_from(rows), min_size=1))))
        held[stop.moment.event.index] = ticked
        kitchen = cook(holding(kitchen, stop.place, stop.moment, ticked))
        assert {event: set(kitchen.moments[event].lines) for event in held} == held
