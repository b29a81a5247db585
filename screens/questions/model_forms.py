"""The forms that have a language model write questions, or review them."""

from dataclasses import asdict, replace

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat
from workbench.services import reviewing, rival_requests
from workbench.store import Filter

from ..common.base_app import BaseApp
from ..common.chat_fields import ChatFields, StartOrPreview
from ..common.dialogs import Form, Page, text_field, whole_number
from ..common.scope import Scope
from ..widgets.fields import Toggles


def rival(app: BaseApp, chosen: Filter) -> Form:
    fields, action = _chat_fields(app, "rival"), StartOrPreview(app, "rival")
    splits = Toggles(app.store.library.splits() or [""], chosen.splits)
    last_count = app.store.model_tasks.last_settings("rival").get("cap")
    count = text_field(str(last_count or ""), "about as many as ours; or how many of each document")

    def accept() -> Page | None:
        cap = whole_number("The number of questions", count.value) if count.value.strip() else None
        if cap is not None and cap < 1:
            raise WorkbenchError("Ask for at least one question.")
        arguments = {"chat": fields.chat().as_dict(), "options": {"cap": cap}, "splits": splits.narrowed}
        return action.go(arguments, lambda: rival_requests.planned_requests(app.store, arguments))

    shown = {**fields.shown, "Questions": count, "Split": splits, **action.shown}
    return Form("Have a language model write questions, beside ours", shown, accept)


def review(app: BaseApp, chosen: Filter) -> Form:
    fields, action = _chat_fields(app, "review"), StartOrPreview(app, "review")
    scope = Scope(app.store, chosen)

    def accept() -> Page | None:
        arguments = {"chat": fields.chat().as_dict(), "filter": asdict(scope.chosen)}
        return action.go(arguments, lambda: reviewing.planned_requests(app.store, arguments))

    title = f"Have a language model review {scope.named}"
    return Form(title, {**fields.shown, **scope.shown, **action.shown}, accept)


def _chat_fields(app: BaseApp, task: str) -> ChatFields:
    """As they last were, so that Enter finishes a batch. The other task lends its model, but not its prompt."""
    if own := app.store.model_tasks.last_settings(task):
        return ChatFields(Chat.from_dict(own["chat"]))
    other = Chat.from_dict(app.store.model_tasks.last_settings().get("chat", {}))
    return ChatFields(Chat() if other.batch else replace(other, prompt=""))
