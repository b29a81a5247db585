"""The paper's three views of a recipe (Figure 1), its hidden roles and its vessels, all read off the one kitchen."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import networkx as nx

from workbench.corpus.question import DOUBTFUL
from workbench.recipes.confidence import place_claim, tool_claim
from workbench.recipes.kitchen.model import Food, Moment, Use, Utensil
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Entity, Kind, Origin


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
        for use in moment.position.uses:
            index.setdefault(use.utensil, []).append((moment, use))
    return index


def foods_by_place(moment: Moment) -> dict[tuple[Utensil, ...], list[Food]]:
    """All the food after the event, by its vessel and that vessel's appliance. What is in no known place comes last."""
    places: dict[tuple[Utensil, ...], list[Food]] = defaultdict(list)
    for food, position in moment.after.items():
        places[tuple(use.utensil for use in position.uses)].append(food)
    return {place: places[place] for place in sorted(places, key=lambda place: (not place, place and place[0].event))}


Part = Literal["object", "target", "implied", "tool", "habitat", "result"]


class HiddenRole(NamedTuple):
    """Something that takes part in an event, though the text does not say so."""

    part: Part
    name: str
    source: Literal["annotated", "predicted", "inferred"]
    confidence: float = 1.0


def hidden_roles(kitchen: Kitchen) -> list[list[HiddenRole]]:
    """For each event: what the annotation adds to its words, and then what the kitchen infers."""
    predicted: dict[int, dict[str, float]] = defaultdict(dict)  # by the verb's offset, and then by chain
    for _, offset, sentence in kitchen.document.step_sentences():
        for layer, token, role, confidence in sentence.predictions:
            if layer == "hidden":
                predicted[offset + sentence.offsets[token][0]][role.partition("=")[2]] = confidence
    roles = []
    for moment in kitchen.moments:
        confidences: dict[str, float] = {}
        for offset in range(*moment.event.span):
            confidences |= predicted.get(offset, {})
        roles.append([*_annotated(moment, confidences), *_inferred(moment)])
    return roles


def _annotated(moment: Moment, confidences: dict[str, float]) -> Iterator[HiddenRole]:
    event = moment.event
    entities: list[tuple[Part, Entity]] = [(_part_of(entity, moment), entity) for entity in event.hidden]
    entities += [("implied", entity) for entity in event.implied]
    entities += [("result", entity) for entity in event.results if entity.origin is Origin.HIDDEN]
    for part, entity in entities:
        if entity.chain in confidences:
            yield HiddenRole(part, entity.name, "predicted", confidences[entity.chain])
        else:
            yield HiddenRole(part, entity.name, "annotated")


def _part_of(entity: Entity, moment: Moment) -> Part:
    if entity.kind is Kind.TOOL:
        return "tool"
    if entity.kind is Kind.HABITAT:
        return "habitat"
    return "target" if any(referent.entity == entity for referent in moment.targets) else "object"


def _inferred(moment: Moment) -> Iterator[HiddenRole]:
    for referent in moment.inferred_foods:
        part: Part = "object" if referent in moment.objects else "target"
        yield HiddenRole(part, referent.food.name or "mixture", "inferred")
    for use in moment.inferred_tools:
        yield HiddenRole("tool", use.utensil.name, "inferred", tool_claim(moment, use).confidence)
    for use in moment.inferred_places:
        yield HiddenRole("habitat", use.utensil.name, "inferred", place_claim(moment, use).confidence)
