import json
from sqlite3 import Connection
from typing import Any, NamedTuple

from workbench.store.serialising import to_json
from workbench.store.transactions import writing

_DOCUMENT = "(SELECT number FROM documents WHERE id = ?)"


class Correction(NamedTuple):
    revision: int
    kind: str  # edit, undo or redo
    author: str
    made_at: str
    summary: str
    patch: list[list[Any]]


class Corrections:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def add(self, document: str, correction: Correction) -> None:
        with writing(self._db):
            row = [document, *correction[:-1], to_json(correction.patch)]
            self._db.execute(f"INSERT INTO corrections VALUES ({_DOCUMENT}, ?, ?, ?, ?, ?, ?)", row)

    def of(self, document: str) -> list[Correction]:
        """Oldest first."""
        sql = f"SELECT {', '.join(Correction._fields)} FROM corrections WHERE document = {_DOCUMENT} ORDER BY revision"
        return [Correction._make([*row, json.loads(patch)]) for *row, patch in self._db.execute(sql, [document])]
