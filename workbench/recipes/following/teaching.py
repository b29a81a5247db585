"""From labels of what is in each food, to the moves that would make it so, and to examples for the networks."""

from collections import defaultdict
from typing import NamedTuple

from workbench.corpus.states import EventState
from workbench.language.en.lexicon import has_trait
from workbench.learning.network import NOTHING, Answer, Example, Network
from workbench.recipes.following.acting import TAKEN_UP, Turn, acting_decisions, turns_of
from workbench.recipes.following.entering import Entries
from workbench.recipes.following.heaps import LEFT, REST, Heap, Move, State, after
from workbench.recipes.following.leaving import LEAVES, leaving_decisions, may_leave
from workbench.recipes.following.script import Action, Lines, Script, members
from workbench.recipes.following.search import Reading
from workbench.recipes.following.taking import Taking, with_option
from workbench.recipes.reading.model import Mood


class _Truth(NamedTuple):
    needed: Lines
    allowed: Lines  # those, what may be counted either way, and the foods that the list lacks
    places: tuple[str, ...]


class Lessons:
    """The labels say which ingredients are in a food, but not which earlier food brought them. That is worked out."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self._unlisted = (1 << len(script.ingredients)) - 1 & ~script.listed
        self._labels = script.document.state_at
        self.turns = turns_of(script, [self._acts(action) for action in script.actions])
        self.labels = [self._label(turn.action) for turn in self.turns]
        self._truths = [self._truth(label) for label in self.labels]
        self.examples: dict[str, list[Example]] = defaultdict(list)
        self._entry_answers: dict[int, list[Answer]] = {}
        self.readings: list[Reading] = []
        self._follow(self._teach_entering())
        self._teach_acting()

    def second_thoughts(self, entering: Network) -> list[Example]:
        chooser = Entries(self.script, self.turns)
        entries = chooser.all()
        again = chooser.second_thoughts(entries, entering.weigh([entry.decision for entry in entries]))
        return [Example(again[line], right) for line, right in self._entry_answers.items() if line in again]

    def _label(self, action: Action) -> EventState | None:
        return self._labels.get(action.event.verb_start) or self._labels.get(action.event.span[0])

    def _acts(self, action: Action) -> bool:
        """An action on nothing that is listed has no label, but it still fills a pot."""
        event = action.event
        is_on_unlisted = any(said.takes_part and said.best & self._unlisted for said in action.said)
        fills = event.mood is Mood.DONE and event.kind in ("cook", "add", "move", "dress", "mix", "prepare")
        return self._label(action) is not None or (
            is_on_unlisted and fills and not has_trait(event.sense, "ready_a_vessel")
        )

    def _truth(self, label: EventState | None) -> _Truth:
        if label is None:
            return _Truth(0, self._unlisted, ())
        needed, maybe = (sum(1 << number - 1 for number in numbers) for numbers in (label.made_of, label.maybe))
        return _Truth(needed & ~maybe, needed | maybe | self._unlisted, label.place)

    def _teach_entering(self) -> list[Lines]:
        """Returns the ingredients that enter at each turn."""
        entries, fresh = Entries(self.script, self.turns), [0] * len(self.turns)
        for line in range(len(self.script.ingredients)):
            entry, turns = entries.of(line), self._entry_turns(line)
            right: list[Answer] = [entry.turns.index(turn) for turn in turns if turn in entry.turns]
            if turns and (self._truths[turns[0]].needed >> line & 1 or self.turns[turns[0]].lines >> line & 1):
                fresh[turns[0]] |= 1 << line
            is_needed = any(truth.needed >> line & 1 for truth in self._truths)
            is_named = any(said.best >> line & 1 for turn in turns[:1] for said in self.turns[turn].said)
            if right := right + ([] if is_needed or is_named else [NOTHING]):
                self.examples["entering"].append(Example(entry.decision, right))
                self._entry_answers[line] = right
        return fresh

    def _entry_turns(self, line: int) -> list[int]:
        """Those that would be right, the best first."""
        bit = 1 << line
        possible = []
        for turn, truth in zip(self.turns, self._truths, strict=True):
            is_named = any(s.best & bit and (s.takes_part or not bit & self._unlisted) for s in turn.said)
            if truth.allowed & bit and (is_named or (truth.needed & bit) or not bit & self._unlisted):
                possible.append((not is_named and not truth.needed & bit, turn.number))
            if truth.needed & bit or (possible and not possible[-1][0]):
                break
        return [number for _, number in sorted(possible)]

    def _follow(self, entering: list[Lines]) -> None:
        state = State()
        for turn, truth, fresh in zip(self.turns, self._truths, entering, strict=True):
            move, is_reachable = self._move(state, turn, truth, fresh)
            if is_reachable and (move.taken or truth.needed or turn.vessel):
                self._teach_taking(state, turn, move, fresh)
                for line, decision in leaving_decisions(self.script, self.turns, turn, move).items():
                    if (truth.needed | move.left) >> line & 1:
                        self.examples["leaving"].append(
                            Example(decision, [LEAVES if move.left >> line & 1 else NOTHING])
                        )
            state, made = after(state, turn, move)
            self.readings.append(Reading(move, made, state))

    def _move(self, state: State, turn: Turn, truth: _Truth, fresh: Lines) -> tuple[Move, bool]:
        """The second is whether the search could have made the move."""
        taken: list[Heap] = []
        missing = truth.needed & ~fresh
        candidates = [heap for heap in state.heaps if self._could_be_taken(heap, turn, truth)]
        while useful := [heap for heap in candidates if heap.lines & missing]:
            taken.append(max(useful, key=lambda heap: self._preference(heap, truth, missing)))
            missing &= ~taken[-1].lines
        for heap in state.heaps:
            gathered = Move(fresh, tuple(taken)).gathered
            if (
                heap not in taken
                and not heap.lines & ~truth.allowed
                and self._joins(heap, state, turn, truth, gathered)
            ):
                taken.append(heap)
        move = Move(fresh | missing, tuple(heap for heap in state.heaps if heap in taken))
        left = move.gathered & ~truth.allowed
        if turn.action.event.kind == "drain":
            left |= may_leave(turn, move) & self.script.of_kind("water") & ~truth.needed
        is_named = all(any(said.best >> line & 1 for said in turn.said) for line in members(missing))
        return move._replace(left=0 if left == move.gathered else left), is_named

    def _could_be_taken(self, heap: Heap, turn: Turn, truth: _Truth) -> bool:
        """A heap with too much in it is divided, unless the rest turns up later with all that it had."""
        extra, wanted = heap.lines & ~truth.allowed, heap.lines & truth.needed
        if not extra:
            return True
        if not may_leave(turn, Move(0, (heap,))):
            return False
        if turn.action.event.kind in ("drain", "remove", "discard"):
            return True
        later = next((other for other in self._truths[turn.number + 1 :] if other.needed & extra), None)
        is_more_of_it = wanted.bit_count() == 1 and (
            bool(wanted & self.script.minor) or turn.action.event.kind == "add"
        )
        return not is_more_of_it or (later is not None and not later.allowed & wanted)

    @staticmethod
    def _preference(heap: Heap, truth: _Truth, missing: Lines) -> tuple[object, ...]:
        is_whole = not heap.lines & ~truth.allowed
        return (heap.lines & missing).bit_count(), is_whole, heap.status not in (LEFT, REST), heap.turn

    def _joins(self, heap: Heap, state: State, turn: Turn, truth: _Truth, gathered: Lines) -> bool:
        """Of a heap that brings nothing needed: hot oil, boiling water, or more of what is there."""
        event = turn.action.event
        if heap.status in (LEFT, REST):
            return (
                bool(heap.lines & ~gathered & self.script.listed) and heap is state.heaps[min(1, len(state.heaps) - 1)]
            )
        if any(said.takes_part and said.best & heap.lines & ~gathered for said in turn.said):
            return True
        if heap.lines & self.script.listed:
            return (
                bool(heap.lines & ~gathered & self.script.listed) or heap is state.heaps[0] or self._is_last(heap, turn)
            )
        is_its_vessel = heap.vessel in truth.places if truth.places and heap.vessel else heap is state.heaps[0]
        is_new_vessel = turn.vessel is not None and turn.vessel.mention.determiner in ("a", "another")
        return is_its_vessel and not is_new_vessel and (event.kind in ("add", "cook", "move") or not gathered)

    def _is_last(self, heap: Heap, turn: Turn) -> bool:
        """Whether no later label shows it on its own."""
        here = self._truths[turn.number].needed
        return not any(t.needed & heap.lines and here & ~t.allowed for t in self._truths[turn.number + 1 :])

    def _teach_taking(self, state: State, turn: Turn, move: Move, fresh: Lines) -> None:
        taking, so_far = Taking(self.script, self.turns, turn), Move(fresh)
        wanted = [o for o in taking.options(state) if o in (*move.taken, *members(move.fresh & ~fresh))]
        for option in (*wanted, None):
            if (choice := taking.choice(state, so_far)) and (option is None or option in choice.options):
                right = NOTHING if option is None else choice.options.index(option)
                self.examples["taking"].append(Example(choice.decision, [right]))
            so_far = so_far if option is None else with_option(so_far, option)

    def _teach_acting(self) -> None:
        counts = {turn.action: len(r.move.taken) for turn, r in zip(self.turns, self.readings, strict=True)}
        for action, decision in zip(self.script.actions, acting_decisions(self.script), strict=True):
            if action in counts:
                self.examples["acting"].append(Example(decision, [TAKEN_UP[min(counts[action], 2)]]))
            elif action.event.kind != "serve":  # a bare "Serve." has no label, though it is done
                self.examples["acting"].append(Example(decision, [NOTHING]))
