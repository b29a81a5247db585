"""The cache of language models' replies."""

from collections.abc import Iterable, Mapping
from sqlite3 import Connection

from workbench.corpus.chat import Chat, Completion
from workbench.store.serialising import now, to_json
from workbench.store.transactions import writing


class Replies:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def known(self, chat: Chat, keys: Iterable[str]) -> dict[str, Completion]:
        """One that was cut off under a lower limit does not count."""
        sql = """SELECT call, text, ending, input_tokens, output_tokens FROM replies
            WHERE call IN (SELECT value FROM json_each(?)) AND (ending != 'length' OR max_tokens >= ?)"""
        return {key: Completion(*rest) for key, *rest in self._db.execute(sql, [to_json(list(keys)), chat.max_tokens])}

    def add(self, chat: Chat, completions: Mapping[str, Completion]) -> None:
        """A call that a server rejected, or gave nothing for, is not kept: it may fare better next time."""
        rows = [
            (key, chat.model, chat.max_tokens, *completion, now())
            for key, completion in completions.items()
            if completion.ending != "rejected" and completion != Completion("")
        ]
        if rows:
            with writing(self._db):
                self._db.executemany("REPLACE INTO replies VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
