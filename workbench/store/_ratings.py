from datetime import UTC, datetime

from sqlite_utils import Database

from workbench.store._connection import writing
from workbench.store._filter import Filter, of_questions
from workbench.store._questions import IN_ORDER, JOINED

Value = int | str


class Ratings:
    def __init__(self, db: Database) -> None:
        self._db = db

    def set(self, question: str, rater: str, criterion: str, value: Value | None) -> None:
        """Commit a score or comment at once. None takes it back; the history keeps both."""
        key, now = [question, rater, criterion], datetime.now(UTC).isoformat(timespec="milliseconds")
        with writing(self._db):
            self._db.execute(
                "INSERT INTO rating_history (question, rater, criterion, value, rated_at) VALUES (?, ?, ?, ?, ?)",
                [*key, value, now],
            )
            if value is None:
                self._db.execute("DELETE FROM ratings WHERE (question, rater, criterion) = (?, ?, ?)", key)
            else:
                self._db.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", [*key, value, now])

    def of(self, question: str, rater: str) -> dict[str, Value]:
        sql = "SELECT criterion, value FROM ratings WHERE question = ? AND rater = ?"
        return dict(self._db.execute(sql, [question, rater]).fetchall())

    def all(self) -> list[dict[str, Value]]:
        """Every current rating with its question, those of archived documents too."""
        return list(
            self._db.query(
                "SELECT q.id, d.id AS document, q.family, q.subset, q.status, q.question, q.answer,"
                " r.rater, r.criterion, r.value, r.rated_at"
                " FROM ratings r JOIN questions q ON q.id = r.question JOIN documents d ON d.number = q.document"
                f" {IN_ORDER}, r.rater, r.criterion"
            )
        )

    def unfinished(self, chosen: Filter, rater: str, criteria: tuple[str, ...]) -> list[str]:
        """The ids of the questions that lack one of the rater's scores, in the store's order."""
        where, values = of_questions(chosen)
        marks = ", ".join("?" * len(criteria))
        scored = f"SELECT question FROM ratings WHERE rater = ? AND criterion IN ({marks})"
        finished = f"{scored} GROUP BY question HAVING count(*) = ?"
        sql = f"SELECT q.id FROM {JOINED} WHERE {where} AND q.id NOT IN ({finished}) {IN_ORDER}"
        return [row[0] for row in self._db.execute(sql, [*values, rater, *criteria, len(criteria)])]
