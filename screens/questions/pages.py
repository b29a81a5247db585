"""The pages of a filter's questions, some of which take too long to find while a key waits."""

from dataclasses import dataclass

from workbench.corpus import Question
from workbench.store import Filter
from workbench.store.store import Tables

from ..common.filters import patience_for

_AROUND = 500  # rows on either side of a slow page, which are found along with it


@dataclass(frozen=True)
class Stretch:
    """Some questions that follow one another in a list."""

    offset: int
    numbers: list[int]
    is_last: bool

    def covers(self, offset: int, limit: int) -> bool:
        return self.offset <= offset and (self.is_last or offset + limit <= self.offset + len(self.numbers))


class Pages:
    """A slow page is left for a thread to `find`. It is then read from that `stretch`, as the store now has it."""

    def __init__(self, store: Tables, chosen: Filter) -> None:
        self._store, self.chosen = store, chosen
        self.slow_offset: int | None = None
        self.stretch: Stretch | None = None

    def fetch(self, offset: int, limit: int, total: int | None) -> list[Question] | None:
        asked = self._store.asked
        if self.stretch and self.stretch.covers(offset, limit):
            page = asked.among(self.stretch.numbers, self.chosen, offset - self.stretch.offset, limit)
            if len(page) == limit or self.stretch.is_last:  # or else decisions have taken too many out of it
                return page
        quick = self._store.within(patience_for(self.chosen), lambda: asked.browse(self.chosen, offset, limit, total))
        if quick is None:
            self.slow_offset = offset
        return quick

    def find(self, total: int | None, store: Tables) -> Stretch:
        offset = max((self.slow_offset or 0) - _AROUND, 0)
        numbers = store.asked.numbers(self.chosen, offset, 2 * _AROUND, total)
        return Stretch(offset, numbers, is_last=len(numbers) < 2 * _AROUND)
