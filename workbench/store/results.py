import json
from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any

from workbench.store.serialising import now
from workbench.store.transactions import writing


class Results:
    """Those of one kind of job, each as JSON."""

    def __init__(self, db: Connection, table: str) -> None:
        self._db, self._table = db, table

    def add(self, results: Mapping[str, object]) -> None:
        with writing(self._db):
            self._db.execute(
                f"INSERT INTO {self._table} (made_at, results) VALUES (?, ?)", [now(), json.dumps(results)]
            )

    def latest(self) -> dict[str, Any]:
        row = self._db.execute(f"SELECT made_at, results FROM {self._table} ORDER BY number DESC LIMIT 1").fetchone()
        return {**json.loads(row[1]), "made_at": row[0]} if row else {}
