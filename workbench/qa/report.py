"""Runs' figures, as `qa report --json` gives them. Scores are from 0 to 100."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from workbench.asset_files import read_table
from workbench.corpus.question import ALL_FAMILIES, PAPER_FAMILIES
from workbench.corpus.run import Answered, Example, Settings
from workbench.qa.scoring import Scores, score

Figures = dict[str, Any]
_RESAMPLES = 2_000
_FEWEST_DOCUMENTS = 5
_FAR = 4  # steps; a reach of this or more counts as one


def figures(settings: Settings, answered: Sequence[Answered]) -> Figures:
    def by(key: Callable[[Example], str]) -> dict[str, Figures]:
        groups: dict[str, list[Answered]] = defaultdict(list)
        for own in answered:
            groups[key(own.example)].append(own)
        order = sorted(filter(None, groups), key=lambda name: ((*ALL_FAMILIES, name).index(name), name))
        return {name: _group(groups[name]) for name in order}

    return {
        "all": _group(answered),
        "families": by(lambda example: example.family),
        "reach": by(lambda e: "" if e.reach is None else f"{_FAR} or more" if e.reach >= _FAR else str(e.reach)),
        "paper": _papers(settings, answered),
    }


def _group(answered: Sequence[Answered]) -> Figures:
    scores = np.array([score(own.example, own.answer) for own in answered])
    floors = {
        "most_frequent": [score(own.example, own.most_frequent) for own in answered],
        "without_context": [score(a.example, a.without_context) for a in answered if a.without_context is not None],
    }
    intervals = bootstrap([own.example.document for own in answered], scores)
    return {
        "questions": len(answered),
        **_means(scores),
        "ci": dict(zip(Scores._fields, intervals, strict=True)) if intervals else None,
        **{name: _means(np.array(values)) if values else None for name, values in floors.items()},
    }


def _means(scores: Any) -> dict[str, float]:
    return dict(zip(Scores._fields, (100 * scores.mean(axis=0)).tolist(), strict=True))


def bootstrap(documents: Sequence[str], scores: Any) -> list[list[float]] | None:
    """A 95% interval for each column's mean. Documents are resampled whole, since their questions are alike."""
    names, owners = np.unique(documents, return_inverse=True)
    if len(names) < _FEWEST_DOCUMENTS:
        return None
    sums = np.zeros((len(names), scores.shape[1]))
    np.add.at(sums, owners, scores)
    draws = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), _RESAMPLES)
    means = 100 * (draws @ sums) / (draws @ np.bincount(owners))[:, None]
    intervals: list[list[float]] = np.percentile(means, [2.5, 97.5], axis=0).T.tolist()
    return intervals


def _papers(settings: Settings, answered: Sequence[Answered]) -> Figures:
    """Its column of Table 8, for a run on one of its subsets."""
    subsets = {own.example.subset for own in answered}
    if len(subsets) > 1 or not any(own.example.family in PAPER_FAMILIES for own in answered):
        return {}
    column = read_table("table8.toml").get(subsets.pop() + "-roles" * (settings.context == "roles"), {})
    return {family: {"exact": exact, "f1": f1} for family, (exact, f1) in column.items()}


def paired(first: Sequence[Answered], second: Sequence[Answered]) -> list[tuple[Answered, Answered]]:
    """The questions that both runs answered."""
    others = {own.example.id: own for own in second}
    return [(own, others[own.example.id]) for own in first if own.example.id in others]


def outcome(pair: tuple[Answered, Answered]) -> str:
    """Who is right, in any order."""
    first, second = (score(own.example, own.answer).any_order for own in pair)
    return (("neither", "second"), ("first", "both"))[int(first)][int(second)]


def comparison(pairs: Sequence[tuple[Answered, Answered]]) -> Figures:
    """The second run's gain over the first, with a paired bootstrap."""
    first, second = (np.array([score(pair[n].example, pair[n].answer) for pair in pairs]) for n in (0, 1))
    intervals = bootstrap([own.example.document for own, _ in pairs], second - first)
    return {
        "questions": len(pairs),
        "right": dict.fromkeys(("both", "first", "second", "neither"), 0) | Counter(map(outcome, pairs)),
        "gain": _means(second - first),
        "ci": dict(zip(Scores._fields, intervals, strict=True)) if intervals else None,
    }
