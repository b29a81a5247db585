"""The forms that have a language model write questions, or review them."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from typing import Any

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat, Request
from workbench.services import reviewing, rival_requests
from workbench.store import Filter
from workbench.store.store import Tables

from ..common.base_app import BaseApp
from ..common.chat_fields import ChatFields, show_preview
from ..common.dialogs import Form, text_field
from ..common.forms import named, whole_number
from ..widgets.fields import Choice, Toggles

_Planner = Callable[[Tables, Mapping[str, Any]], list[Request]]


def rival(app: BaseApp, chosen: Filter) -> Form:
    fields, action = _chat_fields(app, "rival"), _action()
    splits = Toggles(app.store.library.splits() or [""], chosen.splits)
    last_count = app.store.model_tasks.last_settings("rival").get("cap")
    count = text_field(str(last_count or ""), "about as many as ours; or how many of each document")

    def accept() -> None:
        cap = whole_number("The number of questions", count.value) if count.value.strip() else None
        if cap is not None and cap < 1:
            raise WorkbenchError("Ask for at least one question.")
        arguments = {"chat": fields.chat().as_dict(), "options": {"cap": cap}, "splits": splits.narrowed}
        _start(app, action, "rival", arguments, rival_requests.planned_requests)

    shown = {**fields.shown, "Questions": count, "Split": splits, "Then": action}
    return Form("Have a language model write questions, beside ours", shown, accept)


def review(app: BaseApp, chosen: Filter) -> Form:
    fields, action = _chat_fields(app, "review"), _action()

    def accept() -> None:
        arguments = {"chat": fields.chat().as_dict(), "filter": asdict(chosen)}
        _start(app, action, "review", arguments, reviewing.planned_requests)

    title = f"Have a language model review {named(chosen)}"
    return Form(title, {**fields.shown, "Then": action}, accept)


def _chat_fields(app: BaseApp, task: str) -> ChatFields:
    """As they last were, so that Enter finishes a batch. The other task lends its model, but not its prompt."""
    if own := app.store.model_tasks.last_settings(task):
        return ChatFields(Chat.from_dict(own["chat"]))
    other = Chat.from_dict(app.store.model_tasks.last_settings().get("chat", {}))
    return ChatFields(Chat() if other.batch else replace(other, prompt=""))


def _action() -> Choice:
    return Choice({"start": "start", "preview": "only show the prompt and the calls"}, "start")


def _start(app: BaseApp, action: Choice, kind: str, arguments: Mapping[str, Any], planned: _Planner) -> None:
    if action.value == "preview":
        show_preview(app, Chat.from_dict(arguments["chat"]), planned(app.store, arguments))
    else:
        app.start_job(kind, arguments)
