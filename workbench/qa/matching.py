"""Exact match and F1 as SQuAD 2.0's own script computes them, and a score that lets a list come in any order.

Every release carries a copy of this file for lm-evaluation-harness, so it imports only the standard library.
"""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

NO_ANSWER = "unanswerable"
_FRACTION = re.compile(r"\d*[¼-¾⅐-⅞]")
_WITHOUT_PUNCTUATION = str.maketrans("", "", string.punctuation)
_BETWEEN_ITEMS = re.compile(r"[,;]|\band\b", re.IGNORECASE)


class Scores(NamedTuple):
    exact: float
    f1: float
    any_order: float


def match(answers: Sequence[str], unordered: bool, answer: str) -> Scores:
    """The best over all the valid `answers`. With none, only '' is right."""
    valid = [text for text in answers if normalised(text)] or [""]
    exact = any(normalised(text) == normalised(answer) for text in valid)
    is_reordered = unordered and any(_items(text) == _items(answer) for text in valid)
    return Scores(float(exact), max(_f1(text, answer) for text in valid), float(exact or is_reordered))


def normalised(text: str) -> str:
    return " ".join(re.sub(r"\b(a|an|the)\b", " ", text.lower().translate(_WITHOUT_PUNCTUATION)).split())


def _f1(gold: str, answer: str) -> float:
    gold_words, answer_words = normalised(gold).split(), normalised(answer).split()
    if not gold_words or not answer_words:
        return float(gold_words == answer_words)
    return 2 * (Counter(gold_words) & Counter(answer_words)).total() / (len(gold_words) + len(answer_words))


def _items(text: str) -> list[str]:
    return sorted(filter(None, map(normalised, _BETWEEN_ITEMS.split(text))))


def spelled_out(text: str) -> str:
    """T5's tokenizer would turn '1½' into '112'."""
    return _FRACTION.sub(lambda found: _spelled(found[0]), text)


def _spelled(fraction: str) -> str:
    return f"{fraction[:-1]} {unicodedata.normalize('NFKC', fraction[-1]).replace('⁄', '/')}".strip()


def as_answer(output: str, context: str) -> str:
    """A model's output in the context's own spelling; '' where it finds no answer."""
    for fraction in sorted(set(_FRACTION.findall(context)), key=len, reverse=True):
        output = output if _spelled(fraction) in context else output.replace(_spelled(fraction), fraction)
    return "" if output.strip(" .\n\"'").lower() == NO_ANSWER else output.strip()
