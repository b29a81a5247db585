"""What the raters made of each item."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from statistics import fmean

from workbench.corpus.study import CHECK, COMMENT, Decision, Item, Rating, Study
from workbench.study.rubric import Criterion, Rubric


@dataclass
class Outcome:
    """`scores` are by criterion, then rater."""

    item: Item
    rubric: Rubric
    decision: Decision
    planned: int = 0  # raters
    scores: dict[str, dict[str, int]] = field(default_factory=lambda: defaultdict(dict))
    comments: dict[str, str] = field(default_factory=dict)

    def of(self, criterion: Criterion) -> list[int]:
        return list(self.scores.get(criterion.name, {}).values())

    @property
    def _judged(self) -> list[Criterion]:
        """The criteria that say how good it is, and have a score."""
        return [c for c in self.rubric.criteria if (c.is_a_scale or c.passes) and self.of(c)]

    @property
    def badness(self) -> float:
        """From 0, the best score on every criterion, to 1."""
        return fmean([fmean(map(c.badness, self.of(c))) for c in self._judged] or [0])

    @property
    def dispute(self) -> float:
        """The mean distance between two raters, from 0 to 1."""
        distances = []
        for criterion in self._judged:
            for first, second in combinations(self.of(criterion), 2):
                if criterion.is_a_scale:
                    distances.append(abs(criterion.badness(first) - criterion.badness(second)))
                else:
                    distances.append(float(first != second))
        return fmean(distances or [0])

    @property
    def passed(self) -> bool:
        """By a decision; or else if each scale's mean, and each choice's majority, is among the passing points."""
        if self.decision.verdict:
            return self.decision.verdict != "rejected"
        return bool(self.scores) and all(self.passes(c) for c in self.rubric.criteria if c.passes)

    def passes(self, criterion: Criterion) -> bool:
        if not (scores := self.of(criterion)):
            return False
        if criterion.is_a_scale:
            return min(criterion.passes) <= fmean(scores) <= max(criterion.passes)
        votes = Counter(score in criterion.passes for score in scores)
        return votes[True] > votes[False]

    @property
    def is_provisional(self) -> bool:
        """It stands on some of its planned ratings."""
        is_partial = any(len(self.of(criterion)) < self.planned for criterion in self.rubric.criteria)
        return bool(self.scores) and is_partial and not self.decision.verdict

    @property
    def standing(self) -> str:
        if self.decision.verdict:
            return self.decision.verdict
        if not self.scores:
            return "unrated"
        return "passed" if self.passed else "failed"


def outcomes(
    study: Study, rubric: Rubric, ratings: Iterable[Rating], decisions: Mapping[str, Decision]
) -> list[Outcome]:
    """Without the attention checks."""
    planned = Counter(item for queue in study.queues.values() for item in queue)
    by_item = {
        item.id: Outcome(item, rubric, decisions.get(item.id, Decision()), planned[item.id])
        for item in study.items
        if item.provenance.source != CHECK
    }
    for rating in ratings:
        if rating.item in by_item and rating.criterion == COMMENT:
            by_item[rating.item].comments[rating.rater] = str(rating.value)
        elif rating.item in by_item and isinstance(rating.value, int):
            by_item[rating.item].scores[rating.criterion][rating.rater] = rating.value
    return list(by_item.values())
