"""The questions to show first of a document, in the library and on the page that `ask` prints."""

from collections.abc import Iterable, Iterator

from workbench.corpus import Question
from workbench.selection.sets import Chooser, suits_a_class

FEW = 8  # questions, which with their answers fit 24 lines
_OF_WHAT_IS_UNSAID = ("implicit", "lifespan", "location_change", "habitat_state")


def best_first(questions: Iterable[Question]) -> Iterator[Question]:
    """The kept ones, each the best to go with those before it. One that they would give away is left out."""
    kept = [question for question in questions if question.status == "kept"]
    chooser = Chooser(kept, FEW, _interest)
    for n in chooser.best_first():
        chooser.take(n)
        yield kept[n]


def _interest(question: Question) -> float:
    """What can be read off one line is the surest, and would otherwise fill the page."""
    if not suits_a_class(question):
        return -0.2
    return 0.2 if question.family in _OF_WHAT_IS_UNSAID else 0
