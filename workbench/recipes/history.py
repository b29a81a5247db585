"""What happens to each food, from its entry to the dish."""

from collections import defaultdict

from workbench.language.en.lexicon import lexicon
from workbench.recipes.following.acting import Turn
from workbench.recipes.following.heaps import LEFT, Move, State
from workbench.recipes.following.script import Lines, members
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.kitchen.simulation import Kitchen


class History:
    """Events go by their index, and ingredients by their line."""

    def __init__(self, kitchen: Kitchen) -> None:
        self._moments = kitchen.moments
        self.fresh: dict[int, Lines] = defaultdict(int)  # what each event takes straight from the list
        self.sources: dict[int, list[Moment]] = defaultdict(list)  # the events whose food each takes up
        self.sequels: dict[int, list[Moment]] = defaultdict(list)  # and those that take up its own
        self.of_line: dict[int, list[Moment]] = defaultdict(list)
        self._lineages: dict[int, int] = defaultdict(int)
        self._open = 0  # as bits, the events at which the text leaves open what food is meant
        self._stated: list[int] = []  # the events of which a person has said just what the food holds
        state = State()
        for turn, reading in zip(kitchen.course.turns, kitchen.course.readings, strict=True):
            index, move = turn.action.event.index, reading.move
            self.fresh[index] = move.fresh
            for source in dict.fromkeys(heap.last_event for heap in move.taken):
                self.sources[index].append(self._moments[source])
                self.sequels[source].append(self._moments[index])
            for heap in reading.made:
                self._lineages[index] |= heap.events
            for line in members(move.lines):
                self.of_line[line].append(self._moments[index])
            if _is_open(turn, move, state, kitchen.script.minor):
                self._open |= 1 << index
            if turn.action.event.holds and kitchen.course.limits[turn.number].settle(kitchen.script):
                self._stated.append(index)
            state = reading.after

    def is_settled(self, event: int) -> bool:
        """Whether the text says, at each step up to this one, what went into its food; or a person has since."""
        left_open = self._lineages[event] & self._open
        for stated in self._stated:
            if self.leads_to(stated, event):
                left_open &= ~self._lineages[stated]
        return not left_open

    def leads_to(self, earlier: int, later: int) -> bool:
        """Whether the food of the later event has come through the earlier one."""
        return bool(self._lineages[later] >> earlier & 1)

    def lineage(self, event: int) -> list[Moment]:
        """Every event that its food has come through, and itself."""
        return [self._moments[index] for index in members(self._lineages[event])]

    def brings_only(self, event: int, count: int) -> bool:
        """Whether the event takes just so many ingredients from the list."""
        return self.fresh[event].bit_count() == count

    def joins(self, event: int) -> bool:
        """Whether it brings in an ingredient, or brings foods together."""
        return bool(self.fresh[event]) or len(self.sources[event]) > 1

    def entries(self, line: int) -> list[Moment]:
        return [moment for moment in self.of_line.get(line, ()) if self.fresh[moment.event.index] >> line & 1]


def _is_open(turn: Turn, move: Move, state: State, minor: Lines) -> bool:
    """A step settles its food by naming it, or by going on with that of the step before."""
    taking_part = [said for said in turn.said if said.takes_part or said.role == "verb"]
    named = 0
    for said in taking_part:
        named |= said.lines
        if not said.is_made and not said.mention.is_collective and not said.lines & move.gathered:
            return True  # it names a food that the reading has no part for
    speaks_of_several = any(said.mention.is_collective for said in turn.said)
    takes_the_unnamed = move.fresh & ~named and not speaks_of_several
    if takes_the_unnamed or move.left & ~minor:
        return True
    action = turn.action
    starts_afresh = not lexicon().verb_lists["side_lines"].isdisjoint(action.before) or (
        turn.vessel is not None and turn.vessel.mention.determiner in ("a", "another") and action.event.kind != "move"
    )
    names = {said.mention.head for said in taking_part if said.is_made}
    unnamed = [heap for heap in move.taken if not heap.lines & named & ~minor and names.isdisjoint(heap.names)]
    given = sum({1 << said.named_at for said in taking_part if said.named_at is not None})
    unnamed = [heap for heap in unnamed if not heap.events & given]
    in_play = [heap for heap in state.heaps if heap.status != LEFT]
    is_next = all(heap.turn == turn.number - 1 for heap in unnamed[: len(unnamed) - bool(names)])
    is_the_only_food = len(in_play) == len(move.taken) == 1
    return bool(unnamed) and ((starts_afresh and not names) or not (is_next or is_the_only_food))
