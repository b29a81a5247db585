"""Fitting the judge. Whatever is held out is held out by document."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

import numpy as np
from scipy.special import logit

from workbench.corpus.document import KINDS
from workbench.learning.network import Floats
from workbench.learning.regression import fit_regression, logistic
from workbench.selection.examples import Example
from workbench.selection.judge import Judge, Weights, name_of

FOLDS = 5
_FOR = "\t"  # between a sign and the rule whose own effect of it is meant
_LEAST_EFFECT = 0.005
_PENALTY = {"recipe": 30, "passage": 70}  # on squared effects; chosen by cross-validation
_RIVAL_PENALTY = 30  # not tuned: no labels of a model's questions ship


def fit_judge(examples: Sequence[Example]) -> Judge:
    by_kind = {kind: [example for example in examples if example.kind == kind] for kind in KINDS}
    # A question that is not usable is seldom called worthwhile, so that is learnt from the usable ones.
    worth = {
        kind: [e._replace(usable=e.worthwhile) for e in own if e.usable and e.worthwhile is not None]
        for kind, own in by_kind.items()
    }
    return Judge(*({kind: _calibrated(own) for kind, own in target.items()} for target in (by_kind, worth)))


def fit_rival(examples: Sequence[Example]) -> Weights:
    """For one model's questions on one group of documents. They are too few to calibrate on."""
    return _fitted(examples)


def held_out(examples: Sequence[Example], beside: Sequence[Example] = ()) -> Floats:
    """Each one's chance of being usable, by weights that saw `beside`, and nothing of its own document."""
    documents = sorted({example.document for example in examples}, key=lambda name: crc32(name.encode()))
    fold_of = {document: n % FOLDS for n, document in enumerate(documents)}
    chances = np.zeros(len(examples))
    for fold, kind in {(fold_of[example.document], example.kind) for example in examples}:
        seen = [e for e in (*beside, *(e for e in examples if fold_of[e.document] != fold)) if e.kind == kind]
        weights = _fitted(seen)
        for n, example in enumerate(examples):
            if (fold_of[example.document], example.kind) == (fold, kind):
                chances[n] = weights.chance(example.signs, example.rule)
    return chances


def _fitted(examples: Sequence[Example], shift: float = 0, scale: float = 1) -> Weights:
    features = [[*e.signs, *(f"{sign}{_FOR}{e.rule}" for sign in e.signs)] for e in examples]
    usable, weights = [e.usable for e in examples], [e.weight for e in examples]
    bias, found = fit_regression(features, usable, _PENALTY.get(examples[0].kind, _RIVAL_PENALTY), weights)
    by_rule: dict[str, dict[str, float]] = defaultdict(dict)
    for feature, effect in found.items():
        sign, _, rule = feature.partition(_FOR)
        if abs(scale * effect) >= _LEAST_EFFECT:
            by_rule[rule][sign] = round(scale * effect, 3)
    return Weights(round(shift + scale * bias, 3), by_rule.pop("", {}), dict(by_rule), {})


def _calibrated(examples: Sequence[Example]) -> Weights:
    """Scaled so that held-out questions with a chance of 0.8 are usable 80% of the time."""
    usable, counts = np.array([e.usable for e in examples], float), np.array([e.weight for e in examples])
    weights = _fitted(examples, *map(float, logistic(logit(held_out(examples))[:, None], usable, 0, counts)))
    totals: dict[str, float] = defaultdict(float)
    for example in examples:
        for sign, effect in zip(example.signs, weights.of(example.signs, example.rule), strict=True):
            totals[name_of(sign)] += effect
    return replace(weights, usual={name: round(total / len(examples), 3) for name, total in totals.items()})
