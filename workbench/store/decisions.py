"""Accepting, rejecting, rewording and adding questions. Each commits at once, and can be undone."""

from collections.abc import Mapping
from dataclasses import replace
from sqlite3 import Connection

from workbench.corpus import Evidence, Question, WorkbenchError
from workbench.corpus.references import REFERENCE
from workbench.store.filter import Filter, of_documents, of_generators
from workbench.store.overruling import impose, lift
from workbench.store.questions import IN_ORDER, JOINED, Questions, insert_questions
from workbench.store.serialising import dump_questions, now
from workbench.store.transactions import StoreError, writing

_MAX_CHARACTERS = 2_000
_DECIDED = "documents d CROSS JOIN questions q INDEXED BY decided_questions ON q.document = d.number"


class Decisions:
    def __init__(self, db: Connection) -> None:
        self._db, self._asked = db, Questions(db)

    def accept(self, question: str, author: str) -> None:
        with writing(self._db):
            if not (current := self._current(question)).is_vouched_for:
                self._step(current.document, {question: "accepted"}, author)

    def reject(self, question: str, author: str) -> None:
        with writing(self._db):
            if (current := self._current(question)).decision != "rejected":
                self._step(current.document, {question: "rejected"}, author)

    def reword(self, question: str, wording: str, answer: str, author: str) -> str:
        """It is a new question in the old one's place, since ratings stay with the wording that was rated."""
        with writing(self._db):
            old = self._current(question)
            wording, answer = _checked(wording, answer, needs_an_answer=bool(old.answer))
            if (wording, answer) == (old.question, old.answer):
                self.accept(question, author)
                return question
            answers = old.answers if answer == old.answer else (answer,)
            evidence = replace(old.evidence, doubts=(), weaknesses=())
            new = replace(old, question=wording, answer=answer, answers=answers, evidence=evidence, confidence=1.0)
            self._write(new, question)
            self._step(old.document, {question: "replaced", new.id: "reworded"}, author)
            sql = """INSERT OR REPLACE INTO picks
                SELECT ?, is_picked, ?, ?, position, form, 0, is_form_chosen, items FROM picks WHERE question = ?"""
            self._db.execute(sql, [new.id, wording, answer, question])
            return new.id

    def add(self, document: str, wording: str, answer: str, author: str) -> str:
        wording, answer = _checked(wording, answer, needs_an_answer=True)
        new = Question(document, REFERENCE, "own", f"{REFERENCE}.added", wording, answer, (answer,), False, Evidence())
        with writing(self._db):
            self._write(new)
            self._step(document, {new.id: "added"}, author)
        return new.id

    def undo(self, author: str) -> Question | None:
        """The author's last step, whenever it was made. Returns its question."""
        with writing(self._db):
            return self.undo_step(self.last_step(author))

    def last_step(self, author: str, document: str = "") -> int:
        """Of those that stand; 0 if there is none."""
        sql = """SELECT coalesce(max(h.step), 0) FROM decision_history h JOIN questions q ON q.id = h.question
            JOIN documents d ON d.number = q.document WHERE h.author = ? AND NOT h.is_undone AND ? IN ('', d.id)"""
        return int(self._db.execute(sql, [author, document]).fetchone()[0])

    def undo_step(self, step: int) -> Question | None:
        with writing(self._db):
            sql = "SELECT question, earlier FROM decision_history WHERE step = ? AND NOT is_undone ORDER BY number"
            if not (rows := self._db.execute(sql, [step]).fetchall()):
                return None
            first = rows[0][0]
            self._set(self._current(first).document, dict(rows))
            self._db.execute("UPDATE decision_history SET is_undone = 1 WHERE step = ?", [step])
            return self._current(first)

    def rewordings(self, document: str) -> dict[str, str]:
        """The id of each new wording, with that of the one that it replaced."""
        sql = f"""SELECT new.question, old.question FROM {_DECIDED}
            CROSS JOIN decision_history new ON new.question = q.id AND new.decision = 'reworded'
            CROSS JOIN decision_history old ON old.number = new.number - 1 AND old.step = new.step
            WHERE d.id = ? AND q.decision != '' AND q.ruled_status = 'human' AND NOT new.is_undone
            ORDER BY new.number DESC"""
        return dict(self._db.execute(sql, [document]).fetchall())

    def retired(self, document: str) -> dict[str, str]:
        """The questions that the rules no longer ask, whatever people decided about them, each with the reason."""
        sql = f"""SELECT q.id, iif(q.decision = '', q.reason, q.ruled_reason) FROM {JOINED}
            WHERE d.id = ? AND iif(q.decision = '', q.status, q.ruled_status) = 'retired'"""
        return dict(self._db.execute(sql, [document]).fetchall())

    def outdated(self, chosen: Filter) -> list[tuple[str, str]]:
        """The accepted questions that the rules no longer ask, as rows of the document's title and the wording."""
        (where, values), (made_by, generators) = of_documents(chosen, search=False), of_generators(chosen)
        sql = f"""SELECT d.title, q.question FROM {_DECIDED}
            WHERE q.decision != '' AND (q.decision, q.ruled_status) = ('accepted', 'retired') AND {where}
            AND {made_by} {IN_ORDER}"""
        return self._db.execute(sql, [*values, *generators]).fetchall()

    def _current(self, question: str) -> Question:
        if (current := self._asked.get(question)) is None:
            raise StoreError("That question was just generated anew, so nothing was decided.")
        return current

    def _write(self, question: Question, in_place_of: str = "") -> None:
        """Until a step says otherwise it is withdrawn, which is also what undoing that step leaves."""
        if self._asked.get(question.id) is None:
            own = replace(question, status="dropped", reason="", quality=None, worth=None)
            insert_questions(self._db, question.document, dump_questions([own]))
            position = "coalesce((SELECT position FROM questions WHERE id = ?), -1)"
            sql = f"UPDATE questions SET (decision, ruled_status, position) = ('withdrawn', 'human', {position})"
            self._db.execute(f"{sql} WHERE id = ?", [in_place_of, question.id])

    def _step(self, document: str, decisions: Mapping[str, str], author: str) -> None:
        (step,) = self._db.execute("SELECT coalesce(max(step), 0) + 1 FROM decision_history").fetchone()
        self._db.executemany(
            "INSERT INTO decision_history (step, question, decision, earlier, author, made_at)"
            " SELECT ?, id, ?, decision, ?, ? FROM questions WHERE id = ?",
            [(step, decision, author, now(), question) for question, decision in decisions.items()],
        )
        self._set(document, decisions)

    def _set(self, document: str, decisions: Mapping[str, str]) -> None:
        lift(self._db, document)
        self._db.executemany("UPDATE questions SET decision = ?2 WHERE id = ?1", decisions.items())
        impose(self._db, document)


def _checked(wording: str, answer: str, needs_an_answer: bool) -> tuple[str, str]:
    wording, answer = wording.strip(), answer.strip()
    if not wording or (needs_an_answer and not answer):
        raise WorkbenchError("It needs both a question and an answer.")
    if max(len(wording), len(answer)) > _MAX_CHARACTERS:
        raise WorkbenchError(f"A question and its answer may each have {_MAX_CHARACTERS:,} characters.")
    return wording, answer
