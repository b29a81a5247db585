"""One rater's pass through some questions: where they are, and what can be undone."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from workbench.study._rubric import COMMENT, COMPETENCE

Value = int | str


class RatingBook(Protocol):
    def of(self, question: str, rater: str) -> dict[str, Value]: ...

    def set(self, question: str, rater: str, criterion: str, value: Value | None) -> None: ...


class Review:
    def __init__(self, book: RatingBook, rater: str, questions: Sequence[str], start: int = 0) -> None:
        self._book, self.rater, self.questions = book, rater, questions
        self._undo: list[tuple[int, int, str, Value | None]] = []
        self.position = self.criterion = 0
        self.go_to(start)

    @property
    def question(self) -> str | None:
        """None once past the last."""
        return self.questions[self.position] if self.position < len(self.questions) else None

    @property
    def values(self) -> dict[str, Value]:
        return self._book.of(self.question, self.rater) if self.question else {}

    def go_to(self, position: int) -> None:
        self.position = max(0, min(position, len(self.questions)))
        scored = self.values
        self.criterion = next((n for n, criterion in enumerate(COMPETENCE) if criterion.name not in scored), 0)

    def shuffle_rest(self, chance: Random) -> None:
        """What has been scored keeps its place, so that undo still finds it."""
        start = max([self.position, *(position + 1 for position, *_ in self._undo)])
        rest = list(self.questions[start:])
        chance.shuffle(rest)
        self.questions = [*self.questions[:start], *rest]
        self.go_to(self.position)

    def move_criterion(self, by: int) -> None:
        self.criterion = (self.criterion + by) % len(COMPETENCE)

    def score(self, value: int) -> None:
        """Save it, and go on to the next criterion or question."""
        if self.question is None:
            return
        self._save(COMPETENCE[self.criterion].name, value)
        if self.criterion + 1 < len(COMPETENCE):
            self.criterion += 1
        elif all(criterion.name in self.values for criterion in COMPETENCE):
            self.go_to(self.position + 1)
        else:
            self.go_to(self.position)

    def comment(self, text: str) -> None:
        self._save(COMMENT, text.strip() or None)

    def undo(self) -> bool:
        """Restore the last value that was changed, and return to it."""
        if not self._undo:
            return False
        position, criterion, name, earlier = self._undo[-1]
        self._book.set(self.questions[position], self.rater, name, earlier)
        self.position, self.criterion = position, criterion
        self._undo.pop()
        return True

    def _save(self, name: str, value: Value | None) -> None:
        if self.question is not None:
            earlier = self.values.get(name)
            self._book.set(self.question, self.rater, name, value)
            self._undo.append((self.position, self.criterion, name, earlier))
