"""A study's figures, as `study report --json` gives them. Means and tests are over the items' means."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from statistics import fmean, median

from workbench.corpus import ASPECTS
from workbench.corpus.study import GENERATED, Decision, Provenance, Rating
from workbench.study.families import family_figures
from workbench.study.model_agreement import model_figures
from workbench.study.outcomes import Outcome
from workbench.study.panels import Panel
from workbench.study.rubric import Criterion, Rubric, rubric_of
from workbench.study.statistics import Figures, agreement, compare, describe, majority, share

LISTED = 10
_MAX_COMPARED_SOURCES = 12
_GROUPINGS: dict[str, Callable[[Provenance], str]] = {
    "source": lambda provenance: provenance.source,
    "family": lambda provenance: "" if provenance.family in ASPECTS else provenance.family,
    "aspect": lambda provenance: provenance.family if provenance.family in ASPECTS else "",
    "subset": lambda provenance: provenance.subset,
}


def report(panel: Panel, decisions: Mapping[str, Decision], listed: int = LISTED) -> Figures:
    study, rubric, all_outcomes = panel.study, rubric_of(panel.study.rubric), panel.outcomes(decisions)
    worst = sorted((o for o in all_outcomes if o.badness), key=lambda o: -o.badness)
    disputed = sorted((o for o in all_outcomes if o.dispute), key=lambda o: -o.dispute)
    return {
        "study": study.name,
        "design": study.design,
        "labelled": panel.label,
        "counted_models": [model.name for model in panel.counted_models],
        "items": len(all_outcomes),
        "standings": dict(Counter(outcome.standing for outcome in all_outcomes)),
        "provisional": sum(outcome.is_provisional for outcome in all_outcomes),
        "passed": _passed(all_outcomes),
        "criteria": {criterion.name: _criterion(criterion, all_outcomes) for criterion in rubric.criteria},
        "families": family_figures(rubric, all_outcomes),
        "raters": _raters(panel, rubric, all_outcomes),
        "models": {model.name: model_figures(panel, model) for model in panel.models},
        "worst": [_listing(outcome) for outcome in worst[:listed]],
        "disputed": [_listing(outcome) for outcome in disputed[:listed]],
    }


def _passed(all_outcomes: Sequence[Outcome]) -> dict[str, Figures]:
    """By source, of the items with a rating or a decision."""
    verdicts: dict[str, list[bool]] = defaultdict(list)
    for outcome in all_outcomes:
        if outcome.standing != "unrated":
            verdicts[outcome.item.provenance.source or "all"].append(outcome.passed)
    return {source: share(sum(passed), len(passed)) for source, passed in sorted(verdicts.items())}


def _criterion(criterion: Criterion, all_outcomes: Sequence[Outcome]) -> Figures:
    rated = [outcome for outcome in all_outcomes if outcome.of(criterion)]
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    responses: dict[str, Counter[str]] = defaultdict(Counter)
    for outcome in rated:
        source = outcome.item.provenance.source or "all"
        votes[source][str(majority(outcome.of(criterion)))] += 1
        responses[source].update(map(str, outcome.of(criterion)))
    return {
        "label": criterion.label,
        "best": criterion.best,
        "points": {str(point): text for point, text in criterion.points.items()},
        "items": len(rated),
        **(_means(criterion, rated) if criterion.is_a_scale and rated else {}),
        "majority": {source: dict(sorted(counts.items())) for source, counts in sorted(votes.items())},
        "responses": {source: dict(sorted(counts.items())) for source, counts in sorted(responses.items())},
        "agreement": agreement([outcome.of(criterion) for outcome in rated], criterion.is_a_scale),
    }


def _means(criterion: Criterion, rated: Sequence[Outcome]) -> Figures:
    """Every two sources are compared, and as in the wh paper, each aspect or family with each other source."""
    means = [(outcome.item.provenance, fmean(outcome.of(criterion))) for outcome in rated]
    groups: dict[str, dict[str, list[float]]] = {name: defaultdict(list) for name in _GROUPINGS}
    for provenance, mean in sorted(means, key=lambda pair: (pair[0].source != GENERATED, pair[0].source)):
        for name, key in _GROUPINGS.items():
            if key(provenance):
                groups[name][key(provenance)].append(mean)
    groups |= {name: dict(sorted(grouping.items())) for name, grouping in groups.items() if name != "source"}
    sources = list(groups["source"].items())[:_MAX_COMPARED_SOURCES]
    pairs = list(combinations(sources, 2))
    if GENERATED in groups["source"]:
        families = (groups["family"] | groups["aspect"]).items()
        pairs += [(family, source) for family in families for source in sources[1:]]
    described, ends = {}, (min(criterion.points), max(criterion.points))
    for name, grouping in groups.items():
        if grouping:
            described[name] = {key: describe(values, ends) for key, values in grouping.items()}
    return {
        "overall": describe([mean for _, mean in means], ends),
        "by": described,
        "comparisons": [{"a": a, "b": b, **compare(first, second)} for (a, first), (b, second) in pairs],
    }


def _raters(panel: Panel, rubric: Rubric, all_outcomes: Sequence[Outcome]) -> dict[str, Figures]:
    ratings_of: dict[tuple[str, str], dict[str, Rating]] = defaultdict(dict)
    for rating in panel.ratings:
        ratings_of[rating.rater, rating.item][rating.criterion] = rating
    keys = {item.id: item.provenance.expected for item in panel.study.items}
    expected = {item: key for item, key in keys.items() if key is not None}
    raters = {}
    for rater, queue in panel.queues.items():
        done = [item for item in queue if all(c.name in ratings_of[rater, item] for c in rubric.criteria)]
        seconds, checks = [], []
        for item in done:
            scores = [ratings_of[rater, item][criterion.name] for criterion in rubric.criteria]
            times = [score.seconds for score in scores]
            if None not in times:
                seconds.append(sum(filter(None, times)))
            if item in expected:
                checks.append(all(score.value == expected[item] for score in scores))
        raters[rater] = {
            "assigned": len(queue),
            "finished": len(done),
            "median_seconds": median(seconds) if seconds else None,
            "checks": {"passed": sum(checks), "of": len(checks)} if expected else None,
            "bias": {c.name: _bias(rater, c, all_outcomes) for c in rubric.criteria if c.is_a_scale},
        }
    return raters


def _bias(rater: str, criterion: Criterion, all_outcomes: Sequence[Outcome]) -> float | None:
    """How far above the other raters of the same items."""
    gaps = []
    for outcome in all_outcomes:
        by_rater = outcome.scores.get(criterion.name, {})
        others = [score for other, score in by_rater.items() if other != rater]
        if rater in by_rater and others:
            gaps.append(by_rater[rater] - fmean(others))
    return fmean(gaps) if len(gaps) > 1 else None


def _listing(outcome: Outcome) -> Figures:
    item, provenance = outcome.item, outcome.item.provenance
    description = {
        "item": item.id,
        "question": item.question,
        "answer": item.answer,
        "source": provenance.source,
        "rule": provenance.rule,
    }
    judged = {"badness": outcome.badness, "dispute": outcome.dispute, "standing": outcome.standing}
    return description | judged | {"scores": dict(outcome.scores), "comments": outcome.comments}
