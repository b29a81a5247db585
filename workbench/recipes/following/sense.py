"""What every cook knows, as costs in log probability. They let a later step show up an earlier slip."""

from workbench.recipes.following.acting import Turn
from workbench.recipes.following.heaps import LEFT, REST, Move, State
from workbench.recipes.following.script import Lines, Script
from workbench.recipes.reading.model import Role

_ADDED_TO_ITSELF = 1.0
_CUT_OUT_OF_A_MIXTURE = 1.5
_MIXED_APART = 4.0
_BROUGHT_ALONG = 1.5
_MISSED = 3.0
_NOT_THE_REST = 4.0
_STRANDED = 0.5


def cost_of_move(script: Script, turn: Turn, state: State, move: Move) -> float:
    """Nobody adds the chicken to a pot that has it, or slices it once it is mixed with the rice."""
    named = 0
    for said in turn.said:
        named |= said.best if said.takes_part and not said.is_made else 0
    kind, cost = turn.action.event.kind, 0.0
    for said in turn.said:
        is_an_object = said.role == Role.OBJECT and said.takes_part and said.cue not in ("rest", "more")
        mains = said.best & ~script.minor & ~move.fresh if is_an_object and not said.is_made else 0
        holder = next((heap for heap in move.taken if heap.lines & mains), None)
        if holder and holder.lines & ~named & ~script.minor and holder.status not in (LEFT, REST):
            if kind == "add" and move.taken == state.heaps[:1]:
                cost += _ADDED_TO_ITSELF
            elif kind in ("prepare", "drain"):
                cost += _CUT_OUT_OF_A_MIXTURE
    cost += _cost_of_joining(script, turn, move, named) + _cost_of_missing(script, turn, state, move)
    return cost + _cost_of_the_rest(turn, move)


def _cost_of_the_rest(turn: Turn, move: Move) -> float:
    """The remaining butter is what has not gone into the dough."""
    rests = {said.best for said in turn.said if said.cue == "rest" and said.takes_part and not said.is_made}
    for line in (lines for lines in rests if lines.bit_count() == 1 and not lines & move.fresh):
        holders = [heap for heap in move.taken if heap.lines & line]
        if holders and all(heap.lines != line and not heap.status for heap in holders):
            return _NOT_THE_REST
    return 0.0


def _cost_of_missing(script: Script, turn: Turn, state: State, move: Move) -> float:
    """What is added to "the pan" meets the vegetables or meat that were left in it."""
    vessel = turn.action.vessel
    if move.taken or turn.action.event.kind != "add" or not vessel or vessel.newness != "the named":
        return 0.0
    last = next((heap for heap in state.heaps if heap.vessel == vessel.noun), None)
    return _MISSED * bool(last and last.status == LEFT and last.lines & script.of_kind("vegetable", "meat"))


def _cost_of_joining(script: Script, turn: Turn, move: Move, named: Lines) -> float:
    """A food that no word speaks of can be what others are added to. It is not brought along, nor into a new bowl."""
    kind = turn.action.event.kind
    if kind in ("dip", "dress") and len(move.taken) > 1:  # nor is the marinade that the fish was lifted out of
        return _BROUGHT_ALONG * any(heap.status == LEFT and not heap.lines & named for heap in move.taken)
    if kind not in ("mix", "add") or not named or any(said.is_made or said.mention.is_collective for said in turn.said):
        return 0.0
    if kind == "mix" and move.fresh and turn.vessel and turn.vessel.newness == "another":
        return _MIXED_APART * any(heap.lines & ~named & ~script.minor for heap in move.taken)
    unspoken = sum(not heap.lines & named & ~move.fresh for heap in move.taken)
    return _BROUGHT_ALONG * (unspoken > (kind == "add" or bool(move.fresh) or turn.vessel is not None))


def cost_of_ending(script: Script, state: State) -> float:
    """All the food should end in the dish."""
    mains = script.listed & ~script.minor or ~script.minor
    apart = sum(bool(heap.lines & mains) and heap.status not in (LEFT, REST) for heap in state.heaps)
    return _STRANDED * max(apart - 1, 0)
