"""Noticing that an open store has left its place, and keeping what was saved in it.

SQLite goes on writing to the log under the old name, and on closing does not fold that log into a file that has moved.
"""

import errno
import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import psutil

from workbench.store.location import beside

_GONE = (errno.ENOENT, errno.ENOTDIR, errno.ESTALE)
_NAMES_OF_THE_DELETED = (".nfs", ".fuse_hidden")  # such a file lasts only while it is open
_WAIT_MILLISECONDS = 3_000


class Whereabouts:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection, self._path, self._identity = connection, path, path.stat()
        self.kept_in: Path | None = None

    @property
    def has_left(self) -> bool:
        try:
            return self.kept_in is not None or not os.path.samestat(self._path.stat(), self._identity)
        except OSError as error:
            return error.errno in _GONE

    @property
    def takes_writes(self) -> bool:
        """Not once it has been kept elsewhere, nor when another file has its name, and so would read its log."""
        return self.kept_in is None and not (self.has_left and self._path.exists())

    def keep(self) -> str:
        """Put all that was saved into one file, and say which. If that fails, it can be called again."""
        self.kept_in = self.kept_in or self._kept()
        event = f"{self._path} was moved, renamed or deleted while it was open"
        if self.kept_in is None:
            return f"{event}, and no copy can be written beside it or in your home folder; make room there"
        return f"{event}. All that was saved is in {self.kept_in}; go on with --store and that file"

    def _kept(self) -> Path | None:
        self._connection.rollback()  # a copy would wait for ever for a write of our own
        open_files = [Path(file.path) for file in psutil.Process().open_files()]
        moved = next(filter(self._is_the_store, open_files), None)
        if moved is None:
            if copy := self._copy():
                self._fold_log_in()  # or a store that is put in its place would take the log for its own
            return copy
        # Whoever has opened it under the new name has a second log, and two logs in one file would damage it.
        has_another_log = beside(moved, "-wal").exists() and beside(moved, "-wal") not in open_files
        return moved if not has_another_log and self._fold_log_in() else self._copy()

    def _is_the_store(self, file: Path) -> bool:
        try:
            return os.path.samestat(file.stat(), self._identity) and not file.name.startswith(_NAMES_OF_THE_DELETED)
        except OSError:
            return False

    def _fold_log_in(self) -> bool:
        try:
            self._connection.execute(f"PRAGMA busy_timeout = {_WAIT_MILLISECONDS}")
            is_blocked, *_ = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.Error:
            return False
        return not is_blocked

    def _copy(self) -> Path | None:
        for folder in (self._path.parent, Path.home()):
            with suppress(OSError, sqlite3.Error):
                return self._copy_into(folder)
        return None

    def _copy_into(self, folder: Path) -> Path:
        for number in count(1):
            copy = folder / f"{self._path.stem}.rescued-{number}.sqlite"
            with suppress(FileExistsError):
                copy.touch(self._identity.st_mode & 0o666 | 0o600, exist_ok=False)
                break
        try:
            with closing(sqlite3.connect(copy)) as target:
                self._connection.backup(target)
        except sqlite3.Error:
            copy.unlink()
            raise
        return copy


class WatchedConnection(sqlite3.Connection):
    whereabouts: Whereabouts | None = None  # a store that is only read has none

    def close(self) -> None:
        self.whereabouts = None
        super().close()


def set_aside_stray_log(path: Path) -> Path | None:
    """Before a store is created. SQLite would delete the log of one that had this name, and share its index."""
    log, index = (beside(path.resolve(), ending) for ending in ("-wal", "-shm"))
    if not (log.exists() or index.exists()) or path.exists():
        return None
    index.unlink(missing_ok=True)
    with suppress(FileNotFoundError):
        if log.stat().st_size:
            names = (beside(log, f".stray-{number}") for number in count(1))
            return log.rename(next(name for name in names if not name.exists()))
        log.unlink()
    return None
