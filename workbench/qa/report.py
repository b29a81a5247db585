"""Runs' figures, as `qa report --json` gives them. Scores are from 0 to 100."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from workbench.asset_files import read_table
from workbench.corpus.question import ALL_FAMILIES, PAPER_FAMILIES
from workbench.corpus.run import Answered, Example, Settings
from workbench.qa.choosing import chosen
from workbench.qa.scoring import Scores, score
from workbench.qa.verdicts import is_right, is_right_to_the_model

Figures = dict[str, Any]
_RESAMPLES = 2_000
_FEWEST_DOCUMENTS = 5
_STAGES = ("judged", "overruled")
_FAR = 4  # steps; a reach of this or more counts as one


def figures(settings: Settings, replies: Sequence[Answered]) -> Figures:
    answered = [result for result in replies if result.is_scored]
    has_verdicts = any(result.by_model or result.by_person for result in answered)

    def group(results: Sequence[Answered]) -> Figures:
        return _group(results) | ({"verdicts": _of_verdicts(results)} if has_verdicts else {})

    def by(key: Callable[[Example], str]) -> dict[str, Figures]:
        groups: dict[str, list[Answered]] = defaultdict(list)
        for result in answered:
            groups[key(result.example)].append(result)
        order = sorted(filter(None, groups), key=lambda name: ((*ALL_FAMILIES, name).index(name), name))
        return {name: group(groups[name]) for name in order}

    return {
        "all": group(answered),
        "left_out": dict(Counter(result.outcome for result in replies if not result.is_scored)),
        "families": by(lambda example: example.family),
        "reach": by(_reach_group),
        "paper": _papers(settings, answered),
    }


def _reach_group(example: Example) -> str:
    if example.reach is None:
        return ""
    return f"{_FAR} or more" if example.reach >= _FAR else str(example.reach)


def _group(answered: Sequence[Answered]) -> Figures:
    scores = np.array([score(result.example, result.answer) for result in answered])
    floors = {
        "most_frequent": [score(result.example, result.most_frequent) for result in answered],
        "without_context": [score(a.example, a.without_context) for a in answered if a.without_context is not None],
    }
    intervals = bootstrap([result.example.document for result in answered], scores)
    return {
        "questions": len(answered),
        **_means(scores),
        "ci": dict(zip(Scores._fields, intervals, strict=True)) if intervals else None,
        **{name: _means(np.array(values)) if values else None for name, values in floors.items()},
        **(_of_choices(answered) if all(result.example.choices for result in answered) else {}),
    }


def _of_choices(answered: Sequence[Answered]) -> Figures:
    """`unread` counts the answers that name no one choice. They are wrong."""
    return {
        "accuracy": 100 * fmean(score(result.example, result.answer).exact for result in answered),
        "chance": 100 * fmean(1 / len(result.example.choices) for result in answered),
        "unread": sum(chosen(result.example.choices, result.answer) is None for result in answered),
    }


def _of_verdicts(answered: Sequence[Answered]) -> Figures:
    """The shares that are right once the model has judged, and once people have overruled."""
    rights = np.array([(is_right_to_the_model(result), is_right(result)) for result in answered], dtype=float)
    intervals = bootstrap([result.example.document for result in answered], rights)
    return {
        **dict(zip(_STAGES, (100 * rights.mean(axis=0)).tolist(), strict=True)),
        "ci": dict(zip(_STAGES, intervals, strict=True)) if intervals else None,
        "by_model": sum(result.by_model is not None for result in answered),
        "by_people": sum(result.by_person is not None for result in answered),
        "made_right": int((rights[:, 1] > rights[:, 0]).sum()),
        "made_wrong": int((rights[:, 1] < rights[:, 0]).sum()),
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
    subsets = {result.example.subset for result in answered}
    if (
        settings.form != "open"
        or len(subsets) > 1
        or not any(result.example.family in PAPER_FAMILIES for result in answered)
    ):
        return {}
    suffix = "-roles" if settings.context == "roles" else ""
    column = read_table("table8.toml").get(subsets.pop() + suffix, {})
    return {family: {"exact": exact, "f1": f1} for family, (exact, f1) in column.items()}


def paired(first: Sequence[Answered], second: Sequence[Answered]) -> list[tuple[Answered, Answered]]:
    """The questions that both runs answered."""
    others = {result.example.id: result for result in second if result.is_scored}
    return [(result, others[result.example.id]) for result in first if result.is_scored and result.example.id in others]


def outcome(pair: tuple[Answered, Answered]) -> str:
    """Who is right, in any order."""
    first, second = (score(result.example, result.answer).any_order for result in pair)
    if first:
        return "both" if second else "first"
    return "second" if second else "neither"


def comparison(pairs: Sequence[tuple[Answered, Answered]]) -> Figures:
    """The second run's gain over the first, with a paired bootstrap."""
    first = np.array([score(result.example, result.answer) for result, _ in pairs])
    second = np.array([score(result.example, result.answer) for _, result in pairs])
    intervals = bootstrap([result.example.document for result, _ in pairs], second - first)
    return {
        "questions": len(pairs),
        "right": dict.fromkeys(("both", "first", "second", "neither"), 0) | Counter(map(outcome, pairs)),
        "gain": _means(second - first),
        "ci": dict(zip(Scores._fields, intervals, strict=True)) if intervals else None,
    }
