"""The questions that a review has still to score."""

from dataclasses import dataclass

from workbench.store import Filter
from workbench.store.store import Tables
from workbench.study.rubric import quick_rubric

from ..common.filters import patience_for

AT_ONCE = 500  # questions; a longer review goes on with these, and lists the rest meanwhile


@dataclass(frozen=True)
class Unfinished:
    chosen: Filter
    rater: str
    start: str = ""  # a question to begin with, even if it has all its scores

    def first(self, store: Tables) -> tuple[list[str], bool]:
        """Those that are found at once, and whether they are all."""
        found = self.if_quick(store, AT_ONCE)
        is_whole = found is not None and len(found) < AT_ONCE
        if self.start and self.start not in (found or ()):
            return [self.start, *(found if found and is_whole else ())], is_whole
        return found or [], is_whole

    def if_quick(self, store: Tables, limit: int = -1) -> list[str] | None:
        return store.within(patience_for(self.chosen), lambda: self.all(store, limit))

    def all(self, store: Tables, limit: int = -1) -> list[str]:
        criteria = tuple(criterion.name for criterion in quick_rubric().criteria)
        return store.ratings.unfinished(self.chosen, self.rater, criteria, limit, including=self.start)
