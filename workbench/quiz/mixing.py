"""Giving questions their forms: the one that is asked for, or a mix."""

from collections import Counter
from collections.abc import Iterable
from itertools import cycle, islice

from workbench.corpus import Question
from workbench.corpus.handout import MIXED
from workbench.corpus.question import FORMS
from workbench.quiz.candidates import Candidate, Shapes

# A mix of any size takes its forms from the start of this.
_TURNS = ("choice", "true_false", "gap", "open", "ordering", "choice", "gap", "true_false", "choice", "open")


def shares(count: int) -> Counter[str]:
    return Counter(islice(cycle(_TURNS), count))


def by_need(count: int, taken: Counter[str]) -> list[str]:
    """The forms, with the one first that a mix of `count` most lacks. Any question can be open, so that yields."""
    wanted = shares(count)
    return sorted(
        FORMS, key=lambda form: (taken[form] >= wanted[form], form == "open", taken[form] / (wanted[form] or 0.5))
    )


def each_in(form: str, candidates: Iterable[Candidate], shapes: Shapes) -> list[Question]:
    """For a data set. One with too few choices stays open; one that has no statement, gap or order is left out."""
    if form == "open":
        return [candidate.question for candidate in candidates]
    distinct: dict[object, Question] = {}
    taken = Counter[str]()
    for candidate in candidates:
        forms = {MIXED: by_need(taken.total() + 1, taken), "choice": ["choice", "open"]}.get(form, [form])
        for item in filter(None, (shapes.of(candidate, name) for name in forms)):
            if (content := _content(item)) not in distinct:
                distinct[content] = item
                taken[item.form] += 1
                break
    return list(distinct.values())


def _content(item: Question) -> object:
    """Several open questions can give the same item."""
    if item.form == "open":
        return item.id
    return frozenset(item.steps) or (item.question, item.answer, frozenset(item.choices))
