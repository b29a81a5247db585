"""One rater's pass through some items: where they are, and what can be undone."""

import time
from collections.abc import Sequence
from itertools import chain, filterfalse
from random import Random
from typing import Protocol

from workbench.corpus.study import COMMENT, Value
from workbench.study.rubric import Rubric


class RatingBook(Protocol):
    def of(self, item: str, rater: str) -> dict[str, Value]: ...

    def set(self, item: str, rater: str, criterion: str, value: Value | None, seconds: float | None = None) -> None: ...


class Review:
    def __init__(self, book: RatingBook, rubric: Rubric, rater: str, items: Sequence[str], start: int = 0) -> None:
        self._book, self.rubric, self.rater, self.items = book, rubric, rater, items
        self._undo: list[tuple[int, int, str, Value | None]] = []
        self.position = self.criterion = 0
        self._since = time.monotonic()
        self.go_to(start)

    @property
    def item(self) -> str | None:
        """None once past the last."""
        return self.items[self.position] if self.position < len(self.items) else None

    @property
    def values(self) -> dict[str, Value]:
        return self._book.of(self.item, self.rater) if self.item else {}

    @property
    def awaits_comment(self) -> bool:
        values = self.values
        return self.rubric.is_scored(values) and self.rubric.lacks_comment(values)

    def go_to(self, position: int) -> None:
        self.position, self._since = max(0, min(position, len(self.items))), time.monotonic()
        scored = self.values
        self.criterion = next((n for n, c in enumerate(self.rubric.criteria) if c.name not in scored), 0)

    def go_to_unfinished(self, start: int, wraps: bool = False) -> None:
        """The first from `start` on; with none, past the last."""
        order = chain(range(start, len(self.items)), range(start if wraps else 0))
        unfinished = (n for n in order if not self.rubric.is_finished(self._book.of(self.items[n], self.rater)))
        self.go_to(next(unfinished, len(self.items)))

    @property
    def changes(self) -> int:
        """How many scores and comments can be undone."""
        return len(self._undo)

    def widen(self, items: Sequence[str]) -> int:
        """Put the rest of a longer list around the items. Returns how many now come before them."""
        known = set(self.items)
        shift = next((n for n, item in enumerate(items) if item in known), 0)
        self.extend(items[shift:])
        self.items = [*items[:shift], *self.items]
        self._undo = [(at + shift, criterion, name, value) for at, criterion, name, value in self._undo]
        self.position += shift
        return shift

    def extend(self, items: Sequence[str]) -> None:
        """With those that it lacks."""
        was_past_the_last = self.item is None
        self.items = [*self.items, *filterfalse(set(self.items).__contains__, items)]
        if was_past_the_last:
            self.go_to(self.position)

    def shuffle_rest(self, chance: Random) -> None:
        rest = list(self.items[self._start_of_rest() :])
        chance.shuffle(rest)
        self.replace_rest(rest)

    def replace_rest(self, items: Sequence[str], settled: int = 0) -> None:
        """The first `settled` keep their places. No item comes twice."""
        self.items = self.items[: max(self._start_of_rest(), settled)]
        self.extend(items)
        self.go_to(self.position)

    def _start_of_rest(self) -> int:
        """What has been scored keeps its place, so that undo still finds it."""
        return max([self.position, *(position + 1 for position, *_ in self._undo)])

    def move_criterion(self, by: int) -> None:
        self.criterion = (self.criterion + by) % len(self.rubric.criteria)

    def score(self, value: int) -> bool:
        """Save it, and go on to the next criterion or item. False if it is none of the criterion's points."""
        criterion = self.rubric.criteria[self.criterion]
        if self.item is None or value not in criterion.points:
            return False
        self._save(criterion.name, value)
        if self.criterion + 1 < len(self.rubric.criteria):
            self.criterion += 1
        elif not self.awaits_comment:
            self.go_to_unfinished(self.position)
        return True

    def comment(self, text: str) -> None:
        was_awaited = self.awaits_comment
        self._save(COMMENT, text.strip() or None)
        if was_awaited:
            self.go_to_unfinished(self.position)

    def undo(self) -> bool:
        """Restore the last value that was changed, and return to it."""
        if not self._undo:
            return False
        position, criterion, name, earlier = self._undo[-1]
        self._book.set(self.items[position], self.rater, name, earlier)
        self.position, self.criterion, self._since = position, criterion, time.monotonic()
        self._undo.pop()
        return True

    def _save(self, name: str, value: Value | None) -> None:
        if self.item is not None:
            earlier, now = self.values.get(name), time.monotonic()
            self._book.set(self.item, self.rater, name, value, round(now - self._since, 2))
            self._undo.append((self.position, self.criterion, name, earlier))
            self._since = now
