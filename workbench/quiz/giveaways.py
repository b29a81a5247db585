"""Whether one item on a sheet, or its title, tells a pupil the answer to another item."""

from typing import NamedTuple

from workbench.corpus import Question
from workbench.selection.sets import stems

Words = frozenset[str]
_FEWEST_SHARED = 2  # words, or steps; one may be chance


class Clues(NamedTuple):
    secret: Words  # what a pupil must find
    told: tuple[Words, ...]  # in each sentence that is shown
    options: tuple[Words, ...] = ()
    steps: frozenset[str] = frozenset()

    def gives_away(self, other: "Clues") -> bool:
        if len(self.steps & other.steps) >= _FEWEST_SHARED:
            return True
        # An option states nothing, unless it has both an answer and words of its question.
        stated = [option for option in self.options if len(option & other.told[0]) >= _FEWEST_SHARED]
        return any(other._is_told_by(sentence) for sentence in (*self.told, *stated))

    def clashes_with(self, other: "Clues") -> bool:
        return self.gives_away(other) or other.gives_away(self)

    def _is_told_by(self, sentence: Words) -> bool:
        """Wholly, or for the most part."""
        return 2 * len(self.secret & sentence) > len(self.secret)


def is_the_title(answer: str, title: str) -> bool:
    """Wholly or for the most part. One word of a longer title, as of a dish's name, tells little."""
    secret, told = stems(answer), stems(title)
    return secret <= told and 2 * len(secret) > len(told)


def clues(item: Question, open_form: Question) -> Clues:
    if item.steps:
        return Clues(frozenset(), tuple(map(stems, item.steps)), steps=frozenset(item.steps))
    told = (stems(item.question),)
    if item.form == "true_false":  # it is settled by the answer that it was made from, unless a person wrote it
        return Clues(frozenset() if open_form.answer in item.choices else stems(open_form.answer), told)
    secret = stems(item.answer)
    return Clues(secret - told[0] or secret, told, tuple(map(stems, item.choices)))
