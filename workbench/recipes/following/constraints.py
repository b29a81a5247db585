"""What people have said of a recipe, as limits on the search: gold annotation, corrections, a verified state."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.corpus.states import EventState
from workbench.recipes.following.acting import Turn
from workbench.recipes.following.heaps import LEFT, REST, Heap, Move, State
from workbench.recipes.following.script import Action, Lines, Script, members
from workbench.recipes.following.taking import Option
from workbench.recipes.reading.food_names import plain_word
from workbench.recipes.reading.model import Entity, Kind, Origin

_FORBIDDEN = 40.0
_AGAINST_GOLD = 5.0  # annotators slip, so enough evidence may overrule them
_UNDONE = 3.0  # a ruling is met by taking food out again, where an earlier turn might have kept it apart

_BLENDING = ("flour", "egg", "milk", "dairy", "stock", "sauce", "sweetener", "fat", "water", "salt", "spice")


class _Link(NamedTuple):
    """The annotation says that a food of this turn came through an earlier event."""

    event: int
    words: frozenset[str]
    cost: float


class Limits(NamedTuple):
    """Those of one turn."""

    wanted: Lines = 0
    barred: Lines = 0
    links: tuple[_Link, ...] = ()
    takes_nothing_unsaid: bool = False
    label: EventState | None = None  # of a verified recipe
    awaited: int = 0  # as bits, events with named results that wait for a later turn, while this one takes another

    def settle(self, script: Script) -> bool:
        return bool(script.listed) and not script.listed & ~(self.wanted | self.barred)


def limits_of(script: Script, turns: Sequence[Turn]) -> list[Limits]:
    document = script.document
    labels = document.state_at if document.verified else {}
    last_seen: dict[str, int] = {}  # by chain
    limits = []
    for turn in turns:
        event = turn.action.event
        wanted, barred = (script.lines_called(names) for names in (event.holds, event.holds_not))
        if label := labels.get(event.verb_start):
            wanted = script.lines_called(map(str, label.made_of))
            barred = script.listed & ~wanted
        named = _named_in([turn])
        links = [_Link(named_at, frozenset(), _FORBIDDEN) for named_at in members(named)]
        awaited = _named_in(turns[turn.number + 1 :]) & ~named if named else 0
        for entity in _foods(turn.action):
            is_carried = entity.origin is Origin.HIDDEN or not any(said.best for said in turn.said_of(entity))
            if entity.chain in last_seen and is_carried and not entity.is_predicted:
                words = frozenset(map(plain_word, entity.name.split()))
                links.append(_Link(last_seen[entity.chain], words, _FORBIDDEN if entity.is_vouched else _AGAINST_GOLD))
        last_seen |= {entity.chain: event.index for entity in (*_foods(turn.action), *event.results) if entity.chain}
        limits.append(Limits(wanted, barred, tuple(links), "Drop" in event.lacks, label, awaited))
    return limits


def _named_in(turns: Sequence[Turn]) -> int:
    """As bits, the events whose results they speak of by a name that a person gave."""
    return sum({1 << s.named_at for turn in turns for s in turn.said if s.named_at is not None and s.takes_part})


def _foods(action: Action) -> Iterator[Entity]:
    event = action.event
    yield from (entity for phrase in event.phrases for entity in phrase.entities if entity.kind is Kind.INGREDIENT)
    yield from event.hidden_of(Kind.INGREDIENT)


def entering(turns: Sequence[Turn], due: Sequence[Lines], limits: Sequence[Limits]) -> Iterator[Lines]:
    """An ingredient that was due, and was ruled out, waits until the text names it again."""
    waiting = 0
    for turn, lines, limit in zip(turns, due, limits, strict=True):
        waiting = waiting & ~turn.lines | lines & limit.barred
        yield lines & ~waiting | limit.wanted


def costs_of_passing(
    script: Script, limits: Limits, state: State, move: Move, options: Sequence[Option]
) -> list[float]:
    """What it costs to leave each option untaken."""
    costs = dict.fromkeys(options, 0.0)
    for link in limits.links:
        if (heap := _linked(script, link, state)) in costs:
            costs[heap] = max(costs[heap], link.cost)
    missing = limits.wanted & ~move.gathered
    for heap in state.heaps if missing else ():
        mains = heap.lines & script.listed & ~script.minor or heap.lines & script.listed or heap.lines
        if heap.lines & missing and not mains & ~limits.wanted:
            missing &= ~heap.lines
            if heap in costs:
                costs[heap] = _FORBIDDEN
    return list(costs.values())


def _linked(script: Script, link: _Link, state: State) -> Heap | None:
    heaps = [heap for heap in state.heaps if heap.events >> link.event & 1]
    named = sum(1 << n for n, line in enumerate(script.ingredients) if not line.heads.isdisjoint(link.words))
    return min(heaps, key=lambda heap: (not heap.lines & named, heap.status in (LEFT, REST)), default=None)


def cost_of_taking(script: Script, limits: Limits, turn: Turn, option: Option) -> float:
    lines = option.lines if isinstance(option, Heap) else 1 << option
    if limits.takes_nothing_unsaid and not lines & turn.lines and not any(said.is_made for said in turn.said):
        return _FORBIDDEN
    if not lines & limits.barred:
        return _AGAINST_GOLD if isinstance(option, Heap) and option.events & limits.awaited else 0.0
    kept = lines & script.listed & ~limits.barred
    return _UNDONE if kept and not _unmixes(script, turn, kept, lines & limits.barred) else _FORBIDDEN


def _unmixes(script: Script, turn: Turn, kept: Lines, left: Lines) -> bool:
    """The eggs that are whisked by themselves are more eggs: nobody gets them back out of a custard."""
    is_the_lesser_part = kept.bit_count() < (left & script.listed).bit_count()
    return turn.action.event.kind in ("mix", "add") and is_the_lesser_part and not kept & ~script.of_kind(*_BLENDING)


def obeying(limits: Limits, move: Move) -> Move:
    """Whatever the search made of it, the move ends as the person said."""
    fresh = move.fresh & ~limits.barred | limits.wanted & ~move.gathered
    move = move._replace(fresh=fresh)
    return move._replace(left=move.left & ~limits.wanted | move.gathered & limits.barred)
