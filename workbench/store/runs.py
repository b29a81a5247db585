import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from sqlite3 import Connection
from typing import Any, NamedTuple

from workbench.corpus import WorkbenchError
from workbench.corpus.run import Answered, Settings, Verdict, example_of, settings_of
from workbench.store.jobs import Job, Jobs
from workbench.store.serialising import now, to_json
from workbench.store.transactions import writing


class Run(NamedTuple):
    number: int
    name: str
    settings: Settings
    facts: dict[str, Any]
    job: Job | None

    @property
    def is_finished(self) -> bool:
        return "scores" in self.facts

    @property
    def _has_work_left(self) -> bool:
        return not self.is_finished or (bool(self.settings.judge) and "judge" not in self.facts)

    @property
    def is_active(self) -> bool:
        return self.job is not None and self.job.is_active

    @property
    def can_start(self) -> bool:
        return self._has_work_left and self.state not in ("queued", "running")

    @property
    def state(self) -> str:
        """As its job's, but `checking` and `ready` before it is started, and `waiting` for a batch's replies."""
        if self.job is None or (self.job.kind == "check" and self.job.state in ("queued", "running", "done")):
            return "checking" if self.is_active else "ready"
        return "waiting" if self.job.state == "done" and self._has_work_left else self.job.state


class Runs:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def add(self, name: str, settings: Settings) -> int:
        with writing(self._db):
            if name in self.names():
                raise WorkbenchError(f"there is already a run called {name!r}; choose another name")
            sql = "INSERT INTO runs (name, settings, created_at) VALUES (?, ?, ?) RETURNING number"
            return int(self._db.execute(sql, [name, to_json(asdict(settings)), now()]).fetchall()[0][0])

    def names(self) -> list[str]:
        return [row[0] for row in self._db.execute("SELECT name FROM runs ORDER BY number")]

    def all(self) -> list[Run]:
        return self._where("1", [])

    def get(self, name: str) -> Run:
        for run in self._where("name = ?", [name]):
            return run
        raise WorkbenchError(f"no run is called {name!r}; the store has: {', '.join(self.names()) or 'none'}")

    def _where(self, condition: str, values: list[object]) -> list[Run]:
        sql = f"SELECT number, name, settings, facts, job FROM runs WHERE {condition} ORDER BY number"
        return [
            Run(number, name, settings_of(json.loads(settings)), json.loads(facts), job and Jobs(self._db).get(job))
            for number, name, settings, facts, job in self._db.execute(sql, values).fetchall()
        ]

    def set_job(self, run: int, job: int) -> None:
        with writing(self._db):
            self._db.execute("UPDATE runs SET job = ? WHERE number = ?", [job, run])

    def note(self, run: int, facts: Mapping[str, object], losses: Sequence[tuple[int, float]] = ()) -> None:
        """A fact of None is removed. Steps after these were lost with an earlier attempt, and go."""
        with writing(self._db):
            self._db.execute("UPDATE runs SET facts = json_patch(facts, ?) WHERE number = ?", [to_json(facts), run])
            if losses:
                self._db.execute("DELETE FROM run_steps WHERE run = ? AND step >= ?", [run, losses[0][0]])
                self._db.executemany("REPLACE INTO run_steps VALUES (?, ?, ?)", [(run, *row) for row in losses])

    def curve(self, run: int, points: int) -> list[float]:
        """The mean loss of each of at most `points` equal stretches of the steps so far."""
        sql = """SELECT avg(loss) FROM run_steps WHERE run = :run
            GROUP BY (step - 1) * :points / (SELECT max(step) FROM run_steps WHERE run = :run) ORDER BY min(step)"""
        return [row[0] for row in self._db.execute(sql, {"run": run, "points": points})]

    def set_answers(self, run: int, answered: Iterable[Answered], scores: Mapping[str, float]) -> None:
        rows = [(run, position, to_json(result.example), *result[1:5]) for position, result in enumerate(answered)]
        with writing(self._db):
            self._db.executemany("REPLACE INTO run_answers VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
            self.note(run, {"scores": scores})

    def answers(self, run: int) -> list[Answered]:
        sql = "SELECT position, is_a_persons, is_right, author, reason FROM run_verdicts WHERE run = ? ORDER BY made_at"
        verdicts = {
            (position, is_a_persons): Verdict(bool(is_right), author, reason)
            for position, is_a_persons, is_right, author, reason in self._db.execute(sql, [run])
        }
        sql = """SELECT position, example, answer, without_context, most_frequent, outcome FROM run_answers
            WHERE run = ? ORDER BY position"""
        return [
            Answered(example_of(json.loads(example)), *rest)._replace(
                by_model=verdicts.get((position, False)), by_person=verdicts.get((position, True))
            )
            for position, example, *rest in self._db.execute(sql, [run])
        ]

    def set_models_verdicts(self, run: int, verdicts: Mapping[int, Verdict], judge: Mapping[str, object]) -> None:
        """By position, in place of an earlier model's. `judge` joins the run's facts."""
        with writing(self._db):
            self._db.execute("DELETE FROM run_verdicts WHERE run = ? AND NOT is_a_persons", [run])
            self._add_verdicts(run, verdicts, is_a_persons=False)
            self.note(run, {"judge": judge})

    def set_persons_verdict(
        self, run: int, positions: Sequence[int], person: str, is_right: bool | None, reason: str
    ) -> None:
        sql = "DELETE FROM run_verdicts WHERE run = ? AND position = ? AND is_a_persons AND author = ?"
        with writing(self._db):
            self._db.executemany(sql, [(run, position, person) for position in positions])
            if is_right is not None:
                self._add_verdicts(run, dict.fromkeys(positions, Verdict(is_right, person, reason)), is_a_persons=True)

    def _add_verdicts(self, run: int, verdicts: Mapping[int, Verdict], is_a_persons: bool) -> None:
        rows = [(run, n, is_a_persons, v.author, v.is_right, v.reason, now()) for n, v in verdicts.items()]
        self._db.executemany("INSERT INTO run_verdicts VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def remove(self, run: int) -> None:
        with writing(self._db):
            for table, column in (
                ("run_verdicts", "run"),
                ("run_steps", "run"),
                ("run_answers", "run"),
                ("runs", "number"),
            ):
                self._db.execute(f"DELETE FROM {table} WHERE {column} = ?", [run])
