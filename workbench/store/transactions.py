"""Writes that wait their turn, and say why they cannot be made."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from workbench.corpus import WorkbenchError
from workbench.store.whereabouts import WatchedConnection, Whereabouts

_CAUSES = {
    "SQLITE_READONLY": "it is read-only for you; work on a copy, or ask its owner for the right to write",
    "SQLITE_FULL": "the disk is full; what was saved is safe, so make room and try again",
    # A quota or a limit on file size shows as this.
    "SQLITE_IOERR": "the disk is full, over quota or failing; what was saved is safe, so make room and try again",
    "SQLITE_CORRUPT": "it is damaged; `qg-workbench doctor` says what to do",
    "SQLITE_BUSY": "another program has kept it locked for a minute; close that program and try again",
}


class StoreError(WorkbenchError):
    """The store cannot be opened or written."""


def cause_of(error: sqlite3.Error) -> str:
    """With its remedy; '' if it is none that we know."""
    name = getattr(error, "sqlite_errorname", None) or ""
    return next((cause for code, cause in _CAUSES.items() if name.startswith(code)), "")


def whereabouts_of(db: sqlite3.Connection) -> Whereabouts | None:
    return db.whereabouts if isinstance(db, WatchedConnection) else None


def check_place(db: sqlite3.Connection) -> None:
    """If the file has left its place, keep what was saved, and say where."""
    if (whereabouts := whereabouts_of(db)) and whereabouts.has_left:
        raise StoreError(whereabouts.keep())


@contextmanager
def writing(db: sqlite3.Connection) -> Iterator[None]:
    """A transaction that takes the write lock first. A deferred one fails at once if another process writes."""
    if db.in_transaction:
        yield
        return
    if (whereabouts := whereabouts_of(db)) and not whereabouts.takes_writes:
        check_place(db)
    try:
        db.execute("BEGIN IMMEDIATE")
        yield
        db.commit()
    except sqlite3.OperationalError as error:
        db.rollback()
        check_place(db)  # with a rollback journal, SQLite calls a file that has moved read-only
        raise StoreError(f"the store cannot be written: {cause_of(error) or error}") from error
    finally:
        db.rollback()
    check_place(db)  # afterwards, so that this write is kept too
