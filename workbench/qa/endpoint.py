"""Answering through an OpenAI-compatible chat endpoint."""

import os
import random
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import requests

from workbench.corpus import WorkbenchError
from workbench.corpus.run import Settings
from workbench.qa.contexts import as_answer
from workbench.qa.folder import RunFolder
from workbench.qa.prompts import chat_messages
from workbench.qa.watch import Watch

ATTEMPTS = 6
_EMPTY_REPLIES = 2  # after which silence is taken for the model's answer
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 120.0
SILENCE = "(empty reply)"  # not '', which would be right for an unanswerable question


def ask_endpoint(folder: RunFolder, watch: Watch) -> None:
    """Each answer is saved as it comes. The first request that fails for good ends the attempt."""
    client, answered = Client(folder.settings), folder.answers()
    failures = []
    with ThreadPoolExecutor(folder.settings.concurrency) as pool:
        asked = {pool.submit(client.ask, *folder.pair(*ask)): ask for ask in folder.asks if ask not in answered}
        for future in as_completed(asked):
            try:
                if (reply := future.result()) is not None:
                    folder.add_answers([(*asked[future], as_answer(reply, folder.pair(*asked[future])[1]))])
                    folder.tell(answered=1)
            except (WorkbenchError, OSError) as error:
                failures.append(error)
            if failures or watch.is_cancelled or watch.is_orphaned:
                client.closing.set()
    if failures:
        raise failures[0]


class Client:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._key = settings, os.environ.get(settings.key_variable, "").strip()
        self._url = f"{settings.endpoint.rstrip('/').removesuffix('/chat/completions')}/chat/completions"
        self.closing = threading.Event()

    def ask(self, question: str, context: str) -> str | None:
        """None once closing."""
        settings, empty, cause = self._settings, 0, ""
        request = {
            "model": settings.model,
            "messages": chat_messages(question, context),
            "temperature": 0,
            "max_tokens": settings.max_answer,
        }
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        for attempt in range(ATTEMPTS):
            if self.closing.is_set():
                return None
            wait = _FIRST_WAIT * 2**attempt * random.uniform(0.5, 1)
            try:
                reply = requests.post(
                    self._url, json=request, headers=headers, timeout=settings.timeout, allow_redirects=False
                )
            except requests.RequestException as error:  # its message may quote the key
                cause = "timed out" if isinstance(error, requests.Timeout) else f"failed ({type(error).__name__})"
            else:
                if text := self._text_of(reply):
                    return text
                if reply.status_code == 200 and (empty := empty + 1) > _EMPTY_REPLIES:
                    return SILENCE
                cause, after = f"answered {reply.status_code}", reply.headers.get("Retry-After", "")
                wait = min(float(after), _LONGEST_WAIT) if after.isdecimal() else wait
            if attempt + 1 < ATTEMPTS:
                self.closing.wait(wait)
        raise WorkbenchError(f"{self._url} was tried {ATTEMPTS} times, and last {cause}; `qa resume` goes on from here")

    def _text_of(self, reply: requests.Response) -> str:
        """'' for what is worth another try."""
        if reply.status_code in (408, 409, 429) or reply.status_code >= 500:
            return ""
        if reply.status_code != 200:
            excerpt = " ".join((reply.text.replace(self._key, "…") if self._key else reply.text).split())[:200]
            hint = f"; put its key in ${self._settings.key_variable}" if reply.status_code in (401, 403) else ""
            raise WorkbenchError(f"{self._url} answered {reply.status_code} ({excerpt}){hint}")
        try:
            choices = reply.json()["choices"] if reply.content.strip() else []
            content = choices[0]["message"].get("content") if choices else ""
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise WorkbenchError(f"{self._url} does not answer as an OpenAI-compatible endpoint does") from error
        return str(content or "").rpartition("</think>")[2].strip()
