import json
import zlib
from sqlite3 import Connection

from workbench.corpus import WorkbenchError
from workbench.corpus.release import MANIFEST, Files, Release
from workbench.store.serialising import now
from workbench.store.transactions import writing

_OF_THE_RELEASE = "release = (SELECT number FROM releases WHERE name = ?)"


class Releases:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def names(self) -> list[str]:
        return [row[0] for row in self._db.execute("SELECT name FROM releases ORDER BY number")]

    def get(self, name: str) -> Release:
        if name in self.names():
            return Release(name, json.loads(self.file(name, MANIFEST)))
        raise WorkbenchError(f"no release is called {name!r}; the store has: {', '.join(self.names()) or 'none'}")

    def file(self, name: str, path: str) -> bytes:
        sql = f"SELECT content FROM release_files WHERE {_OF_THE_RELEASE} AND path = ?"
        if row := self._db.execute(sql, [name, path]).fetchone():
            return zlib.decompress(row[0])
        raise WorkbenchError(f"the release {name} has no file {path}")

    def files(self, name: str) -> Files:
        sql = f"SELECT path, content FROM release_files WHERE {_OF_THE_RELEASE}"
        return {path: zlib.decompress(content) for path, content in self._db.execute(sql, [self.get(name).name])}

    def has_another(self, name: str, files: Files) -> bool:
        """Whether the name is taken by a release with other contents."""
        return name in self.names() and self.file(name, MANIFEST) != files[MANIFEST]

    def add(self, name: str, folder: str, files: Files) -> None:
        """The same release again changes nothing."""
        packed = {path: zlib.compress(content) for path, content in files.items()}
        with writing(self._db):
            if self.has_another(name, files):
                raise WorkbenchError(
                    f"the store already has another release called {name}; use another store for this one"
                )
            if name in self.names():
                return
            sql = "INSERT INTO releases (name, folder, created_at) VALUES (?, ?, ?) RETURNING number"
            [(number,)] = self._db.execute(sql, [name, folder, now()]).fetchall()
            rows = [(number, path, content) for path, content in packed.items()]
            self._db.executemany("INSERT INTO release_files VALUES (?, ?, ?)", rows)
