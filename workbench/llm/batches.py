"""A folder with a pair of files in OpenAI's batch format: we write the requests, and someone else the replies."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from workbench.corpus import InputError
from workbench.corpus.chat import Chat, Completion, Request
from workbench.corpus.errors import reading_from, writing_to
from workbench.formats.writing import write_file
from workbench.llm.protocol import Dialect, completion_of, error_text, is_about_the_key, is_about_the_model

REQUESTS, REPLIES = "requests.jsonl", "replies.jsonl"
_NEVER_RUN = ("batch_expired", "batch_cancelled", "request_timeout")


class Batch:
    def __init__(self, chat: Chat) -> None:
        self._chat, self._folder, self._dialect = chat, Path(chat.batch), Dialect()

    def _id(self, key: str) -> str:
        """With the limit, so that a reply that was cut off is not taken for the reply under a higher one."""
        return f"{key}-{self._chat.max_tokens}"

    def read(self, requests: Mapping[str, Request]) -> dict[str, Completion]:
        """From every replies*.jsonl, since a service gives its errors, and each round, a file of their own."""
        keys = {self._id(key): key for key in requests}
        completions: dict[str, Completion] = {}
        for path in sorted(self._folder.glob("replies*.jsonl"), key=lambda path: (path.stat().st_mtime, path)):
            for number, row in _rows(path):
                try:
                    key = keys.get(row["custom_id"])
                    completion = self._completion(row) if key else None
                except (ValueError, KeyError, TypeError, AttributeError) as error:
                    raise InputError(str(path), "is not a reply in OpenAI's batch format", number) from error
                if key and completion and (key not in completions or completion.ending != "rejected"):
                    completions[key] = completion
        return completions

    def _completion(self, row: Mapping[str, Any]) -> Completion | None:
        """None for a request that is worth sending again."""
        response, error = row.get("response") or {}, row.get("error")
        status = response.get("status_code", 400 if error else 200)
        if status == 200 and not error:
            return completion_of(response["body"])
        words = error_text(error or response.get("body"))
        if status in (408, 429) or status >= 500 or (isinstance(error, dict) and error.get("code") in _NEVER_RUN):
            return None
        if is_about_the_key(status, words) or is_about_the_model(status, words):
            raise InputError(str(self._folder), f"the service answered {status} ({words}); remove that file of replies")
        if Dialect().adapted(words) != Dialect():
            self._dialect = self._dialect.adapted(words)
            return None
        return Completion(words, "rejected")

    def write(self, requests: Mapping[str, Request]) -> None:
        with writing_to(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
        write_file(self._folder / REQUESTS, (self._line(key, request) for key, request in requests.items()))

    def _line(self, key: str, request: Request) -> str:
        row = {"custom_id": self._id(key), "method": "POST", "url": "/v1/chat/completions"}
        return json.dumps(row | {"body": self._dialect.body(self._chat, request)}) + "\n"


def _rows(path: Path) -> Iterator[tuple[int, Any]]:
    with reading_from(path):
        lines = path.read_bytes().splitlines()
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield number, json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(str(path), "is not JSON; each reply takes one line", number) from error
