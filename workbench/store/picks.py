from collections.abc import Iterable

from sqlite_utils import Database

from workbench.corpus.question import Pick
from workbench.store.filter import Filter, of_documents
from workbench.store.questions import IN_ORDER, JOINED
from workbench.store.transactions import StoreError, writing

_INSERT = "INSERT OR {} INTO picks SELECT id, ?2, ?3, ?4 FROM questions WHERE id = ?1"


class Picks:
    def __init__(self, db: Database) -> None:
        self._db = db

    def of(self, document: str) -> list[Pick]:
        """Those taken out again too, which keep their wording. A rejected question is not picked."""
        standing = "q.decision NOT IN ('rejected', 'replaced', 'withdrawn')"
        sql = f"""SELECT p.question, p.is_picked AND {standing}, p.wording, p.answer
            FROM {JOINED} JOIN picks p ON p.question = q.id WHERE d.id = ? {IN_ORDER}"""
        return [Pick(row[0], bool(row[1]), *row[2:]) for row in self._db.execute(sql, [document])]

    def save(self, picks: Iterable[Pick]) -> None:
        with writing(self._db):
            for pick in picks:
                if not self._db.execute(_INSERT.format("REPLACE"), pick).rowcount:
                    raise StoreError("A generation has just replaced that question, so the change was not saved.")

    def begin(self, document: str, picks: Iterable[Pick]) -> None:
        """Those to start from, unless someone has started."""
        with writing(self._db):
            if not self.of(document):
                self._db.conn.executemany(_INSERT.format("IGNORE"), picks)

    def retired(self, chosen: Filter) -> int:
        """How many picked questions the rules no longer ask."""
        where, values = of_documents(chosen, search=False)
        sql = f"""SELECT count(*) FROM picks p CROSS JOIN questions q ON q.id = p.question
            CROSS JOIN documents d ON d.number = q.document WHERE p.is_picked AND q.status = 'retired' AND {where}"""
        return int(self._db.execute(sql, values).fetchone()[0])
