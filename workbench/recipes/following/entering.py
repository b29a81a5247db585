"""Where each ingredient enters the recipe: one choice for each line, among the turns, or never."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from workbench.language.en.inflection import number_word
from workbench.language.en.lexicon import is_food, lexicon
from workbench.learning.network import NOTHING, Decision, Odds, bucket
from workbench.recipes.following.acting import Turn
from workbench.recipes.following.script import Said, Script, members

_CLEAR = 4.5
_MAX_UNSAID_TURNS = 30
_MAX_MENTIONS = 8
_SETTLED = 0.995
_NEVER_BRING_IN = ("rest", "tend", "remove", "discard", "adjust")


class Entry(NamedTuple):
    decision: Decision
    turns: list[int]  # one for each option


class _Sighting(NamedTuple):
    turn: int
    said: Said


class Entries:
    def __init__(self, script: Script, turns: Sequence[Turn]) -> None:
        self._script, self._turns = script, turns
        self._sightings: dict[int, list[_Sighting]] = defaultdict(list)
        for turn in turns:
            for said in turn.said:
                for line in said.fits:
                    self._sightings[line].append(_Sighting(turn.number, said))
        self._first = [self._first_clear(line) for line in range(len(script.ingredients))]
        self._collectives = [turn.number for turn in turns if any(s.mention.is_collective for s in turn.said)]
        self._of_turn = [self._turn_features(turn) for turn in turns]

    def _first_clear(self, line: int) -> int | None:
        clear = (turn for turn, said in self._sightings[line] if self._is_clear(said, line))
        return next(clear, None)

    @staticmethod
    def _is_clear(said: Said, line: int) -> bool:
        is_best = bool(said.best >> line & 1) and said.fits[line].strength >= _CLEAR
        return is_best and not said.is_made and said.mention.clause in ("", "(") and not said.is_borrowed

    def _turn_features(self, turn: Turn) -> list[str]:
        event = turn.action.event
        return [f"t verb={event.sense}", f"t kind={event.kind}", f"t to end={bucket(len(self._turns) - turn.number)}"]

    def all(self) -> list[Entry]:
        return [self.of(line) for line in range(len(self._script.ingredients))]

    def second_thoughts(self, entries: Sequence[Entry], weighed: Sequence[Odds]) -> dict[int, Decision]:
        """The unsettled choices again, by line, knowing what the first pass made of the other lines."""
        chances = [
            {turn: odds.of(n) for n, turn in enumerate(e.turns)} for e, odds in zip(entries, weighed, strict=True)
        ]
        likeliest = [max(c, key=c.__getitem__) if sum(c.values()) > 0.5 else None for c in chances]
        again = {}
        for line, ((decision, turns), odds) in enumerate(zip(entries, weighed, strict=True)):
            if max(odds.values) < _SETTLED:
                options = [
                    [*features, *self._beside_others(line, turn, chances, likeliest)]
                    for turn, features in zip(turns, decision.options, strict=True)
                ]
                again[line] = Decision(decision.features, options)
        return again

    def _beside_others(
        self, line: int, turn: int, chances: list[dict[int, float]], likeliest: list[int | None]
    ) -> Iterator[str]:
        listed = self._script.listed.bit_length()
        around = [chances[n].get(turn, 0) if 0 <= n < listed else -1 for n in (line - 1, line + 1)]
        order = [
            "edge" if not 0 <= n < listed or (at := likeliest[n]) is None else _side(turn - at)
            for n in (line - 1, line + 1)
        ]
        sightings = [said for number, said in self._sightings[line] if number == turn]
        yield f"o around={round(2 * around[0])} {round(2 * around[1])} {bool(sightings)}"
        yield f"o order={order[0]} {order[1]} {bool(sightings)}"
        others = sum(by_turn.get(turn, 0) for n, by_turn in enumerate(chances) if n != line)
        yield f"o entering={bucket(round(others))} {bool(sightings)}"
        for said in sightings[:1]:
            rivals = [n for n in said.fits if n != line]
            claimed = sum(chances[n].get(turn, 0) for n in rivals)
            is_in_play = any(
                at is not None and at < turn for at in (likeliest[n] for n in rivals if said.best >> n & 1)
            )
            yield from [f"o claimed={min(round(2 * claimed), 3)} {said.fits[line].how} {said.mention.is_plural}"] * 2
            yield f"o in play={is_in_play} {said.fits[line].how} {min(round(claimed), 1)}"

    def of(self, line: int) -> Entry:
        by_turn: dict[int, list[Said]] = defaultdict(list)
        for turn, said in self._sightings[line][:_MAX_MENTIONS]:
            by_turn[turn].append(said)
        is_food = self._script.ingredients[line].is_food
        excepted = {
            turn for turn, said in self._sightings[line] if said.mention.clause == "except" and said.best >> line & 1
        }
        numbers = sorted({*by_turn, *self._unsaid_turns(line, list(by_turn))} - excepted) if is_food else []
        options = [[*self._option(line, self._turns[number], by_turn.get(number, []))] for number in numbers]
        return Entry(Decision(self._about(line), options), numbers)

    def _unsaid_turns(self, line: int, sighted: list[int]) -> Iterator[int]:
        """Where it might come in without being named."""
        first = self._first[line]
        yield from self._collectives[:_MAX_MENTIONS]
        yield from (n for turn in sighted[:2] for n in (turn - 1, turn + 1) if 0 <= n < len(self._turns))
        if self._script.ingredients[line].is_listed:
            for turn in self._turns[:first][:_MAX_UNSAID_TURNS]:
                takes_in = turn.action.event.kind not in _NEVER_BRING_IN or turn.number == 0
                if takes_in and (first is None or turn.number == 0 or self._has_stray(turn)):
                    yield turn.number

    def _has_stray(self, turn: Turn) -> bool:
        return any(said.is_made or not said.best & self._script.listed for said in turn.said)

    def _about(self, line: int) -> list[str]:
        ingredient = self._script.ingredients[line]
        strongest = max((said.fits[line] for _, said in self._sightings[line]), key=lambda f: f.strength, default=None)
        return [
            f"sort={self._script.sorts[line]}",
            f"listed={ingredient.is_listed}",
            f"strongest={strongest and strongest.how} {self._first[line] is not None}",
            f"from end={bucket(self._script.listed.bit_length() - line)}",
            f"collectives={bucket(len(self._collectives))} {self._first[line] is not None}",
            *(f"head={word}" for word in sorted(ingredient.heads)[:2]),
            *(f"is={kind}" for kind in ("dry", "wet", "liquid", "seasoning") if kind in ingredient.kinds),
            *(f"remark={word}" for word in sorted(ingredient.remarks & lexicon().noun_lists["remarks"])),
        ]

    def _option(self, line: int, turn: Turn, sightings: list[Said]) -> Iterator[str]:
        number, first = turn.number, self._first[line]
        own_first = "none" if first is None else _side(number - first)
        ingredient = self._script.ingredients[line]
        yield from self._of_turn[number]
        yield f"t first={own_first} {bool(sightings)}"
        for said in sightings[:1]:
            yield from [f"t first fit={own_first} {said.fits[line].how} {said.is_borrowed}"] * 2
        yield from self._neighbours(line, number, own_first)
        if turn.action.event.sense in ingredient.remarks or f"{turn.action.event.sense}ing" in ingredient.remarks:
            yield "t verb in remark"
        if sightings:
            yield from self._sighted(line, number, max(sightings, key=lambda said: said.fits[line].strength))
            return
        yield f"t unsaid={own_first} {bucket(number)}"
        yield from {f"t beside={_side(n - number)}": 0 for n, _ in self._sightings[line][:2] if abs(n - number) == 1}
        if not turn.said:
            yield f"t says nothing={turn.action.event.kind} {number == 0}"
        for said in turn.said:
            if said.mention.is_collective:
                yield from self._collective(line, turn, said, own_first)
            elif said.is_made or not said.best & self._script.listed:
                yield f"t stray={said.is_made} {said.takes_part} {own_first}"
                yield f"t stray head={said.mention.head}"
                if said.mention.head in ingredient.remarks:
                    yield "t stray in remark"

    def _neighbours(self, line: int, number: int, own_first: str) -> Iterator[str]:
        """Lists tend to follow the order of use."""
        listed = self._first[: self._script.listed.bit_length()]
        if line >= len(listed):
            return
        above = next((first for first in reversed(listed[:line]) if first is not None), None)
        below = next((first for first in listed[line + 1 :] if first is not None), None)
        sides = ["edge" if first is None else _side(number - first) for first in (above, below)]
        yield f"t between={sides[0]} {sides[1]}"
        yield f"t between={sides[0]} {sides[1]} {own_first == 'none'}"
        named = self._turns[number].lines
        yield f"t next to named={named >> line + 1 & 1}{named << 1 >> line & 1}"

    def _sighted(self, line: int, number: int, said: Said) -> Iterator[str]:
        found, mention = said.fits[line], said.mention
        is_best = bool(said.best >> line & 1)
        sightings = self._sightings[line]
        earlier = [other for turn, other in sightings if turn < number]
        later = max((other.fits[line].strength for turn, other in sightings if turn > number), default=0)
        peers = list(members(said.best)) if is_best else []
        yield f"t fit={found.how} {is_best} {said.is_made}"
        yield f"t strength={round(found.strength)} {is_best}"
        yield f"t standing={said.standing}"
        yield f"t preposition={mention.preposition} {said.role}"
        yield f"t cue={said.cue} {found.how}"
        yield f"t head={mention.head}" if found.how != "head" or said.is_made else "t its own name"
        yield f"t earlier={bucket(sum(s.takes_part and s.best >> line & 1 for s in earlier))} {bool(earlier)} {is_best}"
        yield f"t later={_side(round(later - found.strength)) if later else 'none'} {found.how}"
        yield f"t amount={self._script.ingredients[line].amount in mention.lead} {len(said.fits) > 1}"
        if len(peers) > 1:
            tied_before = len({turn for turn, other in sightings if turn < number and other.best == said.best})
            yield f"t tie={found.how} {mention.is_plural} {min(peers.index(line), 2)} {min(tied_before, 2)}"
        if not is_best:
            rivals = [self._first[rival] for rival in members(said.best)]
            is_used = all(first is not None and first < number for first in rivals)
            yield f"t rival used={is_used} {found.how} {mention.is_plural}"

    def _collective(self, line: int, turn: Turn, said: Said, own_first: str) -> Iterator[str]:
        mention, ingredient = said.mention, self._script.ingredients[line]
        qualifiers = [word for word in (*mention.lead, *mention.words) if word not in ("the", "of", "ingredient")]
        yield f"t collective={own_first} {said.takes_part} {mention.clause}"
        yield f"t collective verb={turn.action.event.kind} {own_first}"
        yield f"t collective number={min(self._collectives.index(turn.number), 2)} of {min(len(self._collectives), 3)}"
        yield f"t collective place={bucket(4 * line // max(self._script.listed.bit_length(), 1))} {turn.number == 0}"
        yield f"t collective of={' '.join(qualifiers[-1:])} {own_first}"
        for word in qualifiers:
            is_a_group = any(word in other.remarks for other in self._script.ingredients) and is_food(
                word, "made", "finish"
            )
            if word in ("dry", "wet", "liquid") or is_a_group or word in ingredient.kinds or word in ingredient.remarks:
                yield f"t collective covers={word in ingredient.kinds or word in ingredient.remarks}"
        if count := _count(qualifiers):
            named = [n for n, first in enumerate(self._first[:line]) if first is not None and first <= turn.number]
            start = 0 if "first" in qualifiers else max(named, default=-1) + 1
            yield from [f"t collective covers={start <= line < start + count}"] * 2


def _count(words: list[str]) -> int:
    return next((n for n in range(2, 11) if str(n) in words or number_word(n) in words), 0)


def _side(difference: int) -> str:
    return "before" if difference < 0 else "after" if difference else "at"


def entered_by(entry: Entry, odds: Odds, acting: Sequence[float]) -> dict[int, float]:
    """By turn: the probability that it has entered, there or before. `acting` is each turn's chance of happening."""
    weights = [odds.of(option) * acting[turn] for option, turn in enumerate(entry.turns)]
    total = sum(weights) + odds.of(NOTHING)
    return {turn: weight / total for turn, weight in zip(entry.turns, accumulate(weights), strict=True)}
