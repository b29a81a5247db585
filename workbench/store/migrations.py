"""Bringing a store up to this release's format."""

import sqlite3
from contextlib import ExitStack, closing
from functools import cache
from importlib.resources import files
from itertools import count
from pathlib import Path

from workbench.own_process import skipping
from workbench.store.location import beside
from workbench.store.transactions import StoreError, cause_of, writing

_APPLICATION_ID = 0x51475742  # "QGWB"


@cache
def scripts() -> dict[str, str]:
    sql_files = (file for file in files("workbench.schema").iterdir() if file.name.endswith(".sql"))
    return dict(sorted((file.name, file.read_text("utf-8")) for file in sql_files))


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """How many of the scripts it has had. Writes nothing, so a file that is refused stays as it is."""
    application, tables = db.execute(
        "SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
    ).fetchone()
    if tables and application != _APPLICATION_ID:
        raise StoreError(f"{path}: is a database, but not a qg-workbench store; choose another with --store")
    applied = _applied(db)
    if applied - scripts().keys():
        raise StoreError(f"{path}: was written by a newer qg-workbench; upgrade to open it")
    return len(applied)


def _applied(db: sqlite3.Connection) -> set[str]:
    """As sqlite-utils records them."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = '_sqlite_migrations'").fetchone():
        return set()
    return {row[0] for row in db.execute("SELECT name FROM _sqlite_migrations WHERE migration_set = 'workbench'")}


def migrate(db: sqlite3.Connection, path: Path, backs_up: bool = True) -> Path | None:
    """All the way or not at all. Returns the copy of the store as it was, if there was one to copy."""
    # Imported late, since it takes a tenth of the app's start. Where these two are installed, it takes 0.4 s more.
    with skipping("pandas", "numpy"):
        from sqlite_utils import Database, Migrations

    migrations = Migrations("workbench")
    for name, script in scripts().items():

        def apply(db: Database, script: str = script) -> None:
            db.executescript(script)

        migrations(name=name)(apply)
    with ExitStack() as on_failure:
        with writing(db):
            reached = format_of(db, path)  # again: someone else may have been first
            backup = _back_up(path, reached) if backs_up and 0 < reached < len(scripts()) else None
            if backup:  # a failure leaves the store as it was, and the disk may be short of room
                on_failure.callback(backup.unlink)
            db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            migrations.apply(Database(db, execute_plugins=False))
        on_failure.pop_all()
    return backup


def _back_up(path: Path, reached: int) -> Path:
    """Through a connection of its own, since SQLite cannot copy from one that holds the write lock."""
    suffixes = (f"-{n}" if n > 1 else "" for n in count(1))
    names = (beside(path, f".format-{reached}{suffix}.backup") for suffix in suffixes)
    backup, draft = next(name for name in names if not name.exists()), beside(path, ".backup-draft")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(path.stat().st_mode & 0o666)
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as target:
            source.backup(target)
        return draft.rename(backup)
    except (OSError, sqlite3.Error) as error:
        draft.unlink(missing_ok=True)
        cause = error.strerror if isinstance(error, OSError) else cause_of(error) or error
        raise StoreError(f"{path}: must be upgraded, and could not be backed up first: {cause}") from error
