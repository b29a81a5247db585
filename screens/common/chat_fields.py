"""The fields of every form that asks a language model."""

from collections.abc import Iterable
from dataclasses import replace

from textual.widgets import Input

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat, Request
from workbench.llm.checking import checked
from workbench.services.chatting import preview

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


def show_preview(app: BaseApp, chat: Chat, requests: Iterable[Request]) -> None:
    """The app's --dry-run. It opens once the form has closed."""
    page = Page("The prompt, and the calls", plain(preview(app.store, chat, requests)), wraps=True)
    app.call_later(app.push_screen, page)
