"""Fitting a network to examples. Only this needs SciPy, which is slow to import."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, repeat
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.learning.network import NOTHING, Example, Floats, Network

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_BATCH = 32
_EXAMPLES_PER_SIGHTING = 3_000  # the more data, the more often a feature must occur to be kept


class Regime(NamedTuple):
    epochs: int = 6
    least_steps: int = 1_800
    rate: float = 0.003
    feature_dropout: float = 0.25
    unit_dropout: float = 0.4
    least_sightings: int = 1
    width: int = 48


_FURTHER = Regime(epochs=8, rate=0.001, least_steps=0)


class _Batch(NamedTuple):
    shared: "csr_array"  # decisions by features
    options: "csr_array"  # options by features
    owner: NDArray[np.intp]  # each option's decision
    right_labels: Floats
    right_options: Floats


def fit_network(examples: Sequence[Example], regime: Regime | None = None) -> Network:
    """Seeded, so the same examples give the same network."""
    regime = regime or Regime()
    rows = (row for decision, _ in examples for row in (decision.features, *decision.options))
    least = max(regime.least_sightings, 1 + min(len(examples) // _EXAMPLES_PER_SIGHTING, 3))
    kept = sorted(name for name, count in Counter(chain.from_iterable(rows)).items() if count >= least)
    labels = tuple(sorted({NOTHING, *(a for _, right in examples for a in right if isinstance(a, str))}))
    features = {name: row for row, name in enumerate(kept, 1)}
    chance = np.random.default_rng(0)
    embedding = chance.normal(0, 0.02, (len(features) + 1, regime.width)).astype(np.float32)
    embedding[0] = 0
    output = chance.normal(0, 0.1, (regime.width, len(labels) + 1)).astype(np.float32)
    network = Network(features, labels, embedding, output)
    _train(network, [examples[n] for n in chance.permutation(len(examples))], regime, chance)
    return network


def fit_further(network: Network, examples: Sequence[Example]) -> Network:
    """A copy that has gone over a few more examples, gently enough to keep what it knew."""
    copy = replace(network, embedding=network.embedding.copy(), output=network.output.copy())
    known = [e for e in examples if any(isinstance(a, int) or a in network.labels for a in e.right)]
    if known:
        _train(copy, known, _FURTHER, np.random.default_rng(0))
    return copy


def _train(network: Network, examples: list[Example], regime: Regime, chance: np.random.Generator) -> None:
    """Adam with a falling rate, touching only the rows that a batch uses."""
    batches = [_batch(network, examples[start : start + _BATCH]) for start in range(0, len(examples), _BATCH)]
    epochs = max(regime.epochs, min(regime.least_steps // len(batches), 100))
    order = [int(n) for _ in range(epochs) for n in chance.permutation(len(batches))]
    moments = [np.zeros((2, *weights.shape), np.float32) for weights in (network.embedding, network.output)]
    for step, number in enumerate(order, 1):
        rate = regime.rate * (1 - step / (len(order) + 1))
        rows, *gradients = _gradients(network, batches[number], regime, chance)
        for weights, (mean, square), at, gradient in zip(
            (network.embedding, network.output), moments, (rows, np.arange(len(network.output))), gradients, strict=True
        ):
            mean[at] = first = 0.9 * mean[at] + 0.1 * gradient
            square[at] = second = 0.99 * square[at] + 0.01 * gradient**2
            weights[at] -= rate * first / (np.sqrt(second) + 1e-2)


def _batch(network: Network, examples: list[Example]) -> _Batch:
    decisions = [example.decision for example in examples]
    return _Batch(
        _matrix(network, [decision.features for decision in decisions]),
        _matrix(network, [option for decision in decisions for option in decision.options]),
        np.repeat(np.arange(len(decisions)), [len(decision.options) for decision in decisions]),
        np.array([[label in right for label in network.labels] for _, right in examples], np.float32),
        np.array([n in right for decision, right in examples for n in range(len(decision.options))], np.float32),
    )


def _matrix(network: Network, rows: list[list[str]]) -> "csr_array":
    from scipy.sparse import csr_array  # late, since whatever asks a question imports this module

    columns = np.fromiter(map(network.features.get, chain.from_iterable(rows), repeat(0)), np.int32)
    ends = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array(((columns > 0).astype(np.float32), columns, ends), (len(rows), len(network.embedding)))


def _gradients(
    network: Network, batch: _Batch, regime: Regime, chance: np.random.Generator
) -> tuple[NDArray[np.intp], Floats, Floats]:
    """Of minus the log of the right answers' summed probability. The first is the embedding's rows."""
    owner, for_labels, for_options = batch.owner, network.output[:, :-1], network.output[:, -1]
    of_shared, of_options = (_thinned(m, regime.feature_dropout, chance) for m in (batch.shared, batch.options))
    kept = chance.random((len(batch.right_labels), len(network.output))) > regime.unit_dropout
    scale = kept / np.float32(1 - regime.unit_dropout)
    sums = of_shared @ network.embedding
    shared = np.maximum(sums, 0) * scale
    options = np.maximum(sums[owner] + of_options @ network.embedding, 0) * scale[owner]
    labels, choices = _softmax(shared @ for_labels, options @ for_options, owner)
    wanted, wanted_options = (labels + 1e-12) * batch.right_labels, (choices + 1e-12) * batch.right_options
    total = wanted.sum(1) + np.bincount(owner, wanted_options, len(labels))
    labels, choices = labels - wanted / total[:, None], choices - wanted_options / total[owner]
    by_option = np.outer(choices, for_options) * (options > 0) * scale[owner]
    by_decision = labels @ for_labels.T * (shared > 0) * scale
    np.add.at(by_decision, owner, by_option)
    rows = np.union1d(of_shared.indices, of_options.indices)
    embedding = of_shared[:, rows].T @ by_decision + of_options[:, rows].T @ by_option
    return rows, embedding, np.column_stack([shared.T @ labels, options.T @ choices])


def _thinned(matrix: "csr_array", dropout: float, chance: np.random.Generator) -> "csr_array":
    kept = (chance.random(len(matrix.data)) > dropout) / np.float32(1 - dropout)
    return type(matrix)((matrix.data * kept, matrix.indices, matrix.indptr), matrix.shape)


def _softmax(labels: Floats, options: Floats, owner: NDArray[np.intp]) -> tuple[Floats, Floats]:
    top = labels.max(1)
    np.maximum.at(top, owner, options)
    labels, options = np.exp(labels - top[:, None]), np.exp(options - top[owner])
    total = (labels.sum(1) + np.bincount(owner, options, len(labels))).astype(np.float32)
    return labels / total[:, None], options / total[owner]
