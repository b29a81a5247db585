from collections.abc import Iterable
from sqlite3 import Connection

from workbench.corpus.study import Rating, Value
from workbench.store.filter import Filter
from workbench.store.questions import IN_ORDER, quickest
from workbench.store.serialising import named_rows, now
from workbench.store.transactions import StoreError, writing

QUICK_REVIEW = 0
_FIELDS = ", ".join(Rating._fields)


class Ratings:
    """Those of one study; by default, of the quick review, whose items are the store's questions."""

    def __init__(self, db: Connection, study: int = QUICK_REVIEW) -> None:
        self._db, self._study = db, study

    def set(self, item: str, rater: str, criterion: str, value: Value | None, seconds: float | None = None) -> None:
        """Commit a score or comment at once. None takes it back; the history keeps both."""
        with writing(self._db):
            if self._study == QUICK_REVIEW:
                if not self._db.execute("SELECT 1 FROM questions WHERE id = ?", [item]).fetchone():
                    raise StoreError("That question was just generated anew, so it was not scored.")
            elif not self._db.execute(
                "SELECT 1 FROM assignments WHERE (study, rater, item) = (?, ?, ?)", [self._study, rater, item]
            ).fetchone():
                raise StoreError("That item has been given to another rater, so it was not scored.")
            self.record([Rating(item, rater, criterion, value, "", seconds)])

    def record(self, ratings: Iterable[Rating]) -> None:
        """Oldest first. One with no time gets the present."""
        with writing(self._db):
            for rating in ratings:
                row = [self._study, *rating._replace(rated_at=rating.rated_at or now())]
                self._db.execute(f"INSERT INTO rating_history (study, {_FIELDS}) VALUES (?, ?, ?, ?, ?, ?, ?)", row)
                if rating.value is None:
                    self._db.execute(
                        "DELETE FROM ratings WHERE (study, item, rater, criterion) = (?, ?, ?, ?)", row[:4]
                    )
                else:
                    self._db.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def of(self, item: str, rater: str) -> dict[str, Value]:
        sql = "SELECT criterion, value FROM ratings WHERE (study, item, rater) = (?, ?, ?)"
        return dict(self._db.execute(sql, [self._study, item, rater]).fetchall())

    def current(self) -> list[Rating]:
        sql = f"SELECT {_FIELDS} FROM ratings WHERE study = ? ORDER BY item, rater, criterion"
        return [Rating(*row) for row in self._db.execute(sql, [self._study])]

    def history(self) -> list[Rating]:
        sql = f"SELECT {_FIELDS} FROM rating_history WHERE study = ? ORDER BY number"
        return [Rating(*row) for row in self._db.execute(sql, [self._study])]

    def last_item(self, rater: str) -> str | None:
        sql = "SELECT item FROM rating_history WHERE study = ? AND rater = ? ORDER BY number DESC LIMIT 1"
        return next((str(row[0]) for row in self._db.execute(sql, [self._study, rater]).fetchall()), None)

    def all(self) -> list[dict[str, Value]]:
        """Every current rating of the quick review with its question, those of archived documents too."""
        return named_rows(
            self._db.execute(
                "SELECT q.id, d.id AS document, q.family, q.subset, q.status, q.question, q.answer,"
                " r.rater, r.criterion, r.value, r.rated_at"
                " FROM ratings r JOIN questions q ON q.id = r.item JOIN documents d ON d.number = q.document"
                f" WHERE r.study = {QUICK_REVIEW} {IN_ORDER}, r.rater, r.criterion"
            )
        )

    def unfinished(
        self, chosen: Filter, rater: str, criteria: tuple[str, ...], limit: int = -1, including: str = ""
    ) -> list[str]:
        """The ids of the questions that lack one of the rater's scores, in the order in which they are browsed.

        `including` is one that keeps its place even if it has them all.
        """
        source, values, order = quickest(chosen)
        marks = ", ".join("?" * len(criteria))
        scored = f"SELECT item FROM ratings WHERE study = {QUICK_REVIEW} AND rater = ? AND criterion IN ({marks})"
        finished = f"{scored} AND item != ? GROUP BY item HAVING count(*) = ?"
        sql = f"SELECT q.id FROM {source} AND q.id NOT IN ({finished}) ORDER BY {', '.join(order)} LIMIT ?"
        # As one value: a thread that fetched half a million rows would keep taking Python's lock from the app.
        values += [rater, *criteria, including, len(criteria), limit]
        (ids,) = self._db.execute(f"SELECT coalesce(group_concat(id, ' '), '') FROM ({sql})", values).fetchone()
        return str(ids).split()
