"""What each generation of questions was made with."""

import json
from sqlite3 import Connection
from typing import Any, NamedTuple


class Source(NamedTuple):
    kind: str  # asset, model or patterns
    path: str
    sha256: str


class Generation(NamedTuple):
    number: int
    version: str
    started_at: str
    documents: int  # that still have their questions from it
    options: dict[str, Any]
    sources: list[Source] | None  # None in a generation from before they were recorded


def current_generations(db: Connection, kind: str = "") -> list[Generation]:
    sql = """SELECT g.number, g.version, g.started_at, count(*), g.options, g.sources
        FROM documents d JOIN generations g ON g.number = d.generation WHERE ? IN ('', d.kind)
        GROUP BY g.number ORDER BY g.number"""
    return [_generation(*row) for row in db.execute(sql, [kind])]


def _generation(number: int, version: str, started_at: str, documents: int, options: str, stored: str) -> Generation:
    sources = [Source(*source) for source in json.loads(stored)] if stored else None
    return Generation(number, version, started_at, documents, json.loads(options), sources)
