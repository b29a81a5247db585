"""A beam search over whole readings of a recipe, which also says how likely each turn's food is."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice
from typing import NamedTuple

from workbench.learning.network import NOTHING
from workbench.recipes.following import constraints, sense
from workbench.recipes.following.acting import Turn
from workbench.recipes.following.constraints import Limits
from workbench.recipes.following.heaps import Heap, Move, State, after
from workbench.recipes.following.leaving import LEAVES, leaving_decisions, left_by_name
from workbench.recipes.following.networks import Networks
from workbench.recipes.following.script import Lines, Script, members
from workbench.recipes.following.taking import Taking, with_option

_WIDTH = 3
_MARGIN = 3.5  # readings this far behind the best, in log probability, are given up
_LEAST = 1e-6


class Reading(NamedTuple):
    """One turn of the best reading."""

    move: Move
    made: tuple[Heap, ...]
    after: State
    score: float = 0.0  # the log probability of the move, less its costs
    posterior: float = 1.0  # of its ingredients, over all the readings


@dataclass(eq=False)
class _Node:
    state: State
    best: float  # the score of the best way here
    ways: float = 0.0  # the summed probability of all the ways, as a multiple of the best one's
    edges: list["_Edge"] = field(default_factory=list)  # into it, the best first
    onward: float = 0.0  # the share of all complete readings that come through it


class _Edge(NamedTuple):
    source: _Node
    move: Move
    made: tuple[Heap, ...]
    score: float
    ways: float


class _Draft(NamedTuple):
    node: _Node
    move: Move
    score: float

    @property
    def standing(self) -> float:
        return self.node.best + self.score


class Search:
    def __init__(self, script: Script, turns: Sequence[Turn], networks: Networks) -> None:
        self._script, self._turns, self._networks = script, turns, networks

    def best_reading(self, due: Sequence[Lines], limits: Sequence[Limits]) -> list[Reading]:
        """`due` are the ingredients that enter at each turn, unless they have already."""
        layers = [[_Node(State(), 0.0, 1.0)]]
        entries = constraints.entering(self._turns, due, limits)
        for turn, entering, limit in zip(self._turns, entries, limits, strict=True):
            drafts = [_Draft(node, Move(entering & ~node.state.used), 0.0) for node in layers[-1]]
            drafts = _pruned(self._with_taken(drafts, turn, limit))
            layers.append(_merged(_pruned(self._with_left(drafts, turn, limit)), turn))
        finals = {node: node.best - sense.cost_of_ending(self._script, node.state) for node in layers[-1]}
        node, readings = max(finals, key=finals.__getitem__), []
        for shares in _posteriors(layers, finals):
            edge = node.edges[0]
            readings.append(Reading(edge.move, edge.made, node.state, edge.score, shares[edge.move.lines]))
            node = edge.source
        return readings[::-1]

    def _with_taken(self, drafts: list[_Draft], turn: Turn, limits: Limits) -> list[_Draft]:
        script, taking = self._script, Taking(self._script, self._turns, turn)
        finished: list[_Draft] = []
        while drafts:
            choices = [taking.choice(draft.node.state, draft.move) for draft in drafts]
            weighed = iter(self._networks["taking"].weigh([choice.decision for choice in choices if choice]))
            longer = []
            for (node, move, score), choice in zip(drafts, choices, strict=True):
                if choice:
                    odds = next(weighed)
                    costs = constraints.costs_of_passing(script, limits, node.state, move, choice.options)
                    passed = list(accumulate(costs, initial=0.0))
                    for number, option in enumerate(choice.options):
                        cost = passed[number] + constraints.cost_of_taking(script, limits, turn, option)
                        longer.append(_Draft(node, with_option(move, option), score + _log(odds.of(number)) - cost))
                    score += _log(odds.of(NOTHING)) - passed[-1]
                finished.append(_Draft(node, move, score - sense.cost_of_move(script, turn, node.state, move)))
            drafts = _pruned(longer, max(draft.standing for draft in finished))
        return finished

    def _with_left(self, drafts: list[_Draft], turn: Turn, limits: Limits) -> list[_Draft]:
        decisions = [leaving_decisions(self._script, self._turns, turn, draft.move) for draft in drafts]
        weighed = iter(self._networks["leaving"].weigh([d for by_line in decisions for d in by_line.values()]))
        separated = []
        for (node, move, score), by_line in zip(drafts, decisions, strict=True):
            chances = {line: odds.of(LEAVES) for line, odds in zip(by_line, islice(weighed, len(by_line)), strict=True)}
            chances |= dict.fromkeys(members(left_by_name(self._script, turn, move)), 1.0)
            for left, gain in _likely_sets(chances, _WIDTH):
                parted = move._replace(left=0 if left == move.gathered else left)
                separated.append(_Draft(node, constraints.obeying(limits, parted), score + gain))
        return separated


def _pruned(drafts: list[_Draft], best: float = -math.inf) -> list[_Draft]:
    drafts = sorted(drafts, key=lambda draft: -draft.standing)[:_WIDTH]
    return [draft for draft in drafts if draft.standing >= max(drafts[0].standing, best) - _MARGIN]


def _log(probability: float) -> float:
    return math.log(max(probability, _LEAST))


def _likely_sets(chances: dict[int, float], count: int) -> list[tuple[Lines, float]]:
    """The likeliest outcomes of independent choices, with their log probabilities."""
    likeliest = sum(1 << line for line, chance in chances.items() if chance > 0.5)
    outcomes = [(likeliest, sum(_log(max(chance, 1 - chance)) for chance in chances.values()))]
    for line, chance in chances.items():
        if (cost := abs(_log(chance) - _log(1 - chance))) < _MARGIN:
            outcomes += [(lines ^ 1 << line, score - cost) for lines, score in outcomes]
            outcomes = sorted(outcomes, key=lambda outcome: -outcome[1])[:count]
    return outcomes


def _merged(drafts: list[_Draft], turn: Turn) -> list[_Node]:
    """Readings that have come to the same state go on as one. The drafts come best first."""
    nodes: dict[object, _Node] = {}
    for draft in drafts:
        state, made = after(draft.node.state, turn, draft.move)
        node = nodes.setdefault(state.identity, _Node(state, draft.standing))
        ways = draft.node.ways * math.exp(draft.standing - node.best)
        node.ways += ways
        node.edges.append(_Edge(draft.node, draft.move, made, draft.score, ways))
    return list(nodes.values())


def _posteriors(layers: list[list[_Node]], finals: dict[_Node, float]) -> list[dict[Lines, float]]:
    """From the last turn to the first: the share of the complete readings in which its food is this or that."""
    top = max(finals.values())
    weights = {node: node.ways * math.exp(final - top) for node, final in finals.items()}
    for node, weight in weights.items():
        node.onward = weight / sum(weights.values())
    posteriors = []
    for layer in reversed(layers[1:]):
        shares: dict[Lines, float] = defaultdict(float)
        for node in layer:
            for edge in node.edges:
                share = node.onward * edge.ways / node.ways
                edge.source.onward += share
                shares[edge.move.lines] += share
        posteriors.append(shares)
    return posteriors
