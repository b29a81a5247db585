"""A document's handout: its picks, its setup, and the changes that can be undone."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from sqlite3 import Connection
from typing import Any

from workbench.corpus.from_json import with_tuples
from workbench.corpus.handout import Item, Pick, Setup
from workbench.store.decisions import Decisions
from workbench.store.questions import IN_ORDER, JOINED
from workbench.store.serialising import now, to_json
from workbench.store.transactions import StoreError, writing

_INSERT = "INSERT OR REPLACE INTO picks SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9 FROM questions WHERE id = ?1"
_NUMBER = "(SELECT number FROM documents WHERE id = ?)"
_STANDS = "q.decision NOT IN ('rejected', 'replaced', 'withdrawn')"


class Picks:
    def __init__(self, db: Connection) -> None:
        self._db, self._decisions = db, Decisions(db)

    def of(self, document: str) -> list[Pick]:
        """Those taken out again too, which keep their wording. A rejected question is not picked."""
        return self._read(document, f"p.is_picked AND {_STANDS}")

    def save(self, picks: Iterable[Pick]) -> None:
        with writing(self._db):
            for pick in picks:
                if not self._write(pick):
                    raise StoreError("That question was just generated anew, so the change was not saved.")

    def remove(self, questions: Iterable[str]) -> None:
        with writing(self._db):
            self._db.executemany("DELETE FROM picks WHERE question = ?", [(name,) for name in questions])

    def begin(self, document: str, picks: Iterable[Pick]) -> None:
        """Those to start from, unless someone has started."""
        with writing(self._db):
            if not self.of(document):
                for pick in picks:
                    self._write(pick)

    def setup(self, document: str) -> Setup | None:
        row = self._db.execute(f"SELECT setup FROM handouts WHERE document = {_NUMBER}", [document]).fetchone()
        return Setup(**json.loads(row[0])) if row else None

    def set_up(self, document: str, setup: Setup) -> None:
        with writing(self._db):
            self._db.execute(
                f"INSERT OR REPLACE INTO handouts VALUES ({_NUMBER}, ?)", [document, to_json(asdict(setup))]
            )

    @contextmanager
    def changing(self, document: str, author: str, summary: str) -> Iterator[None]:
        """What is done inside, a decision included, is one step to undo."""
        with writing(self._db):
            picks, setup, step = self._stored(document), self.setup(document), self._decisions.last_step(author)
            yield
            later = self._stored(document)
            earlier: dict[str, Any] = {
                "changed": [pick for name, pick in picks.items() if later.get(name) != pick],
                "added": [name for name in later if name not in picks],
                "setup": asdict(setup or Setup()) if setup != self.setup(document) else None,
            }
            decision = new_step if (new_step := self._decisions.last_step(author)) != step else None
            if decision or any(earlier.values()):
                self._db.execute(
                    "INSERT INTO handout_history (document, author, made_at, summary, earlier, decision_step)"
                    f" VALUES ({_NUMBER}, ?, ?, ?, ?, ?)",
                    [document, author, now(), summary, to_json(earlier), decision],
                )

    def undo(self, document: str, author: str) -> str:
        """The author's last change to this handout, whenever it was made. Returns its summary, or ''."""
        sql = f"""SELECT number, summary, earlier, decision_step FROM handout_history
            WHERE document = {_NUMBER} AND author = ? AND NOT is_undone ORDER BY number DESC LIMIT 1"""
        with writing(self._db):
            if not (row := self._db.execute(sql, [document, author]).fetchone()):
                return ""
            number, summary, earlier, step = row[0], str(row[1]), json.loads(row[2]), row[3]
            if step:
                self._decisions.undo_step(step)
            self.remove(earlier["added"])
            for fields in earlier["changed"]:
                self._write(_pick(*fields))
            if earlier["setup"]:
                self.set_up(document, Setup(**earlier["setup"]))
            self._db.execute("UPDATE handout_history SET is_undone = 1 WHERE number = ?", [number])
            return summary

    def _stored(self, document: str) -> dict[str, Pick]:
        return {pick.question: pick for pick in self._read(document, "p.is_picked")}

    def _read(self, document: str, is_picked: str) -> list[Pick]:
        sql = f"""SELECT p.question, {is_picked}, {", ".join(f"p.{column}" for column in Pick._fields[2:])}
            FROM {JOINED} JOIN picks p ON p.question = q.id WHERE d.id = ? {IN_ORDER}"""
        return [_pick(*row[:-1], json.loads(row[-1])) for row in self._db.execute(sql, [document])]

    def _write(self, pick: Pick) -> bool:
        """False if its question is gone."""
        return bool(self._db.execute(_INSERT, [*pick[:-1], to_json(pick.items)]).rowcount)


def _pick(*fields: Any) -> Pick:
    """From a row, or from JSON."""
    question, is_picked, wording, answer, position, form, is_suggested, is_form_chosen, stored_items = fields
    items = tuple(Item._make(with_tuples(item)) for item in stored_items)
    return Pick(
        question, bool(is_picked), wording, answer, position, form, bool(is_suggested), bool(is_form_chosen), items
    )
