"""Opening the SQLite file in the way that its place and its format allow."""

import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path

from workbench.store.location import beside, is_read_only, network_file_system
from workbench.store.migrations import format_of, migrate, scripts
from workbench.store.transactions import StoreError, cause_of
from workbench.store.whereabouts import WatchedConnection, Whereabouts, set_aside_stray_log

_BUSY_SECONDS = 60
_WORTH_COPYING = 200_000_000
READ_ONLY = "is read-only for you: it can be read, and exported with `qg-workbench export`, but not changed"
ON_A_NETWORK = "writes are slower there, and are safe only if it honours file locks; a local disk is better"
_STRAY_LOG = "and may hold its last ratings: if that store was moved, put the log beside it as its NAME-wal"


def connect(path: Path) -> tuple[sqlite3.Connection, list[str]]:
    """With what its user should be told."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        stray_log = set_aside_stray_log(path)
        with ExitStack() as on_failure:
            db = open_file(path)
            on_failure.callback(db.close)
            db, notices = _for_reading(db, path) if is_read_only(path) else _for_writing(db, path)
            on_failure.pop_all()
    except OSError as error:
        raise StoreError(f"{path}: cannot be opened ({error.strerror}); choose another file with --store") from error
    except sqlite3.Error as error:
        cause = f": {cause}" if (cause := cause_of(error)) else f" as a store ({error}); choose another with --store"
        raise StoreError(f"{path}: cannot be opened{cause}") from error
    if stray_log:
        notices.append(f"is new; {stray_log.name} is the log of an earlier store of that name, {_STRAY_LOG}")
    return db, [f"{path} {notice}" for notice in notices]


def open_file(path: Path) -> sqlite3.Connection:
    """A mere reader must not make the -wal and -shm files, which the store's owner could then not write."""
    if not is_read_only(path):
        return _opened(path.as_uri())
    return _opened(f"{path.as_uri()}?{'mode=ro' if _is_in_use(path) else 'immutable=1'}")


def _is_in_use(path: Path) -> bool:
    return any(beside(path.resolve(), ending).exists() for ending in ("-wal", "-journal"))


def _opened(address: str) -> sqlite3.Connection:
    """With no isolation level, only `writing` begins a transaction."""
    db = sqlite3.connect(
        address,
        timeout=_BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
        factory=WatchedConnection,
    )
    db.execute("PRAGMA foreign_keys = ON")
    return db


def _for_reading(db: sqlite3.Connection, path: Path) -> tuple[sqlite3.Connection, list[str]]:
    """A copy stays whole if the owner starts to write. A large store is not worth the wait."""
    if format_of(db, path) < len(scripts()) or (not _is_in_use(path) and path.stat().st_size < _WORTH_COPYING):
        with closing(db) as original:
            db = _opened("")  # a temporary file, which SQLite deletes
            original.backup(db)
        migrate(db, path, backs_up=False)
    db.execute("PRAGMA query_only = ON")
    return db, [READ_ONLY]


def _for_writing(db: sqlite3.Connection, path: Path) -> tuple[sqlite3.Connection, list[str]]:
    reached, notices = format_of(db, path), []
    if not (network := network_file_system(path)):
        if not reached:
            _set_journal(db, "WAL")
    elif not reached or journal_of(db) == "wal":  # WAL needs every process on one host
        _set_journal(db, "DELETE")
        notices.append(f"is on a network file system ({network}): {ON_A_NETWORK}")
    if reached < len(scripts()) and (backup := migrate(db, path)):
        notices.append(f"was upgraded to format {len(scripts())}; {backup.name} is the store as it was")
    if isinstance(db, WatchedConnection):
        db.whereabouts = Whereabouts(db, path)
    return db, notices


def journal_of(db: sqlite3.Connection) -> str:
    return str(db.execute("PRAGMA journal_mode").fetchone()[0])


def _set_journal(db: sqlite3.Connection, mode: str) -> None:
    """SQLite's busy timeout does not cover this, and two people may create the store at once."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            db.execute(f"PRAGMA journal_mode = {mode}")
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
