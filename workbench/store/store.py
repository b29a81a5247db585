import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self, TypeVar

from workbench.corpus import Document, Question
from workbench.store.connection import connect
from workbench.store.corrections import Corrections
from workbench.store.decisions import Decisions
from workbench.store.documents import Documents
from workbench.store.filter import Filter
from workbench.store.jobs import Jobs
from workbench.store.model_tasks import ModelTasks
from workbench.store.picks import Picks
from workbench.store.questions import Questions
from workbench.store.ratings import Ratings
from workbench.store.releases import Releases
from workbench.store.replies import Replies
from workbench.store.results import Results
from workbench.store.reviews import Reviews
from workbench.store.rivals import Rivals
from workbench.store.runs import Runs
from workbench.store.studies import Studies
from workbench.store.transactions import check_place, whereabouts_of, writing

_STEPS_BETWEEN_LOOKS = 500_000  # of SQLite's, which take a few hundredths of a second
_STEPS_BETWEEN_QUICK_LOOKS = 2_000
Result = TypeVar("Result")


class Store:
    """One SQLite file, created or migrated on opening. Use each instance from one thread at a time."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).absolute()
        self._db, self._notices = connect(self.path)

    def documents(self, chosen: Filter | None = None) -> Iterator[Document]:
        table = Documents(self._db)
        return (table.get(listing.id) for listing in table.page(chosen or Filter()))

    def questions(self, chosen: Filter | None = None) -> Iterator[Question]:
        return Questions(self._db).page(chosen or Filter())

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Tables(Store):
    """The store as the app, the commands and the jobs use it."""

    def __init__(self, path: str | Path) -> None:
        super().__init__(path)
        self.notices = self._notices  # what its user should be told on opening it
        self.library = Documents(self._db)
        self.corrections = Corrections(self._db)
        self.asked = Questions(self._db)
        self.ratings = Ratings(self._db)
        self.studies = Studies(self._db)
        self.runs = Runs(self._db)
        self.releases = Releases(self._db)
        self.replies = Replies(self._db)
        self.jobs = Jobs(self._db)
        self.picks = Picks(self._db)
        self.decisions = Decisions(self._db)
        self.model_tasks = ModelTasks(self._db)
        self.rivals = Rivals(self._db)
        self.reviews = Reviews(self._db)
        self.comparisons = Results(self._db, "comparisons")
        self.judge_evaluations = Results(self._db, "judge_evaluations")

    def transaction(self) -> AbstractContextManager[None]:
        return writing(self._db)

    def check_place(self) -> None:
        """Raises if the file has been moved, renamed or deleted, having kept what was saved."""
        check_place(self._db)

    @property
    def kept_in(self) -> Path | None:
        """The file that has what was saved, once the store has left its place."""
        whereabouts = whereabouts_of(self._db)
        return whereabouts.kept_in if whereabouts else None

    def close(self) -> None:
        try:
            if not self.kept_in:
                self.check_place()
        finally:
            super().close()

    def give_up_when(self, is_unwanted: Callable[[], bool]) -> None:
        """A long statement then fails, rather than keep a core busy for nobody."""
        self._db.set_progress_handler(is_unwanted, _STEPS_BETWEEN_LOOKS)

    def within(self, seconds: float, read: Callable[[], Result]) -> Result | None:
        """None if it would take longer. Only its own work counts, so a busy machine gives the same answer."""
        deadline = time.thread_time() + seconds
        self._db.set_progress_handler(lambda: time.thread_time() > deadline, _STEPS_BETWEEN_QUICK_LOOKS)
        try:
            return read()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
                raise
            return None
        finally:
            self._db.set_progress_handler(None, 0)

    def changes(self) -> int:
        """A number that differs once another process has written."""
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])
