import json
from collections.abc import Mapping
from typing import Any

from sqlite_utils import Database

from workbench.store.serialising import now
from workbench.store.transactions import writing


class Comparisons:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, results: Mapping[str, object]) -> None:
        with writing(self._db):
            self._db.execute("INSERT INTO comparisons (made_at, results) VALUES (?, ?)", [now(), json.dumps(results)])

    def latest(self) -> dict[str, Any]:
        row = self._db.execute("SELECT made_at, results FROM comparisons ORDER BY number DESC LIMIT 1").fetchone()
        return {**json.loads(row[1]), "made_at": row[0]} if row else {}
