"""A study's figures, as `study report --json` gives them. Means and tests are over the items' means."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from statistics import fmean, median

from workbench.corpus import ASPECTS
from workbench.corpus.study import GENERATED, Decision, Provenance, Rating, Study
from workbench.study.outcomes import Outcome, outcomes
from workbench.study.rubric import Criterion, Rubric, rubric_of
from workbench.study.statistics import Figures, agreement, compare, describe, majority

LISTED = 10
_MAX_COMPARED_SOURCES = 12
_GROUPINGS: dict[str, Callable[[Provenance], str]] = {
    "source": lambda own: own.source,
    "family": lambda own: own.family * (own.family not in ASPECTS),
    "aspect": lambda own: own.family * (own.family in ASPECTS),
    "subset": lambda own: own.subset,
}


def report(study: Study, ratings: Sequence[Rating], decisions: Mapping[str, Decision], listed: int = LISTED) -> Figures:
    rubric = rubric_of(study.rubric)
    found = outcomes(study, rubric, ratings, decisions)
    worst = sorted((o for o in found if o.badness), key=lambda o: -o.badness)
    disputed = sorted((o for o in found if o.dispute), key=lambda o: -o.dispute)
    return {
        "study": study.name,
        "design": study.design,
        "items": len(found),
        "standings": dict(Counter(outcome.standing for outcome in found)),
        "provisional": sum(outcome.is_provisional for outcome in found),
        "criteria": {criterion.name: _criterion(criterion, found) for criterion in rubric.criteria},
        "raters": _raters(study, rubric, ratings, found),
        "worst": [_listing(outcome) for outcome in worst[:listed]],
        "disputed": [_listing(outcome) for outcome in disputed[:listed]],
    }


def _criterion(criterion: Criterion, found: Sequence[Outcome]) -> Figures:
    rated = [outcome for outcome in found if outcome.of(criterion)]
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
    groups |= {name: dict(sorted(own.items())) for name, own in groups.items() if name != "source"}
    sources = list(groups["source"].items())[:_MAX_COMPARED_SOURCES]
    pairs = list(combinations(sources, 2))
    if GENERATED in groups["source"]:
        pairs += [(own, other) for own in (groups["family"] | groups["aspect"]).items() for other in sources[1:]]
    return {
        "overall": describe([mean for _, mean in means]),
        "by": {name: {key: describe(values) for key, values in own.items()} for name, own in groups.items() if own},
        "comparisons": [{"a": a, "b": b, **compare(first, second)} for (a, first), (b, second) in pairs],
    }


def _raters(study: Study, rubric: Rubric, ratings: Sequence[Rating], found: Sequence[Outcome]) -> dict[str, Figures]:
    given: dict[tuple[str, str], dict[str, Rating]] = defaultdict(dict)
    for rating in ratings:
        given[rating.rater, rating.item][rating.criterion] = rating
    expected = {item.id: item.provenance.expected for item in study.items if item.provenance.expected is not None}
    raters = {}
    for rater, queue in study.queues.items():
        done = {
            item: given[rater, item] for item in queue if all(c.name in given[rater, item] for c in rubric.criteria)
        }
        times = [[own[c.name].seconds for c in rubric.criteria] for own in done.values()]
        seconds = [sum(filter(None, parts)) for parts in times if None not in parts]
        checks = [all(done[i][c.name].value == expected[i] for c in rubric.criteria) for i in done if i in expected]
        raters[rater] = {
            "assigned": len(queue),
            "finished": len(done),
            "median_seconds": median(seconds) if seconds else None,
            "checks": {"passed": sum(checks), "of": len(checks)} if expected else None,
            "bias": {c.name: _bias(rater, c, found) for c in rubric.criteria if c.is_a_scale},
        }
    return raters


def _bias(rater: str, criterion: Criterion, found: Sequence[Outcome]) -> float | None:
    """How far above the other raters of the same items."""
    shared = [own for outcome in found if rater in (own := outcome.scores.get(criterion.name, {})) and len(own) > 1]
    gaps = [own[rater] - fmean(score for other, score in own.items() if other != rater) for own in shared]
    return fmean(gaps) if len(gaps) > 1 else None


def _listing(outcome: Outcome) -> Figures:
    item, own = outcome.item, outcome.item.provenance
    named = {"item": item.id, "question": item.question, "answer": item.answer, "source": own.source, "rule": own.rule}
    judged = {"badness": outcome.badness, "dispute": outcome.dispute, "standing": outcome.standing}
    return named | judged | {"scores": dict(outcome.scores), "comments": outcome.comments}
