"""A beam search over whole readings of a recipe, which also says how likely each turn's food is."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np

from workbench.learning.network import NOTHING, Odds
from workbench.recipes.following.acting import TAKEN_UP, Turn
from workbench.recipes.following.constraints import Constraints
from workbench.recipes.following.entering import Entries, entered_by
from workbench.recipes.following.heaps import LEFT, REST, Heap, Move, State, after
from workbench.recipes.following.leaving import LEAVES, leaving_decisions
from workbench.recipes.following.networks import Networks
from workbench.recipes.following.sense import COSTS, oddities
from workbench.recipes.following.script import Lines, Script, members
from workbench.recipes.following.taking import Taking, with_option

JOIN = [1.0]
DUE = [0.5]
WIDTH = 8
MARGIN = 5.0  # readings this far behind the best, in log probability, are given up
_LEAST = 1e-6
EXPECTATION_WEIGHT = 0.0
STRANDED_COST = 0.5


class Reading(NamedTuple):
    """One turn of the best reading."""

    before: State
    move: Move
    made: tuple[Heap, ...]
    likelihood: float  # of the move, by the networks alone
    posterior: float  # of its ingredients, over all the readings
    entered: float  # that those ingredients, and no others that might be here, have entered by now


@dataclass(eq=False)
class _Node:
    state: State
    best: float  # the log probability of the best way here
    total: float  # and of all the ways
    edges: list["_Edge"] = field(default_factory=list)  # into it, the best first
    onward: float = 0.0  # the share of all complete readings that come through it


class _Edge(NamedTuple):
    source: _Node
    move: Move
    made: tuple[Heap, ...]
    score: float


class _Draft(NamedTuple):
    node: _Node
    move: Move
    score: float

    @property
    def standing(self) -> float:
        return self.node.best + self.score


class Search:
    def __init__(
        self,
        script: Script,
        turns: Sequence[Turn],
        expected: Sequence[Odds],
        networks: Networks,
        constraints: Constraints,
        width: int,
    ) -> None:
        """`expected` says how many heaps each turn's words alone would have it take up."""
        self._script, self._turns, self._expected = script, turns, expected
        self._networks, self._constraints, self._width = networks, constraints, width
        entries = Entries(script, turns)
        self._entries = [entries.of(line) for line in range(len(script.ingredients))]
        self._entry_odds = networks["entering"].weigh([entry.decision for entry in self._entries])
        acting = [odds.of_something for odds in expected]
        self._entered: list[dict[int, float]] = [{} for _ in turns]
        for line, (entry, odds) in enumerate(zip(self._entries, self._entry_odds, strict=True)):
            for turn, chance in entered_by(entry, odds, acting).items():
                self._entered[turn][line] = chance

    def best_reading(self) -> list[Reading]:
        layers = [[_Node(State(), 0.0, 0.0)]]
        for turn in self._turns:
            drafts = self._pruned([draft for node in layers[-1] for draft in self._with_fresh(node, turn)])
            drafts = self._pruned(self._with_taken(drafts, turn))
            layers.append(self._merged(self._pruned(self._with_left(drafts, turn)), turn))
        endings = {node: self._ending(node.state) for node in layers[-1]}
        posteriors = _posteriors(layers, endings)
        node = max(layers[-1], key=lambda node: node.best + endings[node])
        edges = []
        while node.edges:
            edges.append(node.edges[0])
            node = node.edges[0].source
        readings = []
        entered = [0.0] * len(self._entries)
        for turn, (source, move, made, score), shares in zip(self._turns, reversed(edges), posteriors, strict=True):
            for line, chance in self._entered[turn.number].items():
                entered[line] = chance
            absent = self._script.listed & ~source.state.used & ~move.fresh
            agreement = math.prod(entered[line] for line in members(move.lines & self._script.listed))
            agreement *= math.prod(1 - entered[line] for line in members(absent))
            readings.append(Reading(source.state, move, made, math.exp(min(score, 0)), shares[move.lines], agreement))
        return readings

    def _pruned(self, drafts: list[_Draft], floor: float = -math.inf) -> list[_Draft]:
        drafts = sorted(drafts, key=lambda draft: -draft.standing)[: self._width]
        return [draft for draft in drafts if draft.standing >= max(drafts[0].standing, floor) - MARGIN]

    def _with_fresh(self, node: _Node, turn: Turn) -> Iterator[_Draft]:
        """An ingredient enters once it is more likely in than not, which is right for the most turns."""
        due = sum(1 << line for line, chance in self._entered[turn.number].items() if chance > DUE[0])
        wanted, barred = self._constraints.lines_at(turn, node.state)
        yield _Draft(node, Move(due & ~node.state.used & ~barred | wanted), 0.0)

    def _with_taken(self, drafts: list[_Draft], turn: Turn) -> list[_Draft]:
        taking, finished = Taking(self._script, self._turns, turn), []
        floor = -math.inf
        while drafts:
            choices = [taking.choice(draft.node.state, draft.move) for draft in drafts]
            weighed = iter(self._networks["taking"].weigh([choice.decision for choice in choices if choice]))
            longer = []
            for draft, choice in zip(drafts, choices, strict=True):
                node, move, score = draft
                if choice:
                    odds = next(weighed)
                    for number, option in enumerate(choice.options):
                        gain = _log(odds.of(number)) + self._constraints.of_option(turn, option)
                        longer.append(_Draft(node, with_option(move, option), score + gain))
                    score += _log(odds.of(NOTHING))
                finished.append(_Draft(node, move, score + self._of_whole(turn, node.state, move)))
                floor = max(floor, finished[-1].standing)
            drafts = self._pruned(longer, floor)
        return finished

    def _of_whole(self, turn: Turn, state: State, move: Move) -> float:
        """A reading that has run out of heaps makes its choices cheaply, so it pays here for what the words expect."""
        expected = self._expected[turn.number]
        share = expected.of(TAKEN_UP[min(len(move.taken), 2)]) / max(expected.of_something, _LEAST)
        odd = sum(COSTS[name] for name in oddities(self._script, turn, state, move))
        if len(move.taken) + bool(move.fresh) > 1 or move.fresh:
            odd -= JOIN[0] * _log(expected.of_something)
        return EXPECTATION_WEIGHT * _log(share) - odd + self._constraints.of_move(turn, state, move)

    def _with_left(self, drafts: list[_Draft], turn: Turn) -> list[_Draft]:
        decisions = [leaving_decisions(self._script, self._turns, turn, draft.move) for draft in drafts]
        weighed = iter(self._networks["leaving"].weigh([d for by_line in decisions for d in by_line.values()]))
        separated = []
        for (node, move, score), by_line in zip(drafts, decisions, strict=True):
            chances = {line: odds.of(LEAVES) for line, odds in zip(by_line, islice(weighed, len(by_line)), strict=True)}
            kept, dropped = self._constraints.kept_at(turn, move)
            chances = {line: chance for line, chance in chances.items() if not (kept | dropped) >> line & 1}
            for left, gain in _likely_sets(chances, self._width):
                left = 0 if left | dropped == move.gathered else left | dropped
                separated.append(_Draft(node, move._replace(left=left), score + gain))
        return separated

    @staticmethod
    def _merged(drafts: list[_Draft], turn: Turn) -> list[_Node]:
        """Readings that have come to the same state go on as one. The drafts come best first."""
        nodes: dict[object, _Node] = {}
        for source, move, score in drafts:
            state, made = after(source.state, turn, move)
            node = nodes.setdefault(state.identity, _Node(state, source.best + score, -math.inf))
            node.total = float(np.logaddexp(node.total, source.total + score))
            node.edges.append(_Edge(source, move, made, score))
        return list(nodes.values())

    def _ending(self, state: State) -> float:
        """All the food should end in the dish."""
        main = self._script.listed & ~self._script.minor or ~self._script.minor
        apart = sum(bool(heap.lines & main) and heap.status not in (LEFT, REST) for heap in state.heaps)
        return -STRANDED_COST * max(apart - 1, 0)


def _log(probability: float) -> float:
    return math.log(max(probability, _LEAST))


def _likely_sets(chances: dict[int, float], count: int) -> list[tuple[Lines, float]]:
    """The likeliest outcomes of independent choices, with their log probabilities."""
    lines = sum(1 << line for line, chance in chances.items() if chance > 0.5)
    sets = [(lines, sum(_log(max(chance, 1 - chance)) for chance in chances.values()))]
    for line, chance in chances.items():
        cost = abs(_log(chance) - _log(1 - chance))
        if cost < MARGIN:
            sets += [(lines ^ 1 << line, score - cost) for lines, score in sets]
            sets = sorted(sets, key=lambda outcome: -outcome[1])[:count]
    return sets


def _posteriors(layers: list[list[_Node]], endings: dict[_Node, float]) -> list[dict[Lines, float]]:
    """For each turn, the share of the complete readings in which its food is this or that."""
    top = max(node.total + ending for node, ending in endings.items())
    weights = {node: math.exp(node.total + ending - top) for node, ending in endings.items()}
    for node, weight in weights.items():
        node.onward = weight / sum(weights.values())
    posteriors = []
    for layer in reversed(layers[1:]):
        shares: dict[Lines, float] = defaultdict(float)
        for node in layer:
            for edge in node.edges:
                share = node.onward * math.exp(edge.source.total + edge.score - node.total)
                edge.source.onward += share
                shares[edge.move.lines] += share
        posteriors.append(shares)
    return posteriors[::-1]
