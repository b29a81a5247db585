"""What holds in the kitchen of any recipe."""

import networkx as nx
from hypothesis import given, settings

from tests.strategies import ANY, STEPS, recipes
from workbench.recipes.kitchen.simulation import cook
from workbench.recipes.views import event_graph, habitat_grid, habitat_index
from workbench.screens.widgets.recipe_graph import lanes


@settings(max_examples=300)
@given(recipes(STEPS))
def test_an_ingredient_is_in_one_place_at_a_time_unless_divided(document):
    for moment in cook(document).moments:
        origins = [(leaf.name, leaf.event, leaf.span) for food in moment.after for leaf in food.ingredients]
        assert len(origins) == len(set(origins))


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
