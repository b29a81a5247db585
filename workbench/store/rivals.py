"""Which language models have written questions, and about which documents."""

from collections.abc import Sequence
from sqlite3 import Connection

from workbench.corpus import Question
from workbench.store.questions import Questions
from workbench.store.transactions import writing


class Rivals:
    def __init__(self, db: Connection) -> None:
        self._db, self._asked = db, Questions(db)

    def replace(self, rival: str, document: str, questions: Sequence[Question], task: int) -> None:
        with writing(self._db):
            self._asked.replace_rivals(document, rival, questions)
            sql = "INSERT OR REPLACE INTO rival_documents SELECT ?, number, ? FROM documents WHERE id = ?"
            self._db.execute(sql, [rival, task, document])

    def names(self) -> list[str]:
        return [row[0] for row in self._db.execute("SELECT DISTINCT rival FROM rival_documents ORDER BY rival")]

    def tasks(self) -> list[tuple[str, int, int]]:
        """Rows of rival, task and the number of documents that still have their questions from it."""
        return self._db.execute("SELECT rival, task, count(*) FROM rival_documents GROUP BY 1, 2").fetchall()
