import json
from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any

from workbench.corpus.study import ModelRater, Rating, Value
from workbench.store.serialising import now, to_json
from workbench.store.transactions import writing


class ModelRatings:
    """Those of one study."""

    def __init__(self, db: Connection, study: int) -> None:
        self._db, self._study = db, study

    def settings(self) -> dict[str, dict[str, Any]]:
        """By rater."""
        sql = "SELECT name, settings FROM model_raters WHERE study = ? ORDER BY number"
        return {name: json.loads(settings) for name, settings in self._db.execute(sql, [self._study]).fetchall()}

    def set_rater(self, name: str, settings: Mapping[str, Any]) -> None:
        with writing(self._db):
            sql = """INSERT INTO model_raters (study, name, settings) VALUES (?, ?, ?)
                ON CONFLICT (study, name) DO UPDATE SET settings = excluded.settings"""
            self._db.execute(sql, [self._study, name, to_json(settings)])

    def record(self, rater: str, item: str, scores: Mapping[str, Value], failure: str = "") -> None:
        """The same again keeps its time."""
        with writing(self._db):
            self._db.execute(
                "INSERT INTO model_ratings SELECT number, ?, ?, ?, ? FROM model_raters WHERE (study, name) = (?, ?)"
                " ON CONFLICT (rater, item) DO UPDATE"
                " SET failure = excluded.failure, scores = excluded.scores, rated_at = excluded.rated_at"
                " WHERE (failure, scores) != (excluded.failure, excluded.scores)",
                [item, failure, to_json(scores), now(), self._study, rater],
            )

    def raters(self) -> list[ModelRater]:
        sql = """SELECT item, failure, scores, rated_at FROM model_ratings JOIN model_raters ON number = rater
            WHERE (study, name) = (?, ?) ORDER BY item"""
        raters = []
        for name, settings in self.settings().items():
            ratings, failures = list[Rating](), dict[str, str]()
            for item, failure, scores, rated_at in self._db.execute(sql, [self._study, name]).fetchall():
                ratings += [Rating(item, name, key, value, rated_at) for key, value in json.loads(scores).items()]
                if failure:
                    failures[item] = failure
            raters.append(ModelRater(name, settings, tuple(ratings), failures))
        return raters

    def counts(self) -> dict[str, int]:
        """How many items each has rated."""
        sql = """SELECT name, sum(failure = '') FROM model_raters JOIN model_ratings ON number = rater
            WHERE study = ? GROUP BY number ORDER BY number"""
        return dict(self._db.execute(sql, [self._study]).fetchall())
