"""A model's verdicts on questions, and taking or leaving what it proposes."""

from collections.abc import Iterable
from sqlite3 import Connection

from workbench.corpus import WorkbenchError
from workbench.corpus.review import ModelReview, Proposal
from workbench.store.decisions import Decisions
from workbench.store.questions import IN_ORDER, SELECTED
from workbench.store.serialising import load_question, now
from workbench.store.transactions import writing

_FIELDS = "r.question, r.verdict, r.reason, r.wording, t.model"
_JOINED = """reviews r CROSS JOIN questions q ON q.id = r.question CROSS JOIN documents d ON d.number = q.document
    CROSS JOIN model_tasks t ON t.number = r.task"""
_IS_NOT_LEFT = """NOT EXISTS (SELECT 1 FROM left_proposals p
    WHERE (p.question, p.verdict, p.wording) = (r.question, r.verdict, r.wording))"""
_WAITS = f"r.verdict != 'keep' AND q.status = 'kept' AND q.decision = '' AND NOT d.archived AND {_IS_NOT_LEFT}"


class Reviews:
    def __init__(self, db: Connection) -> None:
        self._db, self._decisions = db, Decisions(db)

    def add(self, reviews: Iterable[ModelReview], task: int) -> None:
        rows = [(review.question, review.verdict, review.reason, review.wording, task) for review in reviews]
        with writing(self._db):
            self._db.executemany("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)", rows)

    def reviewed_by(self, model: str, prompt: str) -> set[str]:
        tasks = "SELECT number FROM model_tasks WHERE (model, prompt) = (?, ?)"
        sql = f"SELECT question FROM reviews WHERE task IN ({tasks})"
        return {row[0] for row in self._db.execute(sql, [model, prompt])}

    def verdicts(self) -> list[tuple[str, str, str]]:
        """Rows of document, question and verdict, without the proposals that a person has left."""
        sql = f"SELECT d.id, r.question, r.verdict FROM {_JOINED} WHERE {_IS_NOT_LEFT} {IN_ORDER}"
        return self._db.execute(sql).fetchall()

    def tasks(self) -> list[tuple[int, int]]:
        """Rows of task and the number of its verdicts that no later one has replaced."""
        return self._db.execute("SELECT task, count(*) FROM reviews GROUP BY task").fetchall()

    def proposals(self, offset: int = 0, limit: int = -1) -> list[Proposal]:
        return self._proposals(f"{IN_ORDER} LIMIT ? OFFSET ?", limit, offset)

    def count_proposals(self) -> int:
        return int(self._db.execute(f"SELECT count(*) FROM {_JOINED} WHERE {_WAITS}").fetchone()[0])

    def proposal(self, question: str) -> Proposal:
        if not (found := self._proposals("AND r.question = ?", question)):
            raise WorkbenchError(f"no proposal is waiting for the question {question!r}")
        return found[0]

    def take(self, proposal: Proposal, author: str) -> int:
        """It becomes the author's own decision. Returns that step, to undo it by."""
        question, review = proposal
        with writing(self._db):
            self._check_is_current(review)
            if review.verdict == "reject":
                self._decisions.reject(question.id, author)
            else:
                self._decisions.reword(question.id, review.wording, question.answer, author)
            return self._decisions.last_step(author)

    def leave(self, proposal: Proposal, author: str) -> None:
        with writing(self._db):
            self._check_is_current(proposal.review)
            row = [*_key(proposal.review), author, now()]
            self._db.execute("INSERT INTO left_proposals VALUES (?, ?, ?, ?, ?)", row)

    def reopen(self, proposal: Proposal) -> None:
        with writing(self._db):
            sql = "DELETE FROM left_proposals WHERE (question, verdict, wording) = (?, ?, ?)"
            self._db.execute(sql, _key(proposal.review))

    def _check_is_current(self, review: ModelReview) -> None:
        if _key(self.proposal(review.question).review) != _key(review):
            raise WorkbenchError("A review has just changed that proposal, so nothing was decided.")

    def _proposals(self, ending: str, *values: object) -> list[Proposal]:
        sql, width = f"SELECT {_FIELDS}, {SELECTED} FROM {_JOINED} WHERE {_WAITS} {ending}", len(ModelReview._fields)
        return [Proposal(load_question(*r[width:]), ModelReview(*r[:width])) for r in self._db.execute(sql, values)]


def _key(review: ModelReview) -> list[str]:
    return [review.question, review.verdict, review.wording]
