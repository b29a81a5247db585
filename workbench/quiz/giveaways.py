"""Whether one item on a sheet tells a pupil the answer to another."""

from typing import NamedTuple

from workbench.corpus import Question
from workbench.selection.sets import stems


class Clues(NamedTuple):
    secret: frozenset[str]  # the words that a pupil must find
    told: tuple[frozenset[str], ...]  # those of each sentence that is shown; options state nothing
    steps: frozenset[str] = frozenset()

    def gives_away(self, other: "Clues") -> bool:
        is_told = bool(other.secret) and any(other.secret <= sentence for sentence in self.told)
        return is_told or len(self.steps & other.steps) > 1

    def clashes_with(self, other: "Clues") -> bool:
        return self.gives_away(other) or other.gives_away(self)


def clues(item: Question, open_form: Question) -> Clues:
    if item.steps:
        return Clues(frozenset(), tuple(map(stems, item.steps)), frozenset(item.steps))
    answer = item.answer
    if item.form == "true_false":  # it is settled by the answer that it was made from, unless a person wrote it
        answer = "" if open_form.answer in item.choices else open_form.answer
    return Clues(stems(answer), (stems(item.question),))
