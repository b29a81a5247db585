"""Scoring an answer to an example."""

from collections import Counter
from collections.abc import Iterable

from workbench.corpus.run import Example
from workbench.qa.choosing import chosen
from workbench.qa.matching import Scores, match, normalised


def score(example: Example, answer: str) -> Scores:
    """The best over all the valid answers. A choice is right or wrong."""
    if example.choices:
        is_right = float(chosen(example.choices, answer) in example.answers)
        return Scores(is_right, is_right, is_right)
    return match(example.answers, example.unordered, answer)


def most_frequent(examples: Iterable[Example]) -> dict[str, str]:
    """Each family's most usual answer."""
    counts = Counter((example.family, normalised(next(iter(example.answers), ""))) for example in examples)
    return {family: answer for (family, answer), _ in sorted(counts.items(), key=lambda pair: (pair[1], pair[0]))}
