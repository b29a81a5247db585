"""How well a judge's qualities tell the usable questions from the others."""

from itertools import pairwise
from typing import Any

import numpy as np
from scipy.stats import mannwhitneyu

from workbench.learning.network import Floats

_BANDS = (0, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
_YIELDS = 20  # points on the curve


def log_loss(qualities: Floats, usable: Floats) -> float:
    return float(-np.log(np.where(usable, qualities, 1 - qualities).clip(1e-6)).mean())


def evaluated(qualities: Floats, usable: Floats) -> dict[str, Any]:
    """The `auc` is None unless there are questions of both sorts."""
    good, bad = qualities[usable > 0], qualities[usable == 0]
    auc = float(mannwhitneyu(good, bad).statistic / len(good) / len(bad)) if len(good) and len(bad) else None
    bands = []
    for low, high in pairwise(_BANDS):
        inside = (qualities >= low) & ((qualities < high) | (high == 1))
        if inside.any():
            means = {"quality": float(qualities[inside].mean()), "usable": float(usable[inside].mean())}
            bands.append({"from": low, "to": high, "questions": int(inside.sum()), **means})
    order = np.argsort(-qualities, kind="stable")
    sizes = sorted({max(round(len(order) * n / _YIELDS), 1) for n in range(1, _YIELDS + 1)})
    curve = [
        {
            "kept": size / len(order),
            "line": float(qualities[order[size - 1]]),
            "usable": float(usable[order[:size]].mean()),
        }
        for size in sizes
    ]
    return {"questions": len(order), "usable": float(usable.mean()), "auc": auc, "bands": bands, "curve": curve}
