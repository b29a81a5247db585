"""What happens to each food, from its entry to the dish."""

from collections import defaultdict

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
        self.unspoken: Lines = 0  # went in where the text says nothing of them
        self._lineages: dict[int, int] = defaultdict(int)
        used = 0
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
            if not any(said.mention.is_collective for said in turn.said):
                self.unspoken |= move.fresh & ~used & ~turn.lines
            used |= move.fresh

    def leads_to(self, earlier: int, later: int) -> bool:
        """Whether the food of the later event has come through the earlier one."""
        return bool(self._lineages[later] >> earlier & 1)

    def lineage(self, event: int) -> list[Moment]:
        """Every event that its food has come through, and itself."""
        return [self._moments[index] for index in members(self._lineages[event])]

    def entries(self, line: int) -> list[Moment]:
        return [moment for moment in self.of_line[line] if self.fresh[moment.event.index] >> line & 1]
