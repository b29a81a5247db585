"""Fitting the judge. Whatever is held out is held out by document."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from zlib import crc32

import numpy as np
from scipy.special import logit

from workbench.corpus.document import KINDS
from workbench.learning.network import Floats
from workbench.learning.regression import Regression, fit_regression, logistic
from workbench.selection.examples import Example
from workbench.selection.judge import Judge, Weights, name_of

FOLDS = 5
_PENALTY = {"recipe": 12, "passage": 50}  # on squared effects; chosen by cross-validation


def fit_judge(examples: Sequence[Example]) -> Judge:
    by_kind = {kind: [example for example in examples if example.kind == kind] for kind in KINDS}
    # A question that is not usable is seldom called worthwhile, so that is learnt from the usable ones.
    worth = {
        kind: [e._replace(usable=e.worthwhile) for e in own if e.usable and e.worthwhile is not None]
        for kind, own in by_kind.items()
    }
    return Judge(*({kind: _calibrated(own) for kind, own in target.items()} for target in (by_kind, worth)))


def held_out(examples: Sequence[Example], beside: Sequence[Example] = ()) -> Floats:
    """Each one's chance of being usable, by weights that saw `beside`, and nothing of its own document."""
    documents = sorted({example.document for example in examples}, key=lambda name: crc32(name.encode()))
    fold_of = {document: n % FOLDS for n, document in enumerate(documents)}
    chances = np.zeros(len(examples))
    for fold, kind in {(fold_of[example.document], example.kind) for example in examples}:
        seen = [e for e in (*beside, *(e for e in examples if fold_of[e.document] != fold)) if e.kind == kind]
        regression = _fitted(seen)
        weights = Weights(regression.bias, regression.effects, {})
        for n, example in enumerate(examples):
            if (fold_of[example.document], example.kind) == (fold, kind):
                chances[n] = weights.chance(example.signs)
    return chances


def _fitted(examples: Sequence[Example]) -> Regression:
    signs, usable, weights = zip(*((e.signs, e.usable, e.weight) for e in examples), strict=True)
    return fit_regression(signs, usable, _PENALTY[examples[0].kind], weights)


def _calibrated(examples: Sequence[Example]) -> Weights:
    """Scaled so that held-out questions with a chance of 0.8 are usable 80% of the time."""
    usable, weights = (
        np.array(column, float) for column in zip(*((e.usable, e.weight) for e in examples), strict=True)
    )
    shift, scale = logistic(logit(held_out(examples))[:, None], usable, 0, weights)
    regression = _fitted(examples)
    effects = {sign: round(float(scale * effect), 3) for sign, effect in regression.effects.items()}
    return Weights(round(float(shift + scale * regression.bias), 3), effects, _usual(examples, effects))


def _usual(examples: Sequence[Example], effects: dict[str, float]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for sign, count in Counter(sign for example in examples for sign in example.signs).items():
        totals[name_of(sign)] += effects.get(sign, 0) * count
    return {name: round(total / len(examples), 3) for name, total in totals.items()}
