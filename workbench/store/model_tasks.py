"""The model, prompt and settings behind a rival's questions and a reviewer's verdicts."""

import json
from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any

from workbench import __version__
from workbench.store.serialising import named_rows, now, to_json
from workbench.store.transactions import writing


class ModelTasks:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def add(self, model: str, settings: Mapping[str, object], prompt: str, calls: Mapping[str, int]) -> int:
        with writing(self._db):
            cursor = self._db.execute(
                "INSERT INTO model_tasks (model, version, made_at, settings, prompt, calls) VALUES (?, ?, ?, ?, ?, ?)",
                [model, __version__, now(), to_json(settings), prompt, to_json(calls)],
            )
        assert cursor.lastrowid is not None
        return cursor.lastrowid

    def last_settings(self, task: str = "") -> dict[str, Any]:
        """Of the task, rival or review; by default of either."""
        sql = "SELECT settings FROM model_tasks WHERE ? IN ('', json_extract(settings, '$.task')) ORDER BY number DESC"
        row = self._db.execute(f"{sql} LIMIT 1", [task]).fetchone()
        return json.loads(row[0]) if row else {}

    def get(self, number: int) -> dict[str, Any]:
        (row,) = named_rows(self._db.execute("SELECT * FROM model_tasks WHERE number = ?", [number]))
        return {**row, "settings": json.loads(row["settings"]), "calls": json.loads(row["calls"])}
