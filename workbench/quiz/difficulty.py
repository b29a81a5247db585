"""An estimate of how hard a question is: how far its answer is from its words in the text. No pupil has tested it."""

import re
from bisect import bisect_left
from collections import defaultdict
from statistics import fmean

from workbench.corpus import ASPECTS, Document, Question
from workbench.selection.sets import stem_of, stems

_FAR = 40  # words; an answer that the text does not have is as far as this
_UNWRITTEN = 0.3  # the weight of the question's words that the text does not have
_EASY, _HARD = 0.25, 0.5


class Difficulty:
    def __init__(self, document: Document) -> None:
        words = list(re.finditer(r"\w+", document.text))
        self._offsets = [word.start() for word in words]
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(words):
            self._places[stem_of(word[0].lower())].append(place)

    def of(self, question: Question) -> float:
        """Of an open question, from 0 (its words stand beside the answer) to 1."""
        words = stems(question.question.partition(" ")[2])  # without the question word
        if not (asked := sorted(words & self._places.keys())) or not question.answer:
            return 1.0
        distances = [
            min((fmean(self._distance(stem, place) for stem in asked) for place in places), default=_FAR)
            for places in self._answer_places(question)
        ]
        distance = fmean(distances or [_FAR]) / _FAR
        return distance + (1 - distance) * _UNWRITTEN * (1 - len(asked) / len(words))

    def _answer_places(self, question: Question) -> list[list[int]]:
        """For each part of the answer, where it may have been read."""
        if question.family in ASPECTS and question.evidence.spans:
            start, end = (bisect_left(self._offsets, offset) for offset in question.evidence.spans[0])
            return [list(range(start, end))]
        return [self._places.get(stem, []) for stem in stems(question.answer)]

    def _distance(self, stem: str, place: int) -> int:
        places = self._places.get(stem, [])
        after = bisect_left(places, place)
        return min([_FAR, *(abs(near - place) for near in places[max(after - 1, 0) : after + 1])])


def in_a_word(difficulty: float) -> str:
    return "easy" if difficulty < _EASY else "medium" if difficulty < _HARD else "hard"
