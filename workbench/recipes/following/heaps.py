"""The state that the search keeps: which ingredients are together. A move is what one turn does to it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from workbench.language.en.lexicon import has_trait, lexicon
from workbench.language.en.word_classes import OF_AN_OUTCOME
from workbench.recipes.following.acting import Turn
from workbench.recipes.following.script import Lines, members
from workbench.recipes.reading.model import Role

_MAX_HEAPS = 12
ASIDE, LEFT, REST = "aside", "left", "rest"
_NAMING_CLAUSES = OF_AN_OUTCOME | {""}  # or the main clause


@dataclass(frozen=True, eq=False, slots=True)
class Heap:
    """Food that is together. `status` is `ASIDE`, `LEFT` behind by a part that was lifted out, or the `REST` of a food
    of which only some was used.
    """

    lines: Lines
    turn: int  # that last handled it
    events: int  # as bits, every event that it came through
    groups: tuple[Lines, ...]  # what it was before each joining
    vessel: str = ""
    names: frozenset[str] = frozenset()
    is_heated: bool = False
    status: str = ""

    @property
    def last_event(self) -> int:
        return self.events.bit_length() - 1

    @property
    def identity(self) -> tuple[Lines, int, str]:
        return self.lines, self.turn, self.status


class State(NamedTuple):
    heaps: tuple[Heap, ...] = ()  # the most recently handled first
    used: Lines = 0

    @property
    def identity(self) -> tuple[object, ...]:
        return self.used, *(heap.identity for heap in self.heaps)


class Move(NamedTuple):
    fresh: Lines = 0  # ingredients that come straight from the list, perhaps not for the first time
    taken: tuple[Heap, ...] = ()
    left: Lines = 0  # what stays behind, or is thrown away

    @property
    def gathered(self) -> Lines:
        lines = self.fresh
        for heap in self.taken:
            lines |= heap.lines
        return lines

    @property
    def lines(self) -> Lines:
        return self.gathered & ~self.left


def keeps_apart(turn: Turn, move: Move) -> bool:
    """Chopping the onion and the carrot does not mix them."""
    event = turn.action.event
    if any(not result.is_predicted for result in event.results):
        return False
    if event.kind != "prepare" or has_trait(event.sense, "bring_together") or move.left:
        return False
    return turn.action.vessel is None and not event.entities(Role.CO_PATIENT, Role.DESTINATION, Role.LOCATION)


def _is_only_some(heap: Heap, turn: Turn, is_joined: bool) -> bool:
    """'Pour half of the sauce over it' leaves the rest, and so does dipping."""
    some = [said for said in turn.said if said.cue == "part"]
    if not is_joined:
        is_divided = any({"of", "the"} <= set(said.mention.lead) and said.role == Role.OBJECT for said in some)
        return is_divided and turn.action.event.kind == "move"
    could_last = heap.lines.bit_count() > 1 or bool(heap.vessel)
    return could_last and (bool(some) or has_trait(turn.action.event.sense, "take_a_portion"))


def after(state: State, turn: Turn, move: Move) -> tuple[State, tuple[Heap, ...]]:
    """The next state, and the heaps that come out of the turn."""
    sources = [*move.taken, *(Heap(1 << line, turn.number, 0, (1 << line,)) for line in members(move.fresh))]
    if not sources:
        return state, ()
    if keeps_apart(turn, move):
        made = tuple(_handled([source], turn, 0) for source in sources)
    else:
        made = (_handled(sources, turn, move.left),)
    remains = []
    if (left := move.left) and turn.action.event.kind != "discard":
        holder = next((heap for heap in move.taken if heap.lines & left), sources[0])
        remains.append(replace(holder, lines=left, turn=turn.number, names=frozenset(), status=LEFT))
    remains += [replace(heap, status=REST) for heap in move.taken if _is_only_some(heap, turn, len(sources) > 1)]
    others = [heap for heap in state.heaps if heap not in move.taken]
    return State((*made, *remains, *others)[:_MAX_HEAPS], state.used | move.fresh), made


def _handled(sources: list[Heap], turn: Turn, left: Lines) -> Heap:
    action, event = turn.action, turn.action.event
    lines, events = 0, 1 << event.index
    for source in sources:
        lines, events = lines | source.lines, events | source.events
    lines &= ~left
    groups = {*(group for source in sources for group in source.groups if group & lines), lines}
    is_put_aside = event.particle == "aside" or event.kind in ("rest", "remove", "drain")
    return Heap(
        lines,
        turn.number,
        events,
        tuple(sorted(groups)),
        action.vessel.noun if action.vessel else _vessel(sources, turn, bool(left)),
        _names(sources, turn),
        event.kind in ("cook", "bake") or any(source.is_heated for source in sources),
        ASIDE if is_put_aside else "",
    )


def _vessel(sources: list[Heap], turn: Turn, is_lifted_out: bool) -> str:
    """Only a rough guess, for choosing among heaps. Where things are is decided once the reading is."""
    event = turn.action.event
    if is_lifted_out or event.kind in ("drain", "prepare"):
        return ""
    vessels = [source.vessel for source in sorted(sources, key=lambda source: not source.is_heated) if source.vessel]
    vessels += [turn.vessel.noun] if turn.vessel else []
    if event.kind == "cook":
        return next((vessel for vessel in vessels if lexicon().habitat_sorts.get(vessel) == "pan"), "pan")
    return next(iter(vessels), "")


def _names(sources: list[Heap], turn: Turn) -> frozenset[str]:
    """'Stir the sauce' and 'until a dough forms' name it, but 'while the dough rests' speaks of something else."""
    names = {said.mention.head for said in turn.said if said.is_made and said.mention.clause in _NAMING_CLAUSES}
    return frozenset(names).union(*(source.names for source in sources))
