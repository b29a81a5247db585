"""Calls to an OpenAI-compatible endpoint. The `openai` library makes them, and tries again after a passing fault."""

import json
import os
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import Any

import openai

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat, Completion, Request
from workbench.llm.calls import base_url
from workbench.llm.protocol import (
    Dialect,
    completion_of,
    error_text,
    is_about_room,
    is_about_the_key,
    is_about_the_model,
)

RETRIES = 5
_PULSE_SECONDS = 0.5
_GRACE_SECONDS = 10  # for the calls in flight when the rest are given up, since they are paid for
_ABOUT_THE_REQUEST = (400, 403, 413, 422)
_FAULTS_IN_A_ROW = 3  # after which a 500 is the server's trouble, and not one request's


class Endpoint:
    def __init__(self, chat: Chat) -> None:
        self._chat, self._url, self._key = chat, base_url(chat), os.environ.get(chat.key_variable, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise WorkbenchError(f"${chat.key_variable} has characters that no key has; set it again")
        self._client = openai.OpenAI(
            base_url=self._url,
            api_key=self._key or "none",  # or the library would send $OPENAI_API_KEY
            timeout=chat.timeout,
            max_retries=RETRIES,
            http_client=openai.DefaultHttpxClient(follow_redirects=False),  # the text goes only where the user said
        )
        self._dialect, self._adapting = Dialect(), threading.Lock()
        self._faults_left, self._stops_at = 0, float("inf")

    def stop(self) -> None:
        """No more calls are begun."""
        self._stops_at = min(self._stops_at, time.monotonic() + _GRACE_SECONDS)

    def remarks(self) -> list[str]:
        return [] if self._dialect.temperature else [f"{self._chat.model} refuses temperature 0, so its replies vary."]

    def completions(self, requests: Mapping[str, Request]) -> Iterator[dict[str, Completion]]:
        """By key, as they come, and {} while none does. The first goes alone, so a bad key costs one call."""
        waiting, arrivals = deque(requests), SimpleQueue[tuple[str, Completion | Exception]]()
        failure, in_flight, room = None, 0, 1

        def call(key: str) -> None:
            try:
                arrivals.put((key, self._complete(requests[key])))
            except Exception as error:
                arrivals.put((key, error))

        with self._client:
            while time.monotonic() < self._stops_at:
                while waiting and in_flight < room and self._stops_at == float("inf"):
                    # Not a pool, whose threads would keep a cancelled job's process until their calls time out.
                    threading.Thread(target=call, args=[waiting.popleft()], daemon=True).start()
                    in_flight += 1
                if not in_flight:
                    break
                try:
                    key, arrival = arrivals.get(timeout=_PULSE_SECONDS)
                except Empty:
                    yield {}
                    continue
                in_flight, room = in_flight - 1, self._chat.concurrency
                if isinstance(arrival, Exception):
                    failure = failure or arrival
                    self.stop()
                else:
                    yield {key: arrival}
        if failure:
            raise failure

    def _complete(self, request: Request) -> Completion:
        # `from None`, since the library's errors may quote the key.
        has_limit = True
        while True:
            dialect = self._dialect
            body = (dialect if has_limit else replace(dialect, limit="")).body(self._chat, request)
            try:
                response = self._client.chat.completions.with_raw_response.create(**body)
            except openai.APIStatusError as error:
                status, words = error.status_code, error_text(self._body(error.response.text))
                if status == 400 and has_limit and is_about_room(words):
                    has_limit = False  # the room that is left is less than the limit
                elif status not in _ABOUT_THE_REQUEST or not self._adapt(dialect, words):
                    return self._rejection(status, words)
            except openai.APITimeoutError:
                raise WorkbenchError(
                    f"{self._url} gave no reply in {self._chat.timeout:g} s; raise --timeout"
                ) from None
            except openai.APIConnectionError as error:
                cause = self._without_key(str(error.__cause__ or error))
                raise WorkbenchError(
                    f"{self._url} cannot be reached ({cause}); check the address, and that the server is running"
                ) from None
            else:
                return self._read(self._body(response.text))

    def _adapt(self, sent: Dialect, error: str) -> bool:
        """Whether there is another way to ask."""
        with self._adapting:
            if self._dialect == sent:
                self._dialect = sent.adapted(error)
            return self._dialect != sent

    def _read(self, body: Any) -> Completion:
        if isinstance(body, dict) and body.get("error") and not body.get("choices"):
            return self._rejection(200, error_text(body))
        try:
            completion = completion_of(body) if body else Completion("")
        except ValueError:
            excerpt = error_text(body)[:100]
            raise WorkbenchError(f"{self._url} does not answer as an OpenAI-compatible endpoint: {excerpt}") from None
        self._faults_left = _FAULTS_IN_A_ROW
        return completion

    def _rejection(self, status: int, error: str) -> Completion:
        """Raises unless the trouble is with this request alone."""
        answer = f"{self._url} answered {status} ({error})"
        if is_about_the_key(status, error):
            raise WorkbenchError(f"{answer}; put its key in ${self._chat.key_variable}") from None
        if is_about_the_model(status, error):
            raise WorkbenchError(f"{answer}; check the model's name, and that the address ends as in /v1") from None
        if status == 500 and self._faults_left > 0:
            self._faults_left -= 1
        elif status not in (200, *_ABOUT_THE_REQUEST):
            raise WorkbenchError(answer) from None
        return Completion(error, "rejected")

    def _body(self, text: str) -> Any:
        with suppress(ValueError, RecursionError):
            body = json.loads(text)
            if isinstance(body, dict) and body.get("choices"):
                return body  # untouched, since a local server's key may be a plain word
            return json.loads(self._without_key(json.dumps(body)))
        return self._without_key(text.strip())

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "…") if self._key else text
