"""The state of background jobs. It lives here so that any process can find them."""

import json
import socket
import time
from collections.abc import Mapping
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from workbench.corpus import WorkbenchError
from workbench.store.serialising import named_rows
from workbench.store.transactions import writing


@dataclass(frozen=True)
class Job:
    number: int
    kind: str
    arguments: dict[str, Any]
    state: str
    host: str
    pid: int | None
    process_started: float | None
    created_at: float
    started_at: float | None
    seen_at: float
    done: int
    total: int
    problems: int
    summary: str
    cancel_requested: bool

    @property
    def is_active(self) -> bool:
        return self.state in ("queued", "running")

    @property
    def share_done(self) -> float:
        if self.state == "done":
            return 1.0
        return min(self.done / self.total, 1.0) if self.total else 0.0

    @property
    def seconds_left(self) -> float | None:
        if self.state != "running" or self.started_at is None or not self.share_done:
            return None
        return (self.seen_at - self.started_at) * (1 / self.share_done - 1)


class Jobs:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def create(self, kind: str, arguments: Mapping[str, object]) -> int:
        with writing(self._db):
            cursor = self._db.execute(
                "INSERT INTO jobs (kind, arguments, state, host, created_at, seen_at)"
                " VALUES (:kind, :arguments, 'queued', :host, :now, :now)",
                {
                    "kind": kind,
                    "arguments": json.dumps(arguments),
                    "host": socket.gethostname(),
                    "now": time.time(),
                },
            )
        assert cursor.lastrowid is not None
        return cursor.lastrowid

    def update(self, number: int, **columns: object) -> None:
        """Change a job that is still active. One that has ended stays as it ended."""
        assignments = ", ".join(f"{column} = :{column}" for column in columns)
        with writing(self._db):
            self._db.execute(
                f"UPDATE jobs SET {assignments} WHERE number = :number AND state IN ('queued', 'running')",
                {**columns, "number": number},
            )

    def get(self, number: int) -> Job:
        for job in self._where("number = ?", [number]):
            return job
        raise WorkbenchError(f"there is no job {number}; `qg-workbench jobs` lists them")

    def latest(self, limit: int = 200) -> list[Job]:
        return self._where("1 ORDER BY number DESC LIMIT ?", [limit])

    def last_arguments(self, kind: str) -> dict[str, Any]:
        """For a form, since batch files and a stopped job both need the same asked again."""
        return next((job.arguments for job in self._where("kind = ? ORDER BY number DESC LIMIT 1", [kind])), {})

    def active(self) -> list[Job]:
        return self._where("state IN ('queued', 'running') ORDER BY number", [])

    def _where(self, condition: str, values: list[object]) -> list[Job]:
        rows = named_rows(self._db.execute(f"SELECT * FROM jobs WHERE {condition}", values))
        return [Job(**row | {"arguments": json.loads(row["arguments"])}) for row in rows]
