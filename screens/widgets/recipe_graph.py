"""The event graph, drawn as `git log --graph` draws commits: time runs down, and mixtures merge."""

from collections.abc import Collection

import networkx as nx
from textual.content import Content

from workbench.corpus.question import DOUBTFUL
from workbench.recipes.kitchen.simulation import Kitchen

from .pane import Drawing
from .text import CURSOR, EVIDENCE, MUTED, plain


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


def draw_graph(kitchen: Kitchen, graph: "nx.DiGraph[int]", cursor: int, evidence: Collection[int]) -> Drawing:
    rows = lanes(graph)
    lane_width = max(map(len, rows.values()), default=0)
    drawn: list[Content] = []
    focus = 0
    for index, row in rows.items():
        moment, node = kitchen.moments[index], graph.nodes[index]
        event = moment.event
        verb = " ".join(filter(None, (event.verb, event.particle, event.complement)))
        style = CURSOR if index == cursor else EVIDENCE if index in evidence else "bold"
        line = plain(">" if index == cursor else "*" if index in evidence else " ")
        line += plain(f"{index + 1:>3} ", MUTED) + plain(row.ljust(lane_width), "$text-primary") + plain(verb, style)
        if moment.trust.contents < DOUBTFUL:
            line += plain("?", "bold $text-warning")
        if node["ingredients"]:
            line += plain(f" + {', '.join(node['ingredients'])}", "$text-success")
        if node["result"]:
            line += plain(f" → {node['result']}", "bold $text-success")
        if not moment.inputs and event.objects:
            line += plain(f" {event.objects[0].name}", MUTED)
        focus = len(drawn) if index <= cursor else focus
        drawn.append(line)
    return drawn or [Content("  This recipe has no events.")], focus, 0
