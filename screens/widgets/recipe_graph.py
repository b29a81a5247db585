"""The event graph as a flow: ingredients come in from the left, and run down their lanes into the dish."""

import networkx as nx
from textual.content import Content

from workbench.corpus.question import DOUBTFUL
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.views import event_graph

from .recipe_events import IN_DOUBT, EventLines, step_number, verb_of
from .text import ACTION, INGREDIENT, MUTED, PLACE, fitted, plain

_GOING_ON = "│┤├╋"


def lanes(graph: "nx.DiGraph[int]") -> dict[int, str]:
    """The drawing to the left of each event. A lane carries one event's food to the last event that takes it."""
    open_lanes: list[int | None] = []
    rows = {}
    for event in sorted(graph):
        joining = [lane for lane, source in enumerate(open_lanes) if source in graph.pred[event]]
        ending = [lane for lane in joining if max(graph.succ[open_lanes[lane] or 0]) == event]
        if not ending and None not in open_lanes:
            open_lanes.append(None)
        event_lane = ending[0] if ending else open_lanes.index(None)
        left, right = min([event_lane, *joining]), max([event_lane, *joining])
        cells = []
        for lane, source in enumerate(open_lanes):
            inside = left < lane < right
            if lane == event_lane:
                cell = "●"
            elif lane in ending:
                cell = "┴" if inside else "╯" if lane > event_lane else "╰"
            elif lane in joining:
                cell = "╋" if inside else "┤" if lane > event_lane else "├"
            elif source is None:
                cell = "─" if inside else " "
            else:
                cell = "│"  # a merge passes behind it
            cells.append(cell + ("─" if left <= lane < right else " "))
        rows[event] = "".join(cells)
        for lane in ending:
            open_lanes[lane] = None
        open_lanes[event_lane] = event if graph.succ[event] else None
    return rows


def lay_out_graph(kitchen: Kitchen, dish: str, width: int, is_roomy: bool) -> EventLines:
    """With room, each ingredient has a line of its own, and a stretch of lane parts the events."""
    graph, drawn = event_graph(kitchen), EventLines(width)
    rows = lanes(graph.subgraph(moment.event.index for moment in kitchen.done if moment.inputs or moment.outputs))
    if not rows:
        drawn.add(plain("No step of this recipe does anything to food.", MUTED))
        return drawn
    entering = {event: _packed(graph.nodes[event]["ingredients"], width // 3, is_roomy) for event in rows}
    name_width = max(max((plain(line).cell_length for line in names), default=1) for names in entering.values())
    lane_width, last, margin = max(map(len, rows.values())), max(rows), plain(" " * (name_width + 3))
    passing, step = " " * lane_width, 0
    for moment in kitchen.done:
        event = moment.event
        *above, beside = entering.get(event.index) or [""]
        if is_roomy and step:
            drawn.add(step_number(None) + margin + plain(passing, MUTED))
        for number, names in enumerate(above):
            inlet = _names(names, name_width) + plain(" ┤ " if number else " ╮ ", INGREDIENT)
            drawn.add(step_number(event.step if event.step != step else None) + inlet + plain(passing, MUTED))
            step = event.step
        before = step_number(event.step if event.step != step else None)
        step = event.step
        if event.index not in rows:
            thing = plain(f" the {event.objects[0].name}" if event.objects else "", MUTED)
            drawn.add_event(event.index, before + margin + plain(passing, MUTED), plain(verb_of(event), MUTED), thing)
            continue
        row, goes_on = rows[event.index].ljust(lane_width), bool(graph.succ[event.index]) or event.index == last
        if beside:
            before += _names(beside, name_width) + plain(" ┴─" if above else " ──", INGREDIENT)
        else:
            before += margin
        before += _junction(row, is_fed=bool(beside), goes_on=goes_on)
        drawn.add_event(event.index, before, plain(verb_of(event), ACTION), _outcome(kitchen, graph, moment))
        passing = "".join("│" if cell in _GOING_ON or (cell == "●" and goes_on) else " " for cell in row)
    lane = rows[last].index("●")
    drawn.add(step_number(None) + margin + plain(f"{' ' * lane}▼", INGREDIENT))
    plate = plain("╲ ", MUTED) + plain(dish, f"bold {INGREDIENT}") + plain(" ╱", MUTED)
    drawn.add(step_number(None) + plate.pad_left(max(len(margin) + lane - plate.cell_length // 2, 0)))
    return drawn


def _packed(names: list[str], width: int, one_each: bool) -> list[str]:
    rows: list[str] = []
    for name in names:
        if rows and not one_each and len(f"{rows[-1]}, {name}") <= width:
            rows[-1] += f", {name}"
        else:
            rows.append(fitted(name, width).plain.rstrip())
    return rows


def _names(names: str, width: int) -> Content:
    return fitted(names, width, right=True).stylize(INGREDIENT)


def _junction(row: str, is_fed: bool, goes_on: bool) -> Content:
    """What comes in from the left passes behind the lanes on its way."""
    left, _, right = row.partition("●")
    inlet = Content("").join(
        plain("─", INGREDIENT) if is_fed and cell in " ─" else plain(cell.replace("╰", "┴") if is_fed else cell, MUTED)
        for cell in left
    )
    return inlet + plain("●" if goes_on else "○", INGREDIENT if is_fed else "") + plain(right, MUTED)


def _outcome(kitchen: Kitchen, graph: "nx.DiGraph[int]", moment: Moment) -> Content:
    """Its place is named only where the food has moved."""
    index, habitat = moment.event.index, moment.position.habitat
    outcome = IN_DOUBT if moment.trust.contents < DOUBTFUL else Content("")
    earlier = (kitchen.moments[source].position.habitat for source in graph.pred[index])
    if habitat and not any(use and use.utensil is habitat.utensil for use in earlier):
        outcome += plain(" · ", MUTED) + plain(habitat.utensil.name, PLACE)
    if result := graph.nodes[index]["result"]:
        outcome += plain(" → ", MUTED) + plain(result, f"bold {INGREDIENT}")
    return outcome
