"""Answering without the text. These guesses thin a release, and are its floors."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from workbench.corpus import Question
from workbench.qa.matching import match, normalised

_NEIGHBOURS = 20
_MOST_KNOWN = 5_000  # questions of a family to guess from, which keeps the time in step with the corpus
_BLOCK = 500

_Neighbours = list[tuple[Question, float]]  # each with its likeness, from 0 to 1


class Guess(NamedTuple):
    is_right: bool
    support: float


def guesses(questions: Sequence[Question]) -> dict[str, Guess]:
    """By id. The most alike questions of other documents vote for their own answers."""
    families = defaultdict(list)
    for question in questions:
        families[question.family].append(question)
    return {
        question.id: (_among_choices if question.choices else _in_words)(question, neighbours)
        for family in families.values()
        for question, neighbours in _with_neighbours(family)
    }


def _in_words(question: Question, neighbours: _Neighbours) -> Guess:
    votes: dict[str, float] = defaultdict(float)
    for other, likeness in neighbours:
        votes[normalised(other.answer)] += likeness**2
    if not votes:
        return Guess(False, 0)
    answer = max(votes, key=votes.__getitem__)
    return Guess(bool(match(question.answers, False, answer).exact), votes[answer])


def _among_choices(question: Question, neighbours: _Neighbours) -> Guess:
    """An option gains where it was right, and loses where it was only offered."""
    votes: dict[str, float] = defaultdict(float)
    for other, likeness in neighbours:
        for option in other.choices:
            votes[normalised(option)] += likeness**2 * ((option == other.answer) - 1 / len(other.choices))
    best = max(question.choices, key=lambda option: votes[normalised(option)])
    return Guess(best == question.answer, votes[normalised(best)])


def _with_neighbours(questions: list[Question]) -> Iterator[tuple[Question, _Neighbours]]:
    vectors, stride = _vectors(questions), len(questions) // _MOST_KNOWN + 1
    _, documents = np.unique([question.document for question in questions], return_inverse=True)
    known, known_vectors = questions[::stride], vectors[::stride].T.tocsr()
    for start in range(0, len(questions), _BLOCK):
        block = slice(start, start + _BLOCK)
        # Rounded, so that machines which add in another order still make the same release.
        likeness = (vectors[block] @ known_vectors).toarray().round(6)
        likeness[documents[block, None] == documents[None, ::stride]] = 0
        for question, row in zip(questions[block], likeness, strict=True):
            nearest = np.argsort(-row, kind="stable")[:_NEIGHBOURS]
            yield question, [(known[n], float(row[n])) for n in nearest if row[n]]


def _vectors(questions: list[Question]) -> Any:
    """TF-IDF of words and pairs of words, in rows of length 1."""
    terms = [_terms(question.question) for question in questions]
    holders = Counter(term for row in terms for term in row)
    column_of = {term: column for column, term in enumerate(holders)}
    columns = [column_of[term] for row in terms for term in row]
    rows = np.repeat(np.arange(len(terms)), list(map(len, terms)))
    weights = np.log(1 + len(terms) / np.array(list(holders.values())))[columns]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    return sparse.csr_array((weights, (rows, columns)), shape=(len(terms), len(holders)))


def _terms(question: str) -> list[str]:
    words = ["^", *re.findall(r"\w+", question.lower())]
    return list(dict.fromkeys([*words, *map(" ".join, pairwise(words))]))


def accepted_answers(question: Question) -> set[str]:
    return set(filter(None, map(normalised, question.answers)))


def right_by_the_commonest(questions: Sequence[Question]) -> int:
    """How many of these one could get by giving each family the one answer that suits most of its questions."""
    families: dict[str, Counter[str]] = defaultdict(Counter)
    for question in questions:
        families[question.family].update(accepted_answers(question))
    return sum(max(answers.values(), default=0) for answers in families.values())


def chance(questions: Sequence[Question]) -> float:
    return sum(1 / len(question.choices) for question in questions) / len(questions)
