import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from sqlite3 import Connection
from typing import NamedTuple

from workbench.corpus import WorkbenchError
from workbench.corpus.study import CHECK, COMMENT, Decision, Item, Provenance, Study
from workbench.store.model_ratings import ModelRatings
from workbench.store.ratings import Ratings
from workbench.store.serialising import now, to_json
from workbench.store.transactions import writing


class StudyListing(NamedTuple):
    """`progress` is each person's scored and assigned items, and `models` each model rater's rated ones."""

    name: str
    items: int
    progress: dict[str, tuple[int, int]]
    models: dict[str, int]

    @property
    def progress_of_all(self) -> dict[str, tuple[int, int]]:
        return self.progress | {model: (rated, self.items) for model, rated in self.models.items()}


class Studies:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def names(self) -> list[str]:
        return [row[0] for row in self._db.execute("SELECT name FROM studies ORDER BY number")]

    def _number(self, name: str) -> int:
        if row := self._db.execute("SELECT number FROM studies WHERE name = ?", [name]).fetchone():
            return int(row[0])
        raise WorkbenchError(f"no study is called {name!r}; the store has: {', '.join(self.names()) or 'none'}")

    def check_is_new(self, name: str) -> None:
        if not name.strip() or name in self.names():
            raise WorkbenchError(
                f"there is already a study called {name!r}; choose another name"
                if name.strip()
                else "a study needs a name"
            )

    def add(self, study: Study) -> None:
        with writing(self._db):
            self.check_is_new(study.name)
            number = self._db.execute(
                "INSERT INTO studies (name, rubric, design, is_packet, created_at) VALUES (?, ?, ?, ?, ?)",
                [study.name, to_json(study.rubric), to_json(study.design), study.is_packet, now()],
            ).lastrowid
            self._db.executemany(
                "INSERT INTO items (study, id, text, question, answer, provenance) VALUES (?, ?, ?, ?, ?, ?)",
                [(number, i.id, i.text, i.question, i.answer, _dumped(i.provenance)) for i in study.items],
            )
            self.assign(study.name, study.queues)

    def assign(self, name: str, queues: Mapping[str, Sequence[str]]) -> None:
        """After what each rater already has."""
        with writing(self._db):
            number = self._number(name)
            (last,) = self._db.execute("SELECT count(*) + coalesce(max(position), 0) FROM assignments").fetchone()
            rows = [(number, rater, item) for rater, items in queues.items() for item in items]
            self._db.executemany(
                "INSERT INTO assignments VALUES (?, ?, ?, ?)", [(*row, n) for n, row in enumerate(rows, last + 1)]
            )

    def unassign(self, name: str, rater: str, items: Sequence[str]) -> None:
        with writing(self._db):
            rows = [(self._number(name), rater, item) for item in items]
            self._db.executemany("DELETE FROM assignments WHERE (study, rater, item) = (?, ?, ?)", rows)

    def get(self, name: str) -> Study:
        key = [self._number(name)]
        sql = "SELECT rubric, design, is_packet FROM studies WHERE number = ?"
        rubric, design, is_packet = self._db.execute(sql, key).fetchone()
        sql = "SELECT id, text, question, answer, provenance FROM items WHERE study = ? ORDER BY number"
        rows = self._db.execute(sql, key)
        items = tuple(
            Item(item, text, question, answer, _loaded(provenance)) for item, text, question, answer, provenance in rows
        )
        return Study(name, json.loads(rubric), items, self.queues(name), json.loads(design), bool(is_packet))

    def queues(self, name: str) -> dict[str, tuple[str, ...]]:
        queues: dict[str, list[str]] = {}
        sql = "SELECT rater, item FROM assignments WHERE study = ? ORDER BY rater, position"
        for rater, item in self._db.execute(sql, [self._number(name)]):
            queues.setdefault(rater, []).append(item)
        return {rater: tuple(items) for rater, items in queues.items()}

    def ratings(self, name: str) -> Ratings:
        return Ratings(self._db, self._number(name))

    def model_ratings(self, name: str) -> ModelRatings:
        return ModelRatings(self._db, self._number(name))

    def listings(self) -> list[StudyListing]:
        sql = """SELECT rater, sum(scores = ?), count(*) FROM (
            SELECT a.rater, count(r.value) AS scores FROM assignments a
            LEFT JOIN ratings r ON (r.study, r.item, r.rater) = (a.study, a.item, a.rater) AND r.criterion != ?
            WHERE a.study = ? GROUP BY a.rater, a.item) GROUP BY rater"""
        studies = """SELECT number, name, rubric,
            (SELECT count(*) FROM items WHERE study = s.number AND json_extract(provenance, '$.source') IS NOT ?)
            FROM studies s ORDER BY number"""
        listings = []
        for number, name, rubric, items in self._db.execute(studies, [CHECK]).fetchall():
            rows = self._db.execute(sql, [len(json.loads(rubric)["criteria"]), COMMENT, number])
            progress = {rater: (done, assigned) for rater, done, assigned in rows}
            listings.append(StudyListing(name, items, progress, ModelRatings(self._db, number).counts()))
        return listings

    def decide(self, name: str, item: str, decision: Decision, by: str) -> None:
        with writing(self._db):
            self._db.execute(
                "INSERT INTO decisions (study, item, verdict, question, answer, decided_by, decided_at)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)",
                [self._number(name), item, *decision, by, now()],
            )

    def decisions(self, name: str) -> dict[str, Decision]:
        sql = "SELECT item, verdict, question, answer FROM decisions WHERE study = ? ORDER BY number"
        return {item: Decision(*rest) for item, *rest in self._db.execute(sql, [self._number(name)])}


def _dumped(provenance: Provenance) -> str:
    return to_json({key: value for key, value in asdict(provenance).items() if value or value == 0})


def _loaded(text: str) -> Provenance:
    fields = json.loads(text)
    return Provenance(**fields | {name: tuple(fields.get(name, ())) for name in ("answers", "choices", "steps")})
