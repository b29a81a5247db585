"""What a turn takes up of the food in play: one choice after another, first what it names and then what it implies."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from workbench.language.en.lexicon import lexicon
from workbench.learning.network import Decision, bucket
from workbench.recipes.following.acting import Turn
from workbench.recipes.following.heaps import LEFT, REST, Heap, Move, State
from workbench.recipes.following.script import Lines, Said, Script, members
from workbench.recipes.reading.model import Role

Option = Heap | int  # or an ingredient of which more is used
_LOOKAHEAD = 12


class Choice(NamedTuple):
    """`NOTHING` ends the taking."""

    decision: Decision
    options: list[Option]


def with_option(move: Move, option: Option) -> Move:
    if isinstance(option, Heap):
        return move._replace(taken=(*move.taken, option))
    return move._replace(fresh=move.fresh | 1 << option)


class Taking:
    """The features of one turn's choices. Readings share most of their heaps, so those of a heap are kept."""

    def __init__(self, script: Script, turns: Sequence[Turn], turn: Turn) -> None:
        self._script, self._turns, self._turn = script, turns, turn
        self._of_heap = cache(self._heap_features)
        self._references = cache(self._references_to)
        self._named_later = cache(self._next_mention)
        self._sorts = cache(self._sorts_in)
        self._later = [(t, s) for t in turns[turn.number + 1 :][:_LOOKAHEAD] for s in t.said if s.takes_part]
        self._role_of = cache(self._role_in_turn)
        self._newness = turn.vessel.newness if turn.vessel else ""
        self._shared = [*turn.features, *self._setting()]
        self._again = [line for line in members(turn.lines) if any(s.best >> line & 1 for s in turn.said)]

    def options(self, state: State) -> list[Option]:
        """In the order in which they are taken, so that each set of them comes about in one way."""
        named = [heap for heap in state.heaps if self._role_of(heap)]
        more = [line for line in self._again if state.used >> line & 1]
        return [*named, *more, *(heap for heap in state.heaps if heap not in named)]

    def choice(self, state: State, move: Move) -> Choice | None:
        """None if there is nothing more that it could take."""
        gathered, options = move.gathered, list[Option]()
        for option in self.options(state):
            if option in move.taken if isinstance(option, Heap) else move.fresh >> option & 1:
                options.clear()
            elif isinstance(option, Heap) or not gathered >> option & 1:
                options.append(option)
        if not options:
            return None
        open_said = [said for said in self._turn.said if not self._is_explained(said, move, gathered)]
        need = self._need(move, open_said)
        rows = [
            [*self._of_heap(option), *self._in_context(option, state, move, open_said, need)]
            if isinstance(option, Heap)
            else list(self._more_of(option, state, move, open_said))
            for option in options
        ]
        return Choice(Decision([*self._shared, f"need={need}", *self._so_far(state, move, open_said)], rows), options)

    def _need(self, move: Move, open_said: list[Said]) -> str:
        """What the turn still lacks, in one word."""
        event, gathered = self._turn.action.event, move.gathered
        if any(said.takes_part and (said.is_made or said.best or said.mention.is_collective) for said in open_said):
            return "named"
        if not any(said.role == Role.OBJECT for said in self._turn.said) and not self._is_added_with_particle():
            has_other = any(not self._role_of(heap) for heap in move.taken)
            return "none" if has_other else "object" if gathered else "all"
        sources = len(move.taken) + bool(move.fresh)
        has_target = any(not self._role_of(heap) or self._role_of(heap) != Role.OBJECT for heap in move.taken)
        has_target |= any(
            said.role in (Role.DESTINATION, Role.LOCATION) and said.best & move.fresh for said in self._turn.said
        )
        if has_target and sources > 1:
            return "none"
        return f"target {event.kind}"

    def _is_added_with_particle(self) -> bool:
        return self._turn.action.event.particle in ("in", "on") and bool(self._turn.said)

    def _setting(self) -> Iterator[str]:
        turn, turns = self._turn, self._turns
        event = turn.action.event
        yield f"to end={bucket(len(turns) - turn.number)}"
        if turn.number:
            last = turns[turn.number - 1].action.event
            yield f"last={last.kind} {last.sentence == event.sentence} {last.step == event.step}"
        if turn.number + 1 < len(turns):
            following = turns[turn.number + 1]
            has_object = any(said.role == Role.OBJECT for said in following.said)
            yield f"next={following.action.event.kind} {has_object}"
        if vessel := turn.vessel:
            yield f"vessel sort={vessel.sort} {vessel is turn.action.vessel}"
        yield f"newness={self._newness}"
        is_first_in_sentence = not turn.number or turns[turn.number - 1].action.event.sentence != event.sentence
        if is_first_in_sentence:
            yield f"opens={''.join(turn.action.before[-1:])}"
            if not lexicon().verb_lists["side_lines"].isdisjoint((*turn.action.before, *turn.action.after[-1:])):
                yield from ["side line"] * 2

    @staticmethod
    def _is_explained(said: Said, move: Move, gathered: Lines) -> bool:
        if not said.is_made:
            return bool(said.best & gathered)
        is_fresh = bool(said.lines & move.fresh)
        return is_fresh or any(said.mention.head in heap.names or said.lines & heap.lines for heap in move.taken)

    def _so_far(self, state: State, move: Move, open_said: list[Said]) -> Iterator[str]:
        kind, count = self._turn.action.event.kind, len(move.taken)
        yield f"so far={kind} {min(move.fresh.bit_count(), 2)} {min(count, 2)}"
        yield f"taken={bucket(count)} fresh={bucket(move.fresh.bit_count())}"
        yield f"in play={bucket(sum(heap.status not in (LEFT, REST) for heap in state.heaps))}"
        yield from (f"fresh={sort}" for sort in self._sorts(move.fresh))
        for heap in move.taken[-2:]:
            yield f"took={self._nature(heap)} {heap.status} {self._role_of(heap)}"
        yield from {f"fresh as={said.role}": 0 for said in self._turn.said if said.best & move.fresh}
        for said in open_said:
            yield f"open={said.standing} {said.is_made} {said.mention.is_collective}"
            if said.is_made or said.mention.is_collective:
                yield f"open head={said.mention.head} {said.cue}"

    def _sorts_in(self, lines: Lines) -> list[str]:
        return sorted({self._script.sorts[line] for line in members(lines)})

    def _nature(self, heap: Heap) -> str:
        mains = (heap.lines & ~self._script.minor).bit_count()
        return f"{min(mains, 2)} {heap.is_heated}"

    def _role_in_turn(self, heap: Heap) -> str:
        """Salt that is named again is seldom the soup that has the first."""
        for said, _ in self._references(heap):
            mains = heap.lines & ~self._script.minor or heap.lines
            is_meant = said.mention.head in heap.names if said.is_made else said.best & mains
            if said.cue in ("rest", "more") and heap.status not in (LEFT, REST) and heap.lines.bit_count() > 1:
                continue
            if said.takes_part and (is_meant or (said.is_made and said.lines & heap.lines)):
                return said.role
        return ""

    def _references_to(self, heap: Heap) -> list[tuple[Said, str]]:
        """The turn's mentions that may mean the heap, each with why."""
        references = []
        for said in self._turn.said:
            if said.is_made and said.mention.head in heap.names:
                references.append((said, f"name {bool(said.lines & heap.lines)}"))
            elif shared := said.best & heap.lines or said.lines & heap.lines:
                how = said.fits[next(members(shared))].how
                is_only_main = not heap.lines & ~self._script.minor & ~said.lines
                is_minor = not shared & ~self._script.minor
                references.append((said, f"{how} {bool(said.best & shared)} {is_only_main} {is_minor} {said.is_made}"))
        return references

    def _heap_features(self, heap: Heap) -> list[str]:
        turn, last = self._turn, self._turns[heap.turn].action.event
        event = turn.action.event
        return [
            f"h distance={bucket(turn.number - heap.turn)}",
            f"h near={last.sentence == event.sentence} {bucket(event.step - last.step)}",
            f"h verb={last.sense}",
            f"h kind={last.kind} {heap.status}",
            f"h nature={self._nature(heap)} {heap.status}",
            f"h size={bucket(heap.lines.bit_count())}",
            f"h vessel={lexicon().habitat_sorts.get(heap.vessel, bool(heap.vessel))}",
            *(f"h has={sort}" for sort in self._sorts(heap.lines)[:6]),
            *self._by_vessel(heap),
            *self._by_future(heap),
        ]

    def _by_vessel(self, heap: Heap) -> Iterator[str]:
        sorts = lexicon().habitat_sorts
        for place in dict.fromkeys((*self._turn.action.places, self._turn.vessel)):
            if place and not place.is_appliance:
                tie = "same" if place.noun == heap.vessel else "alike" if sorts.get(heap.vessel) == place.sort else "no"
                role = place.role if place in self._turn.action.places else "readied"
                yield f"h place={tie} {role} {bool(self._role_of(heap))}"
                yield f"h place={tie if heap.vessel else ''} {place.newness} {bool(self._role_of(heap))}"

    def _next_mention(self, heap: Heap) -> tuple[Turn, Said] | None:
        mains = heap.lines & ~self._script.minor or heap.lines
        for turn, said in self._later:
            if said.best & mains or (said.is_made and said.mention.head in heap.names):
                return turn, said
        return None

    def _by_future(self, heap: Heap) -> list[str]:
        """What is added to something later has not been used up yet."""
        if (later := self._named_later(heap)) is None:
            return ["h not named again"]
        turn, said = later
        distance = min(turn.number - self._turn.number, 3)
        return [f"h later={turn.action.event.kind} {said.role}", f"h later cue={said.cue} {distance}"]

    def _in_context(self, heap: Heap, state: State, move: Move, open_said: list[Said], need: str) -> Iterator[str]:
        earlier = state.heaps[: state.heaps.index(heap)]
        passed = [other for other in earlier if other not in move.taken and other.status not in (LEFT, REST)]
        references = self._references(heap)
        yield f"h rank={bucket(len(passed))} {bool(references)} {bool(move.taken)}"
        yield f"h last of its like={not any(other.is_heated == heap.is_heated for other in passed)} {heap.is_heated}"
        yield f"h passed only cut={all(self._is_only_cut(other) for other in passed)} {self._is_only_cut(heap)}"
        for said, why in references[:3]:
            is_open = said in open_said
            has_rival = any(said.best & other.lines for other in state.heaps if other is not heap)
            yield f"h said={why} {is_open}"
            yield f"h said as={said.standing} {is_open}"
            yield f"h said cue={said.cue} {heap.status} {has_rival}"
        if role := self._role_of(heap):
            yield f"h named={role} {heap.status}"
            yield from [f"h is named={self._naming(heap, state, open_said)}"] * 3
        else:
            lack = need.partition(" ")[0]
            how = "cut" if self._is_only_cut(heap) else heap.status or ("hot" if heap.is_heated else "cold")
            yield f"h unsaid={self._turn.action.event.kind} {bool(move.taken)} {bool(move.fresh)}"
            yield f"h need={need} {min(len(passed), 2)}"
            yield f"h need={need} {how}"
            yield from [f"h fits={lack} {self._whereabouts(heap)}"] * 3
            yield f"h fits next={lack} {self._whereabouts(heap)} {bool(passed)} {self._is_added_later(heap)}"
            yield f"h need vessel={lack} {self._newness}"
        for said in open_said:
            if said.is_made and said.mention.head not in heap.names:
                is_another = any(said.mention.head in other.names for other in state.heaps)
                yield f"h could be={said.mention.head} {self._nature(heap)}"
                yield f"h another is={is_another}"
        for said in self._turn.said:
            if said.mention.clause in ("while", "as") and (said.best & heap.lines or said.mention.head in heap.names):
                yield "h goes on meanwhile"
        if move.taken:
            yield f"h beside={heap.turn == move.taken[-1].turn} {move.taken[-1].is_heated} {heap.is_heated}"
            yield f"h adds={bool(heap.lines & ~move.gathered)}"
        if fresh := move.fresh & self._script.listed:
            yield f"h listed next={bool(fresh & heap.lines << 1)} {bool(fresh & heap.lines >> 1)}"

    def _naming(self, heap: Heap, state: State, open_said: list[Said]) -> str:
        """How well the mentions that are still open single it out."""
        references = [said for said, _ in self._references(heap) if said.takes_part and said in open_said]
        if not references:
            return "no longer"
        said = references[0]
        mains = heap.lines & ~self._script.minor
        is_all_of_it = not mains & ~self._turn.lines
        is_first = heap is next(other for other in state.heaps if any(s is said for s, _ in self._references(other)))
        return f"{said.is_made} {is_all_of_it} {is_first} {said.cue in ('rest', 'more')}"

    def _whereabouts(self, heap: Heap) -> str:
        """Whether it is where the turn happens, as far as the words tell."""
        vessel = self._turn.vessel
        if heap.status in (LEFT, REST):
            return heap.status
        if vessel is None:
            return "lying" if self._is_only_cut(heap) and not heap.vessel else heap.status or "at hand"
        if vessel.mention.determiner in ("a", "another"):
            return "elsewhere"
        if vessel.noun == heap.vessel:
            return "there"
        is_alike = lexicon().habitat_sorts.get(heap.vessel) == vessel.sort
        is_unknown = not heap.vessel and not self._is_only_cut(heap)
        return "perhaps there" if (is_alike or is_unknown) and "named" not in vessel.newness else "elsewhere"

    def _is_added_later(self, heap: Heap) -> bool:
        if (later := self._named_later(heap)) is None:
            return False
        turn, said = later
        return turn.action.event.kind in ("add", "move") and said.role == Role.OBJECT

    def _is_only_cut(self, heap: Heap) -> bool:
        return heap.lines.bit_count() == 1 and not heap.is_heated

    def _more_of(self, line: int, state: State, move: Move, open_said: list[Said]) -> Iterator[str]:
        said = next(said for said in self._turn.said if said.best >> line & 1)
        holder = next((heap for heap in state.heaps if heap.lines >> line & 1), None)
        yield "more"
        yield f"m sort={self._script.sorts[line]}"
        yield f"m said={said.fits[line].how} {said in open_said} {said.is_made}"
        yield f"m as={said.standing}"
        yield f"m cue={said.cue}"
        yield f"m held={holder and (min(holder.lines.bit_count(), 3), holder.status)}"
        yield f"m divided={'divided' in self._script.ingredients[line].remarks} {bool(move.taken)}"
