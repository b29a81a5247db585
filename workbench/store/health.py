"""Looking at a store without changing it, not even to upgrade it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from workbench.store.connection import open_file
from workbench.store.migrations import format_of
from workbench.store.transactions import StoreError, cause_of


class Health(NamedTuple):
    format: int
    documents: int
    damage: list[str]


def health(path: Path) -> Health:
    try:
        with closing(open_file(path.absolute())) as db:
            if not (reached := format_of(db, path)):
                return Health(0, 0, [])
            damage = [row[0] for row in db.execute("PRAGMA integrity_check(3)") if row[0] != "ok"]
            damage += {f"a row of {row[0]} has lost its {row[2]}" for row in db.execute("PRAGMA foreign_key_check")}
            return Health(reached, db.execute("SELECT count(*) FROM documents").fetchone()[0], damage)
    except sqlite3.Error as error:
        raise StoreError(f"{path}: cannot be read as a store: {cause_of(error) or error}") from error
