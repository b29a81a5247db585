"""Best first: by how likely a person is to ask about the same thing, and with little said twice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import groupby
from math import exp

from workbench.asset_files import read_table
from workbench.corpus import Question

TABLE = "prose-rank.toml"
USUAL_WEIGHT = 0.8
PER_SENTENCE = 6
_USUAL_ODDS = 0.12  # of a question about a story, which is ranked 0.5
_OF_A_REPEAT, _OF_A_NEIGHBOUR = 0.35, 0.8  # what the odds keep, after a better question on the answer or the sentence
_LOWEST, _HIGHEST = 0.01, 0.99


@cache
def shipped() -> Mapping[str, Mapping[str, float]]:
    """For each genre, what each feature adds to the logarithm of the odds."""
    return read_table(TABLE)


def rank_of(features: Iterable[str], effects: Mapping[str, float], weight: float) -> float:
    """A pattern's own `weight` shifts the odds, so that 1 puts its questions first."""
    odds = exp(sum(effects.get(feature, 0) for feature in features))
    return _rank(odds / _USUAL_ODDS * _odds(weight) / _odds(USUAL_WEIGHT))


def _odds(chance: float) -> float:
    return chance / max(1 - chance, 1e-6)


def _rank(odds: float) -> float:
    return round(min(max(odds / (1 + odds), _LOWEST), _HIGHEST), 3)


def best_first(questions: Iterable[Question]) -> list[Question]:
    """The kept ones, and then those dropped."""
    unique = _unique(questions)
    answers: dict[str, set[str]] = defaultdict(set)
    for question in unique:
        answers[question.question] |= {question.answer.lower()} if question.status == "kept" else set()
    judged = [
        q.dropped("ambiguous: the passage gives it several answers")
        if q.status == "kept" and len(answers[q.question]) > 1
        else q
        for q in unique
    ]
    kept = sorted((q for q in judged if q.status == "kept"), key=lambda q: q.evidence.events)
    spread = [q for _, own in groupby(kept, lambda q: q.evidence.events) for q in _spread(list(own))]
    ranked = [*_without_repeats(spread), *(q for q in judged if q.status != "kept")]
    return sorted(ranked, key=lambda q: (q.status != "kept", -q.confidence, q.evidence.spans[0]))


def _unique(questions: Iterable[Question]) -> list[Question]:
    """One for each wording and each answer, the paper's before our own."""
    unique: dict[tuple[object, ...], Question] = {}
    worded: set[tuple[str, str]] = set()
    for question in sorted(questions, key=lambda q: (q.status != "kept", q.subset != "paper", -q.confidence)):
        if (question.question, question.answer) not in worded:
            unique.setdefault((question.evidence.spans[0], question.status), question)
        worded.add((question.question, question.answer))
    return list(unique.values())


def _spread(left: list[Question]) -> Iterator[Question]:
    """A sentence's questions, each lowered by the better ones."""
    for _ in range(min(len(left), PER_SENTENCE)):
        yield (best := max(left, key=lambda question: question.confidence))
        start, end = best.evidence.spans[0]
        left = [
            _lowered(
                q, _OF_A_REPEAT if q.evidence.spans[0][0] < end and start < q.evidence.spans[0][1] else _OF_A_NEIGHBOUR
            )
            for q in left
            if q is not best
        ]
    yield from (question.dropped(f"its sentence has {PER_SENTENCE} better questions") for question in left)


def _without_repeats(questions: list[Question]) -> Iterator[Question]:
    given: Counter[str] = Counter()
    for question in sorted(questions, key=lambda question: -question.confidence):
        yield _lowered(question, _OF_A_REPEAT) if given[question.answer.lower()] else question
        given[question.answer.lower()] += question.status == "kept"


def _lowered(question: Question, share: float) -> Question:
    return replace(question, confidence=_rank(_odds(question.confidence) * share))
