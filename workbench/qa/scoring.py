"""Exact match and F1 as SQuAD 2.0's own script computes them, and a score that lets a list come in any order."""

import re
import string
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from workbench.corpus.run import Example
from workbench.qa.choosing import chosen

_WITHOUT_PUNCTUATION = str.maketrans("", "", string.punctuation)
_BETWEEN_ITEMS = re.compile(r"[,;]|\band\b", re.IGNORECASE)


class Scores(NamedTuple):
    exact: float
    f1: float
    any_order: float


def normalised(text: str) -> str:
    return " ".join(re.sub(r"\b(a|an|the)\b", " ", text.lower().translate(_WITHOUT_PUNCTUATION)).split())


def score(example: Example, answer: str) -> Scores:
    """The best over all the valid answers. A choice is right or wrong."""
    if example.choices:
        is_right = float(chosen(example.choices, answer) in example.answers)
        return Scores(is_right, is_right, is_right)
    valid = [text for text in example.answers if normalised(text)] or [""]
    exact = any(normalised(text) == normalised(answer) for text in valid)
    is_reordered = example.unordered and any(_items(text) == _items(answer) for text in valid)
    return Scores(float(exact), max(_f1(text, answer) for text in valid), float(exact or is_reordered))


def _f1(gold: str, answer: str) -> float:
    gold_words, answer_words = normalised(gold).split(), normalised(answer).split()
    if not gold_words or not answer_words:
        return float(gold_words == answer_words)
    return 2 * (Counter(gold_words) & Counter(answer_words)).total() / (len(gold_words) + len(answer_words))


def _items(text: str) -> list[str]:
    return sorted(filter(None, map(normalised, _BETWEEN_ITEMS.split(text))))


def most_frequent(examples: Iterable[Example]) -> dict[str, str]:
    """Each family's most usual answer."""
    counts = Counter((example.family, normalised(next(iter(example.answers), ""))) for example in examples)
    return {family: answer for (family, answer), _ in sorted(counts.items(), key=lambda pair: (pair[1], pair[0]))}
