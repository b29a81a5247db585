"""Opening the SQLite file: its settings, its migrations, and transactions that wait their turn."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import psutil
from sqlite_utils import Database, Migrations

from workbench.corpus import WorkbenchError

_APPLICATION_ID = 0x51475742  # "QGWB"
_BUSY_SECONDS = 60
_NETWORK_FILE_SYSTEMS = ("nfs", "cifs", "smb", "lustre", "gpfs", "ceph", "beegfs", "afs", "fuse.sshfs", "9p")


class StoreError(WorkbenchError):
    """The store cannot be opened or written."""


def connect(path: Path) -> Database:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        db = Database(sqlite3.connect(path, timeout=_BUSY_SECONDS, check_same_thread=False), execute_plugins=False)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{path}: cannot be opened ({error}); choose another file with --store") from error
    try:
        db.execute("PRAGMA foreign_keys = ON")
        _migrate(db, path)
    except sqlite3.Error as error:
        db.close()
        raise StoreError(f"{path}: cannot be opened as a store ({error}); choose another with --store") from error
    except StoreError:
        db.close()
        raise
    return db


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """A transaction that takes the write lock first. A deferred one fails at once if another process writes."""
    if db.conn.in_transaction:
        yield
        return
    try:
        db.conn.execute("BEGIN IMMEDIATE")
        yield
        db.conn.commit()
    except sqlite3.OperationalError as error:
        raise StoreError(f"the store cannot be written: {error}") from error
    finally:
        db.conn.rollback()


def _migrations() -> tuple[Migrations, set[str]]:
    migrations = Migrations("workbench")
    scripts = sorted(
        (f.name, f.read_text("utf-8")) for f in files("workbench.schema").iterdir() if f.name.endswith(".sql")
    )
    for name, script in scripts:

        def apply(db: Database, script: str = script) -> None:
            db.executescript(script)

        migrations(name=name)(apply)
    return migrations, {name for name, _ in scripts}


def _migrate(db: Database, path: Path) -> None:
    migrations, known = _migrations()
    application, tables = db.execute(
        "SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
    ).fetchone()
    if tables and application != _APPLICATION_ID:
        raise StoreError(f"{path}: is a database, but no store of qg-workbench; choose another with --store")
    applied = {migration.name for migration in migrations.applied(db)}
    if applied - known:
        raise StoreError(f"{path}: was written by a newer qg-workbench; upgrade to open it")
    if not tables and not _is_on_a_network(path):
        _switch_to_wal(db)
    if applied != known:
        with writing(db):
            db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            migrations.apply(db)


def _switch_to_wal(db: Database) -> None:
    """SQLite's busy timeout does not cover this, and two people may create the store at once."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _is_on_a_network(path: Path) -> bool:
    """WAL needs every process on one host."""
    mounts = [m for m in psutil.disk_partitions(all=True) if path.resolve().is_relative_to(m.mountpoint)]
    return bool(mounts) and max(mounts, key=lambda m: len(m.mountpoint)).fstype.startswith(_NETWORK_FILE_SYSTEMS)
