"""Logistic regression over named features."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from workbench.learning.network import Floats

_LEAST_SIGHTINGS = 5


class Regression(NamedTuple):
    bias: float
    effects: dict[str, float]


def logistic(matrix: Any, outcomes: Floats, penalty: float, weights: Floats) -> Floats:
    """The bias, and then each column's effect. `penalty` is on the squares of those."""

    def loss(values: Floats) -> tuple[float, Floats]:
        effects = values[1:]
        logits = values[0] + matrix @ effects
        errors = weights * (expit(logits) - outcomes)
        cost = weights @ (np.logaddexp(0, logits) - outcomes * logits) + penalty * effects @ effects / 2
        return float(cost), np.r_[errors.sum(), matrix.T @ errors + penalty * effects]

    best: Floats = minimize(loss, np.zeros(matrix.shape[1] + 1), jac=True, method="L-BFGS-B").x
    return best


def fit_regression(
    features: Sequence[Collection[str]], outcomes: Sequence[bool], penalty: float, weights: Sequence[float] = ()
) -> Regression:
    counts = Counter(feature for row in features for feature in row)
    columns = {name: n for n, name in enumerate(sorted(f for f in counts if counts[f] >= _LEAST_SIGHTINGS))}
    rows = [[columns[feature] for feature in row if feature in columns] for row in features]
    cells, ends = [column for row in rows for column in row], np.cumsum([0, *map(len, rows)])
    matrix = csr_array((np.ones(len(cells)), cells, ends), shape=(len(rows), len(columns)))
    bias, *effects = logistic(matrix, np.array(outcomes, float), penalty, np.array(weights or [1.0] * len(rows)))
    return Regression(float(bias), dict(zip(columns, map(float, effects), strict=True)))
