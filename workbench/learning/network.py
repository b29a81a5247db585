"""A small network that weighs the answers to a decision.

A decision is a set of features, and perhaps some options with features of their own: the things in play.
Its answers are the network's fixed labels and those options, under one softmax.
"""

import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, repeat
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from workbench.corpus import InputError

Floats = NDArray[np.floating[Any]]
Answer = str | int  # a label, or an option's position
NOTHING = ""
DAMAGED = "is damaged, or from another version; delete it, or run `qg-workbench annotate --fit` again"
_DECISIONS_AT_ONCE = 64  # so that their rows of the embedding stay in the processor's cache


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

    def of(self, answer: Answer) -> float:
        if isinstance(answer, int):
            return self.values[len(self.labels) + answer]
        return self.values[self.labels.index(answer)] if answer in self.labels else 0.0

    def ranked(self, least: float = 0) -> list[tuple[Answer, float]]:
        """The answers other than `NOTHING`, the likeliest first."""
        count = len(self.labels)
        found = sorted([(-p, n) for n, p in enumerate(self.values) if p >= least and n])
        return [(self.labels[n] if n < count else n - count, -p) for p, n in found]


@dataclass(eq=False)
class Network:
    features: dict[str, int]  # row 0 of `embedding` is for the unknown ones, and stays zero
    labels: tuple[str, ...]  # the first is `NOTHING`
    embedding: Floats
    output: Floats  # a column for each label, and a last one for options

    def weigh(self, decisions: Sequence[Decision]) -> list[Odds]:
        starts = range(0, len(decisions), _DECISIONS_AT_ONCE)
        return [odds for start in starts for odds in self._weigh(decisions[start : start + _DECISIONS_AT_ONCE])]

    def _weigh(self, decisions: Sequence[Decision]) -> Iterable[Odds]:
        count, sizes = len(decisions), [len(decision.options) for decision in decisions]
        rows = [decision.features for decision in decisions]
        rows += [option for decision in decisions for option in decision.options]
        units = self._sums(rows)
        units[count:] += units[:count].repeat(sizes, 0)
        logits = (np.maximum(units, 0) @ self.output).astype(np.float64)
        labels, options = np.exp(logits[:count, :-1]).tolist(), np.exp(logits[count:, -1]).tolist()
        for of_labels, size, end in zip(labels, sizes, accumulate(sizes), strict=True):
            weights = of_labels + options[end - size : end]
            total = sum(weights)
            yield Odds(self.labels, [weight / total for weight in weights])

    def _sums(self, rows: list[list[str]]) -> Floats:
        """The rows are padded with the unknown feature, since numpy sums a block far faster than ragged pieces."""
        sizes = np.fromiter(map(len, rows), np.intp, len(rows))
        is_given = np.arange(sizes.max()) < sizes[:, None]
        block = np.zeros(is_given.shape, np.intp)
        block[is_given] = np.fromiter(map(self.features.get, chain.from_iterable(rows), repeat(0)), np.intp)
        sums: Floats = self.embedding.take(block.T, 0).sum(0)
        return sums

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
        try:
            with np.load(path) as stored:
                features, labels = (stored[name].tobytes().decode().split("\n") for name in ("features", "labels"))
                embedding, output = stored["embedding"].astype(np.float32), stored["output"]
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(str(path), DAMAGED) from error
        return cls({name: row for row, name in enumerate(features, 1)}, tuple(labels), embedding, output)


def _packed(names: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(names).encode(), np.uint8)


def levels(name: str, value: float, marks: Sequence[float], is_below: bool = False) -> list[str]:
    """A feature for each mark that the value passes, so that near values share most of theirs."""
    if is_below:
        return [f"{name}=under {mark}" for mark in marks if value < mark]
    return [f"{name}=from {mark}" for mark in marks if value >= mark]


def bucket(number: int) -> int:
    """Small counts exactly, and larger ones roughly."""
    size = abs(number)
    rough = size if size < 5 else 5 if size < 8 else 8 if size < 14 else 14
    return rough if number >= 0 else -rough
