"""Runs' figures, as `qa report --json` gives them. Scores are from 0 to 100."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from workbench.corpus.question import ALL_FAMILIES
from workbench.corpus.run import Answered, Example
from workbench.qa.choosing import chosen
from workbench.qa.failures import counts
from workbench.qa.matching import Scores
from workbench.qa.scoring import score
from workbench.qa.verdicts import is_right, is_right_to_the_model, matches

Figures = dict[str, Any]
_RESAMPLES = 2_000
_FEWEST_DOCUMENTS = 5
_STAGES = ("judged", "overruled")
_FAR = 4  # steps; a reach of this or more counts as one


def figures(replies: Sequence[Answered]) -> Figures:
    answered = [result for result in replies if result.is_scored]
    examples, has_verdicts = [result.example for result in answered], any(map(_has_a_verdict, answered))

    def group(positions: Sequence[int]) -> Figures:
        results = [answered[position] for position in positions]
        return _group(results) | ({"verdicts": _of_verdicts(results)} if has_verdicts else {})

    return {
        "all": group(range(len(answered))),
        "left_out": dict(Counter(result.outcome for result in replies if not result.is_scored)),
        "families": {family: group(positions) for family, positions in by_family(examples).items()},
        "reach": {reach: group(positions) for reach, positions in by_reach(examples).items()},
        "pairs": _of_pairs(answered),
        "failures": counts(answered),
    }


def _has_a_verdict(answered: Answered) -> bool:
    return bool(answered.by_model or answered.by_person)


def by_family(examples: Sequence[Example]) -> dict[str, list[int]]:
    return _positions([example.family for example in examples])


def by_reach(examples: Sequence[Example]) -> dict[str, list[int]]:
    return _positions([reach_group(example.reach) for example in examples])


def _positions(names: Sequence[str]) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = defaultdict(list)
    for position, name in enumerate(names):
        groups[name].append(position)
    order = sorted(filter(None, groups), key=lambda name: ((*ALL_FAMILIES, name).index(name), name))
    return {name: groups[name] for name in order}


def reach_group(steps: int | None) -> str:
    """The names sort from near to far."""
    if steps is None:
        return ""
    return f"{_FAR} or more" if steps >= _FAR else str(steps)


def summary(examples: Sequence[Example], scores: Any) -> Figures:
    """`scores` has a row of `Scores` for each example."""
    intervals = bootstrap([example.document for example in examples], scores)
    return {
        "questions": len(examples),
        **_means(scores),
        "ci": dict(zip(Scores._fields, intervals, strict=True)) if intervals else None,
    }


def pair_summary(examples: Sequence[Example], scores: Any) -> Figures | None:
    """A pair scores the product of its halves, so it is right only if both are. None if no pair has both here."""
    halves: dict[str, list[int]] = defaultdict(list)
    for position, example in enumerate(examples):
        halves[example.pair].append(position)
    whole = np.array([positions for pair, positions in halves.items() if pair and len(positions) == 2])
    if not len(whole):
        return None
    both = summary([examples[first] for first in whole[:, 0]], scores[whole].prod(axis=1))
    return {
        "pairs": len(whole),
        "exact": both["exact"],
        "any_order": both["any_order"],
        "ci": both["ci"] and {key: both["ci"][key] for key in ("exact", "any_order")},
        "halves": _means(scores[whole.ravel()])["exact"],
    }


def scores_of(examples: Sequence[Example], answers: Iterable[str]) -> Any:
    return np.array([score(example, answer) for example, answer in zip(examples, answers, strict=True)])


def chance_scores(examples: Sequence[Example]) -> Any:
    return np.array([[1 / len(example.choices)] * len(Scores._fields) for example in examples])


def _of_pairs(answered: Sequence[Answered]) -> Figures | None:
    halves = [result for result in answered if result.example.pair]
    examples = [result.example for result in halves]
    if not (pairs := pair_summary(examples, scores_of(examples, (result.answer for result in halves)))):
        return None
    blind = {result.example: result.without_context for result in halves if result.without_context is not None}
    has_choices = all(example.choices for example in examples)
    return pairs | {
        "most_frequent": pair_summary(examples, scores_of(examples, (result.most_frequent for result in halves))),
        "without_context": pair_summary(list(blind), scores_of(list(blind), blind.values())),
        "chance": pair_summary(examples, chance_scores(examples)) if has_choices else None,
    }


def _group(answered: Sequence[Answered]) -> Figures:
    scores = np.array([score(result.example, result.answer) for result in answered])
    floors = {
        "most_frequent": [score(result.example, result.most_frequent) for result in answered],
        "without_context": [score(a.example, a.without_context) for a in answered if a.without_context is not None],
    }
    return {
        **summary([result.example for result in answered], scores),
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


def paired(first: Sequence[Answered], second: Sequence[Answered]) -> list[tuple[Answered, Answered]]:
    """The questions that both runs answered."""
    others = {result.example.id: result for result in second if result.is_scored}
    return [(result, others[result.example.id]) for result in first if result.is_scored and result.example.id in others]


def outcome(pair: tuple[Answered, Answered], counts_as_right: Callable[[Answered], bool] = is_right) -> str:
    """Who is right."""
    first, second = map(counts_as_right, pair)
    if first:
        return "both" if second else "first"
    return "second" if second else "neither"


def comparison(pairs: Sequence[tuple[Answered, Answered]]) -> Figures:
    """The second run's gain over the first, with a paired bootstrap. Only `verdicts` goes by more than matching."""
    first = np.array([score(result.example, result.answer) for result, _ in pairs])
    second = np.array([score(result.example, result.answer) for _, result in pairs])
    intervals = bootstrap([result.example.document for result, _ in pairs], second - first)
    has_verdicts = any(_has_a_verdict(result) for pair in pairs for result in pair)
    return {
        "questions": len(pairs),
        "right": _outcomes(pairs, matches),
        "gain": _means(second - first),
        "ci": dict(zip(Scores._fields, intervals, strict=True)) if intervals else None,
        "verdicts": _compared_by_verdicts(pairs) if has_verdicts else None,
    }


def _outcomes(pairs: Sequence[tuple[Answered, Answered]], counts_as_right: Callable[[Answered], bool]) -> Figures:
    outcomes = Counter(outcome(pair, counts_as_right) for pair in pairs)
    return {who: outcomes[who] for who in ("both", "first", "second", "neither")}


def _compared_by_verdicts(pairs: Sequence[tuple[Answered, Answered]]) -> Figures:
    gains = np.array([[is_right(second) - is_right(first)] for first, second in pairs], dtype=float)
    intervals = bootstrap([result.example.document for result, _ in pairs], gains)
    return {
        "right": _outcomes(pairs, is_right),
        "gain": 100 * float(gains.mean()),
        "ci": {"gain": intervals[0]} if intervals else None,
        "ruled": [sum(map(_has_a_verdict, results)) for results in zip(*pairs, strict=True)],
    }
