"""The one learner behind every layer but the tagger: a small network that weighs the answers to a decision.

A decision is a set of features, and perhaps some options with features of their own: the things in play.
Its answers are the network's fixed labels and those options, under one softmax.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.floating[Any]]
Answer = str | int  # a label, or an option's position
NOTHING = ""

_WIDTH = 48
_BATCH = 32
_STEPS_AT_LEAST = 1_800
_EPOCHS = 6
_RATE = 0.003
_FEATURE_DROPOUT = 0.25
_UNIT_DROPOUT = 0.4
_EXAMPLES_PER_SIGHTING = 3_000  # the more data, the more often a feature must occur to be kept


class Decision(NamedTuple):
    features: list[str]
    options: Sequence[list[str]] = ()


class Example(NamedTuple):
    """Any of the `right` answers will do."""

    decision: Decision
    right: Sequence[Answer]


class Odds(NamedTuple):
    """The probability of each label, then of each option."""

    labels: tuple[str, ...]
    values: list[float]

    @property
    def of_something(self) -> float:
        return 1 - self.values[0]

    def ranked(self, least: float = 0) -> list[tuple[Answer, float]]:
        """The answers other than `NOTHING`, the likeliest first."""
        count = len(self.labels)
        found = sorted([(-p, n) for n, p in enumerate(self.values) if p >= least and n])
        return [(self.labels[n] if n < count else n - count, -p) for p, n in found]


class _Batch(NamedTuple):
    shared: csr_array  # decisions by features
    options: csr_array  # options by features
    owner: NDArray[np.intp]  # each option's decision


@dataclass
class Network:
    features: dict[str, int]  # row 0 of `embedding` is for the unknown ones, and stays zero
    labels: tuple[str, ...]  # the first is `NOTHING`
    embedding: Floats
    output: Floats  # a column for each label, and a last one for options

    def weigh(self, decisions: Sequence[Decision]) -> list[Odds]:
        if not decisions:
            return []
        batch = self._encode(decisions)
        labels, options = _softmax(*self._logits(*self._units(batch)), batch.owner)
        by_option, odds, start = options.tolist(), [], 0
        for decision, values in zip(decisions, labels.tolist(), strict=True):
            end = start + len(decision.options)
            odds.append(Odds(self.labels, values + by_option[start:end]))
            start = end
        return odds

    def _encode(self, decisions: Sequence[Decision]) -> _Batch:
        owner = np.repeat(np.arange(len(decisions)), [len(decision.options) for decision in decisions])
        options = [option for decision in decisions for option in decision.options]
        return _Batch(self._matrix([decision.features for decision in decisions]), self._matrix(options), owner)

    def _matrix(self, rows: list[list[str]]) -> csr_array:
        columns = np.fromiter(map(self.features.get, chain.from_iterable(rows), repeat(0)), np.int32)
        ends = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        return csr_array(((columns > 0).astype(np.float32), columns, ends), (len(rows), len(self.embedding)))

    def _units(self, batch: _Batch) -> tuple[Floats, Floats]:
        shared = batch.shared @ self.embedding
        return np.maximum(shared, 0), np.maximum(shared[batch.owner] + batch.options @ self.embedding, 0)

    def _logits(self, shared: Floats, options: Floats) -> tuple[Floats, Floats]:
        return shared @ self.output[:, :-1], options @ self.output[:, -1]

    @classmethod
    def fit(cls, examples: Sequence[Example]) -> Self:
        """Seeded, so the same examples give the same network."""
        rows = (row for decision, _ in examples for row in (decision.features, *decision.options))
        least = 1 + min(len(examples) // _EXAMPLES_PER_SIGHTING, 3)
        kept = sorted(name for name, count in Counter(chain.from_iterable(rows)).items() if count >= least)
        labels = tuple(sorted({NOTHING, *(a for _, right in examples for a in right if isinstance(a, str))}))
        chance = np.random.default_rng(0)
        network = cls(
            {name: row for row, name in enumerate(kept, 1)},
            labels,
            chance.normal(0, 0.02, (len(kept) + 1, _WIDTH)).astype(np.float32),
            chance.normal(0, 0.1, (_WIDTH, len(labels) + 1)).astype(np.float32),
        )
        network.embedding[0] = 0
        network._train([examples[n] for n in chance.permutation(len(examples))], chance)
        return network

    def _train(self, examples: list[Example], chance: np.random.Generator) -> None:
        """Adam with a falling rate, touching only the rows that a batch uses."""
        groups = [examples[start : start + _BATCH] for start in range(0, len(examples), _BATCH)]
        batches = [(self._encode([e.decision for e in group]), *self._targets(group)) for group in groups]
        epochs = max(_EPOCHS, min(_STEPS_AT_LEAST // len(batches), 100))
        order = [int(n) for _ in range(epochs) for n in chance.permutation(len(batches))]
        moments = [np.zeros((2, *weights.shape), np.float32) for weights in (self.embedding, self.output)]
        for step, number in enumerate(order, 1):
            rate = _RATE * (1 - step / (len(order) + 1))
            rows, *gradients = self._gradients(*batches[number], chance)
            for weights, (mean, square), at, gradient in zip(
                (self.embedding, self.output), moments, (rows, np.arange(_WIDTH)), gradients, strict=True
            ):
                mean[at] = first = 0.9 * mean[at] + 0.1 * gradient
                square[at] = second = 0.99 * square[at] + 0.01 * gradient**2
                weights[at] -= rate * first / (np.sqrt(second) + 1e-2)

    def _targets(self, examples: list[Example]) -> tuple[Floats, Floats]:
        labels = [[label in right for label in self.labels] for _, right in examples]
        options = [n in right for decision, right in examples for n in range(len(decision.options))]
        return np.array(labels, np.float32), np.array(options, np.float32)

    def _gradients(
        self, batch: _Batch, right_labels: Floats, right_options: Floats, chance: np.random.Generator
    ) -> tuple[NDArray[np.intp], Floats, Floats]:
        """Of minus the log of the right answers' summed probability. The first is the embedding's rows."""
        batch = _Batch(_thinned(batch.shared, chance), _thinned(batch.options, chance), batch.owner)
        kept = (chance.random((len(right_labels), _WIDTH)) > _UNIT_DROPOUT) / np.float32(1 - _UNIT_DROPOUT)
        shared, options = self._units(batch)
        shared, options = shared * kept, options * kept[batch.owner]
        labels, choices = _softmax(*self._logits(shared, options), batch.owner)
        wanted, wanted_options = (labels + 1e-12) * right_labels, (choices + 1e-12) * right_options
        total = wanted.sum(1) + np.bincount(batch.owner, wanted_options, len(labels))
        labels, choices = labels - wanted / total[:, None], choices - wanted_options / total[batch.owner]
        by_option = np.outer(choices, self.output[:, -1]) * (options > 0) * kept[batch.owner]
        by_decision = labels @ self.output[:, :-1].T * (shared > 0) * kept
        np.add.at(by_decision, batch.owner, by_option)
        rows = np.union1d(batch.shared.indices, batch.options.indices)
        embedding = batch.shared[:, rows].T @ by_decision + batch.options[:, rows].T @ by_option
        return rows, embedding, np.column_stack([shared.T @ labels, options.T @ choices])

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                features=_packed(self.features),
                labels=_packed(self.labels),
                embedding=self.embedding.astype(np.float16),
                output=self.output,
            )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            features, labels = (stored[name].tobytes().decode().split("\n") for name in ("features", "labels"))
            embedding = stored["embedding"].astype(np.float32)
            return cls({name: row for row, name in enumerate(features, 1)}, tuple(labels), embedding, stored["output"])


def _packed(names: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(names).encode(), np.uint8)


def _thinned(matrix: csr_array, chance: np.random.Generator) -> csr_array:
    kept = (chance.random(len(matrix.data)) > _FEATURE_DROPOUT) / np.float32(1 - _FEATURE_DROPOUT)
    return csr_array((matrix.data * kept, matrix.indices, matrix.indptr), matrix.shape)


def _softmax(labels: Floats, options: Floats, owner: NDArray[np.intp]) -> tuple[Floats, Floats]:
    top = labels.max(1)
    np.maximum.at(top, owner, options)
    labels, options = np.exp(labels - top[:, None]), np.exp(options - top[owner])
    total = (labels.sum(1) + np.bincount(owner, options, len(labels))).astype(np.float32)
    return labels / total[:, None], options / total[owner]
