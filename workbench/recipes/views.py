"""The paper's three views of a recipe (Figure 1), all read off the one kitchen state."""

from dataclasses import dataclass

import networkx as nx

from workbench.corpus.question import DOUBTFUL
from workbench.recipes.confidence import place_claim
from workbench.recipes.kitchen.model import Food, Moment, Use, Utensil
from workbench.recipes.kitchen.simulation import Kitchen


def event_graph(kitchen: Kitchen) -> "nx.DiGraph[int]":
    """Events joined by the food that passes from one to the next.

    A node is an event's index; it has the `ingredients` that enter there, and its `result`.
    An edge has the `food` that it carries.
    """
    graph: nx.DiGraph[int] = nx.DiGraph()
    last_event: dict[int, int] = {}  # by an ingredient's origin
    for moment in kitchen.done:
        index = moment.event.index
        entering = [leaf for food in moment.inputs for leaf in food.ingredients if leaf.key not in last_event]
        results = [food.name for food in moment.outputs if food.parts and food.event == index]
        graph.add_node(index, ingredients=list(dict.fromkeys(f.name for f in entering)), result=", ".join(results))
        for food in moment.inputs:
            for earlier in sorted({last_event[leaf.key] for leaf in food.ingredients if leaf.key in last_event}):
                graph.add_edge(earlier, index, food=food.name or "mixture")
        # What is left behind in the pan goes on from this event too.
        touched = [food for food in moment.after if food not in moment.before]
        for food in (*moment.inputs, *moment.outputs, *touched):
            last_event.update(dict.fromkeys((leaf.key for leaf in food.ingredients), index))
    return graph


@dataclass(frozen=True)
class GridRow:
    """An ingredient, or a named result. `cells` has the events that it takes part in; None is an unknown habitat."""

    food: Food
    cells: dict[int, Use | None]
    doubtful: set[int]  # the events at which it may not be there


def habitat_grid(kitchen: Kitchen) -> list[GridRow]:
    rows: dict[int, GridRow] = {}
    for moment in kitchen.done:
        habitat = moment.position.habitat
        sureness = min(moment.trust.contents, place_claim(moment, habitat).confidence if habitat else 1)
        for holder in moment.outputs or moment.inputs:
            for food in reversed(list(holder.walk())):
                if food.name:
                    row = rows.setdefault(food.key, GridRow(food, {}, set()))
                    row.cells[moment.event.index] = habitat
                    row.doubtful.update([moment.event.index] if sureness < DOUBTFUL else [])
    return sorted(rows.values(), key=lambda row: (min(row.cells), row.food.key))


def habitat_index(kitchen: Kitchen) -> dict[Utensil, list[tuple[Moment, Use]]]:
    """Each habitat's events, in order. An event in a pan in the oven is under both."""
    index: dict[Utensil, list[tuple[Moment, Use]]] = {}
    for moment in kitchen.done:
        for use in (moment.position.vessel, moment.position.appliance):
            if use:
                index.setdefault(use.utensil, []).append((moment, use))
    return index
