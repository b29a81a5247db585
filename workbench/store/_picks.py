from collections.abc import Iterable

from sqlite_utils import Database

from workbench.corpus._question import Pick
from workbench.store._questions import IN_ORDER, JOINED
from workbench.store._transactions import writing


class Picks:
    def __init__(self, db: Database) -> None:
        self._db = db

    def of(self, document: str) -> list[Pick]:
        """Those taken out again too, which keep their wording."""
        sql = f"SELECT p.* FROM {JOINED} JOIN picks p ON p.question = q.id WHERE d.id = ? {IN_ORDER}"
        return [Pick(row[0], bool(row[1]), *row[2:]) for row in self._db.execute(sql, [document])]

    def save(self, picks: Iterable[Pick]) -> None:
        with writing(self._db):
            sql = "INSERT OR REPLACE INTO picks SELECT id, ?2, ?3, ?4 FROM questions WHERE id = ?1"
            self._db.conn.executemany(sql, picks)
