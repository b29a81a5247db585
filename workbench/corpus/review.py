"""What a language model says of a kept question. It changes nothing until a person takes it."""

from typing import NamedTuple

from workbench.corpus.question import Question

VERDICTS = ("keep", "reword", "reject")


class ModelReview(NamedTuple):
    question: str  # its id
    verdict: str
    reason: str
    wording: str = ""  # of a rewording
    model: str = ""


class Proposal(NamedTuple):
    """A rejection or a rewording that waits for a person."""

    question: Question
    review: ModelReview
