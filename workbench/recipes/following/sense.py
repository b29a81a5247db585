"""What every cook knows, as costs for a reading. They punish an early slip when a later step shows it up."""

from collections.abc import Iterator

from workbench.recipes.following.acting import Turn
from workbench.recipes.following.heaps import LEFT, REST, Move, State
from workbench.recipes.following.script import Script
from workbench.recipes.reading.model import Role

COSTS = {"added again": 1.0, "acts on nothing": 0.0, "cut out of a mixture": 1.5, "not found": 0.0, "joins nothing": 0.0, "hot meets hot": 0.0}


def oddities(script: Script, turn: Turn, state: State, move: Move) -> Iterator[str]:
    event = turn.action.event
    if not move.gathered:
        yield "acts on nothing"
    named = 0
    for said in turn.said:
        named |= said.best if said.takes_part and not said.is_made else 0
    objects = [said for said in turn.said if said.role == Role.OBJECT and said.takes_part]
    has_target = any(said.role == Role.DESTINATION and said.takes_part for said in turn.said)
    if (event.kind == "add" or (has_target and event.kind == "move")) and objects and len(move.taken) == 1 and not move.fresh:
        if move.taken[0].lines & ~named & ~script.minor and not any(said.cue in ("rest", "more") for said in objects):
            yield "joins nothing"
    for said in objects:
        mains = 0 if said.is_made else said.best & ~script.minor
        if not mains or mains & move.fresh or said.cue in ("rest", "more"):
            continue
        holder = next((heap for heap in move.taken if heap.lines & mains), None)
        if holder is None:
            yield "not found"
        elif holder.lines & ~named & ~script.minor and holder.status not in (LEFT, REST):
            if event.kind == "add" and holder is state.heaps[0] and len(move.taken) == 1:
                yield "added again"
            elif event.kind in ("prepare", "drain"):
                yield "cut out of a mixture"
