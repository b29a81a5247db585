"""What stays behind when food is drained, strained or lifted out: a choice for each ingredient."""

from collections.abc import Iterator, Sequence

from workbench.language.en.lexicon import has_trait
from workbench.learning.network import Decision, bucket
from workbench.recipes.following.acting import Turn
from workbench.recipes.following.heaps import Move
from workbench.recipes.following.script import Lines, Script, members
from workbench.recipes.reading.model import Role

LEAVES = "leaves"
_SEPARATING = ("drain", "remove", "discard")
_LOOKAHEAD = 10


def _named(turn: Turn) -> Lines:
    lines = 0
    for said in turn.said:
        if said.role == Role.OBJECT and not said.is_made:
            lines |= said.best
    return lines


def may_leave(turn: Turn, move: Move) -> Lines:
    """The ingredients that the turn might part from the rest."""
    event, named, lines = turn.action.event, _named(turn), 0
    separates = event.kind in _SEPARATING or has_trait(event.sense, "separate") or event.particle == "aside"
    for heap in move.taken:
        names_a_part = named & heap.lines & ~move.fresh and heap.lines & ~named
        if heap.lines.bit_count() > 1 and (separates or (names_a_part and event.kind not in ("cook", "bake", "mix"))):
            lines |= heap.lines
    return lines & ~move.fresh


def left_by_name(script: Script, turn: Turn, move: Move) -> Lines:
    """What is discarded; the marinade that the tofu is lifted out of; the leek, when the ham goes to a plate."""
    named, sources = _named(turn), 0
    if turn.action.event.kind == "discard" and may_leave(turn, move) & ~named:
        return named & may_leave(turn, move)
    for said in turn.said:
        sources |= said.best if said.role == Role.SOURCE and not said.is_made else 0
    vessel = turn.action.vessel
    is_put_by = vessel is not None and vessel.sort == "surface" and turn.action.event.kind in ("move", "remove")
    for heap in move.taken if is_put_by else ():
        if heap.is_heated and heap.lines & named:
            beside = [group for group in heap.groups if not group & named and group.bit_count() == 1]
            flavouring = script.of_kind("aromatic") & ~script.of_kind("onion")
            sources |= sum(beside) & script.of_kind("vegetable", "meat") & ~flavouring
    return sources & may_leave(turn, move) & ~named if named & move.gathered else 0


def leaving_decisions(script: Script, turns: Sequence[Turn], turn: Turn, move: Move) -> dict[int, Decision]:
    lines = may_leave(turn, move)
    if not lines:
        return {}
    shared = [*turn.features, *_about_the_turn(turns, turn, move)]
    return {line: Decision([*shared, *_about(script, turns, turn, move, line)]) for line in members(lines)}


def _about_the_turn(turns: Sequence[Turn], turn: Turn, move: Move) -> Iterator[str]:
    event = turn.action.event
    yield f"sources={bucket(len(move.taken))} {bool(move.fresh)}"
    yield f"off the heat={event.is_off_the_heat}"
    yield from (f"place={place.role} {place.sort}" for place in turn.action.places)
    yield from (f"tool={entity.name.rpartition(' ')[2]}" for entity in event.entities(Role.INSTRUMENT))
    for following in turns[turn.number + 1 :][:1]:
        yield f"next={following.action.event.sense} {following.action.event.particle}"


def _about(script: Script, turns: Sequence[Turn], turn: Turn, move: Move, line: int) -> Iterator[str]:
    bit, event, sort = 1 << line, turn.action.event, script.sorts[line]
    heap = next(heap for heap in move.taken if heap.lines & bit)
    named = _named(turn) & heap.lines
    # Salt that was rubbed on the chicken comes out with it, and the onion that it was put on does not.
    with_named = any(group & bit and group & named and group != heap.lines for group in heap.groups)
    only_with_named = any(group & bit and not group & ~named & ~script.minor and group & named for group in heap.groups)
    has_own_past = any(group & bit and not group & named and group != bit for group in heap.groups)
    tie = "named" if named & bit else f"{with_named} {only_with_named} {has_own_past}" if named else "nothing named"
    yield f"sort={sort}"
    yield f"sort verb={sort} {event.sense}"
    yield f"tie={tie}"
    yield f"tie kind={tie} {event.kind}"
    yield f"tie minor={tie} {bool(script.minor & bit)}"
    yield f"heap={heap.is_heated} {bucket((heap.lines & ~script.minor).bit_count())}"
    yield f"from={heap.vessel}"
    yield f"last={turns[heap.turn].action.event.sense}"
    yield from (f"head={word}" for word in sorted(script.ingredients[line].heads)[:1])
    yield from {f"named={script.sorts[other]} {other == line}": 0 for other in members(named)}
    yield from {f"said={said.standing}": 0 for said in turn.said if said.best & bit}
    yield from {
        f"also said={s.standing} {s.mention.head}": 0 for s in turn.said if s.is_made or not s.best & heap.lines
    }
    later = [(t.action.event.kind, s) for t in turns[turn.number + 1 :][:_LOOKAHEAD] for s in t.said if s.takes_part]
    yield next((f"later={kind} {said.role}" for kind, said in later if said.best & bit), "not named again")
    yield next((f"named later={kind} {said.role}" for kind, said in later if said.best & named), "named no more")
