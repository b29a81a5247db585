"""The fields of every form that asks a language model."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from textual.widgets import Input

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat, Request
from workbench.llm.checking import checked
from workbench.services.chatting import preview

from ..widgets.fields import Choice
from ..widgets.text import plain
from .base_app import BaseApp
from .dialogs import Page, text_field

_DEFAULTS = Chat()
_FIELDS = {  # by the field of `Chat`: a label, and a hint
    "model": ("Model", "a hub name, a folder, or its name at the endpoint"),
    "endpoint": ("Endpoint", "none; or a URL such as http://localhost:8000/v1"),
    "key_variable": ("Key variable", f"{_DEFAULTS.key_variable}; the name, not the key"),
    "batch": ("Batch folder", "none; or a folder for requests and replies"),
    "prompt": ("Prompt", "ours; or a file with your own"),
    "max_tokens": ("Max tokens", f"{_DEFAULTS.max_tokens}, with the thinking"),
}


class ChatFields:
    """Give `shown` to a Form, and call `chat` in its `accept`. The fields start as `last` has them."""

    def __init__(self, last: Chat = _DEFAULTS) -> None:
        self._last, self._inputs = last, dict[str, Input]()
        for name, (_, hint) in _FIELDS.items():
            value = getattr(last, name)
            self._inputs[name] = text_field("" if value == getattr(_DEFAULTS, name) else str(value), hint)
        self.shown = {_FIELDS[name][0]: field for name, field in self._inputs.items()}

    def given(self) -> dict[str, str | int]:
        """What was filled in, by the field of `Chat`."""
        texts = {name: field.value.strip() for name, field in self._inputs.items() if field.value.strip()}
        if not (limit := texts.get("max_tokens")):
            return dict(texts)
        if not limit.isdecimal() or int(limit) < 1:
            raise WorkbenchError("Max tokens must be a whole number, 1 or more.")
        return {**texts, "max_tokens": int(limit)}

    def chat(self) -> Chat:
        emptied = replace(self._last, **{name: getattr(_DEFAULTS, name) for name in _FIELDS})
        return checked(Chat.from_dict(emptied.as_dict() | self.given()))


class StartOrPreview:
    """The last field of a form that asks a model: the app's --dry-run."""

    def __init__(self, app: BaseApp, kind: str, starting: str = "start") -> None:
        self._app, self._kind = app, kind
        self._choice = Choice({"start": starting, "preview": "only show the prompt and the calls"}, "start")
        self.shown = {"Then": self._choice}

    def go(self, arguments: Mapping[str, Any], requests: Callable[[], Iterable[Request]]) -> Page | None:
        """Return this from the form's `accept`, so that what was typed is still there after a preview."""
        if self._choice.value == "start":
            self._app.start_job(self._kind, arguments)
            return None
        text = preview(self._app.store, Chat.from_dict(arguments["chat"]), requests())
        self._choice.action_pick()  # so that Enter then starts it
        return Page("The prompt, and the calls", plain(text), wraps=True)
