"""Describing and comparing samples. A figure that the data cannot support is None."""

from collections import Counter
from collections.abc import Sequence
from math import inf, sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple

import numpy as np

Figures = dict[str, Any]
_FOR_A_SPREAD = 5  # items, below which an interval or a box would mislead


class Summary(NamedTuple):
    mean: float
    sd: float
    n: int


def _scipy() -> Any:
    """Late, since it would double the time that any command of a study takes to start."""
    from scipy import stats

    return stats


def describe(values: Sequence[float], ends: tuple[float, float] = (-inf, inf)) -> Figures:
    """With the 95% interval by Student's t, cut at the `ends` of the scale, and Tukey's box."""
    mean, sd = fmean(values), stdev(values) if len(values) > 1 else None
    interval = None
    if sd is not None and len(values) >= _FOR_A_SPREAD:
        half = float(_scipy().t.ppf(0.975, len(values) - 1)) * sd / sqrt(len(values))
        interval = [float(max(mean - half, ends[0])), float(min(mean + half, ends[1]))]
    return {"n": len(values), "mean": mean, "sd": sd, "ci": interval, "box": _box(values)}


def _box(values: Sequence[float]) -> Figures | None:
    if len(values) < _FOR_A_SPREAD:
        return None
    first, median, third = map(float, np.percentile(values, [25, 50, 75]))
    reach = 1.5 * (third - first) + 1e-9
    inside = [value for value in values if first - reach <= value <= third + reach]
    ends = {"low": min(*inside, first), "high": max(*inside, third), "outliers": sorted(set(values) - set(inside))}
    return {"q1": first, "median": median, "q3": third, **ends}


def compare_summaries(a: Summary, b: Summary) -> Figures:
    """Student's and Welch's t, two-sided, and Cohen's d by the pooled deviation."""
    if min(a.n, b.n) < 2 or max(a.sd, b.sd) < 1e-9:
        return {"student": None, "welch": None, "cohens_d": None}
    student, welch = (_scipy().ttest_ind_from_stats(*a, *b, equal_var=is_pooled) for is_pooled in (True, False))
    pooled = sqrt(((a.n - 1) * a.sd**2 + (b.n - 1) * b.sd**2) / (a.n + b.n - 2))
    errors = [(side.sd**2 / side.n, side.n) for side in (a, b)]
    freedom = sum(error for error, _ in errors) ** 2 / sum(error**2 / (n - 1) for error, n in errors)
    return {
        "student": {"t": float(student.statistic), "df": a.n + b.n - 2, "p": float(student.pvalue)},
        "welch": {"t": float(welch.statistic), "df": freedom, "p": float(welch.pvalue)},
        "cohens_d": (a.mean - b.mean) / pooled,
    }


def compare(a: Sequence[float], b: Sequence[float]) -> Figures:
    summaries = (Summary(fmean(side), stdev(side) if len(side) > 1 else 0, len(side)) for side in (a, b))
    ranks = _scipy().mannwhitneyu(a, b) if min(len(a), len(b)) > 1 and len({*a, *b}) > 1 else None
    by_rank = {"u": float(ranks.statistic), "p": float(ranks.pvalue)} if ranks else None
    return compare_summaries(*summaries) | {"mann_whitney": by_rank}


def majority(scores: Sequence[int]) -> int | str:
    """The most frequent score. As in the wh paper, a tie is told from no two raters agreeing."""
    (winner, votes), *others = Counter(scores).most_common(2)
    if not others or votes > others[0][1]:
        return winner
    return "tie" if votes > 1 else "no agreement"


def share(count: int, total: int) -> Figures:
    """With Wilson's 95% interval."""
    interval = _scipy().binomtest(count, total).proportion_ci(method="wilson") if total >= _FOR_A_SPREAD else None
    ends = [float(interval.low), float(interval.high)] if interval else None
    return {"n": total, "count": count, "share": count / total, "ci": ends}


def two_rater_agreement(pairs: Sequence[tuple[object, object]]) -> Figures:
    """The share of pairs that are the same, and Cohen's kappa."""
    if not pairs:
        return {"items": 0, "same": None, "cohens_kappa": None}
    same = fmean(first == second for first, second in pairs)
    firsts, seconds = (Counter(side) for side in zip(*pairs, strict=True))
    by_chance = sum(count * seconds[value] for value, count in firsts.items()) / len(pairs) ** 2
    kappa = (same - by_chance) / (1 - by_chance) if len(pairs) > 1 and by_chance < 1 else None
    return {"items": len(pairs), "same": same, "cohens_kappa": kappa}


def rank_correlation(pairs: Sequence[tuple[float, float]]) -> float | None:
    """Spearman's."""
    sides = list(zip(*pairs, strict=True))
    if len(pairs) < 3 or any(len(set(side)) < 2 for side in sides):
        return None
    return float(_scipy().spearmanr(*sides).statistic)


def agreement(units: Sequence[Sequence[int]], is_a_scale: bool) -> Figures:
    """From each item's scores. Kappa needs equally many for every item, so it takes the most usual number."""
    from nltk.metrics.agreement import AnnotationTask

    def task(chosen: Sequence[Sequence[int]], distance: Any) -> Any:
        """Neither measure asks who gave a score."""
        if len(chosen) < 2 or len({score for unit in chosen for score in unit}) < 2:
            return None
        return AnnotationTask([(k, n, s) for n, unit in enumerate(chosen) for k, s in enumerate(unit)], distance)

    paired = [unit for unit in units if len(unit) > 1]
    counts = Counter(score for unit in paired for score in unit)
    midranks = {score: sum(n for other, n in counts.items() if other < score) + counts[score] / 2 for score in counts}
    distances: dict[str, Any] = {"nominal": lambda a, b: float(a != b)}
    if is_a_scale:
        distances |= {"ordinal": lambda a, b: (midranks[a] - midranks[b]) ** 2, "interval": lambda a, b: (a - b) ** 2}
    tasks = {level: task(paired, distance) for level, distance in distances.items()}
    alpha = {level: alpha_task.alpha() if alpha_task else None for level, alpha_task in tasks.items()}
    usual = max(Counter(map(len, paired)).items(), key=lambda pair: pair[::-1], default=(0, 0))[0]
    even = [unit for unit in paired if len(unit) == usual]
    kappa_task = task(even, distances["nominal"])
    kappa = kappa_task.pi() if kappa_task else None
    return {"items": len(paired), "alpha": alpha, "fleiss_kappa": kappa, "fleiss_items": len(even)}
