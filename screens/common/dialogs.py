"""The two kinds of dialog: a form, and a page to read."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import ScrollableContainer
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from workbench.corpus import WorkbenchError

from ..widgets.fields import Choice, FieldList, Toggles
from ..widgets.text import keyed, plain
from ..widgets.words import WordsField
from .fitted import FittedScreen

_WIDEST_PAGE = 110  # as app.tcss has it


def text_field(value: str = "", placeholder: str = "") -> Input:
    return Input(plain(value).plain, placeholder, classes="line")  # `compact` would style it once more


def whole_number(name: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise WorkbenchError(f"{name} must be a whole number.") from None


class Form(FittedScreen[None], ModalScreen[None]):
    """Enter calls `accept`. If that raises one of our errors, the form stays open and shows it.

    It also stays open under a page that `accept` returns.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "Accept", priority=True),
        Binding("escape", "dismiss", "Cancel"),
        Binding("down", "app.focus_next", "Next field", priority=True),
        Binding("up", "app.focus_previous", "Previous field", priority=True),
        Binding("j", "app.focus_next", "Next field"),
        Binding("k", "app.focus_previous", "Previous field"),
    ]

    def __init__(self, title: str, fields: Mapping[str, Widget], accept: Callable[[], "Page | None"]) -> None:
        super().__init__()
        self._title, self._fields, self._accept = title, fields, accept

    def _key_hints(self) -> list[str]:
        kinds = {type(field) for field in self._fields.values()}
        hints = ["`Enter` accept", "`Esc` cancel"]
        if len(self._fields) > 1:
            hints.append("`↑↓` field")
        if kinds & {Choice, Toggles}:
            hints.append("`←→` choose")
        if Toggles in kinds:
            hints += ["`Space` tick", "`o` only", "`a` all"]
        if WordsField in kinds:
            hints += WordsField.KEYS
        return hints

    def compose(self) -> ComposeResult:
        with FieldList(self._fields, classes="dialog") as dialog:
            dialog.border_title, dialog.border_subtitle = plain(self._title), keyed("  ".join(self._key_hints()))
            for field in self._fields.values():
                yield field.add_class("field", update=False)
            yield Static(id="error")

    def action_accept(self) -> None:
        try:
            page = self._accept()
        except WorkbenchError as error:
            (line := self.query_one("#error", Static)).update(plain(str(error)))
            self.call_after_refresh(line.scroll_visible, animate=False)
        else:
            if isinstance(page, Page):
                self.app.push_screen(page)
            else:
                self.dismiss()


class Page(FittedScreen[None], ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,enter,question_mark", "dismiss", "Close"),
        Binding("j", "scroll(0, 1)", "Down"),
        Binding("k", "scroll(0, -1)", "Up"),
        Binding("h", "scroll(-4, 0)", "Left"),
        Binding("l", "scroll(4, 0)", "Right"),
    ]

    def __init__(self, title: str, content: Content, wraps: bool = False) -> None:
        super().__init__()
        self._title, self.content, self._wraps = title, content, wraps

    @staticmethod
    def room(terminal_width: int) -> int:
        """The columns that are left within its border, padding and scroll bar."""
        return min(terminal_width, _WIDEST_PAGE) - 6

    def compose(self) -> ComposeResult:
        with ScrollableContainer(classes="dialog page") as page:
            page.border_title = plain(self._title)
            page.border_subtitle = keyed(f"`{'↑↓' if self._wraps else '↑↓←→'}` scroll  `Esc` close")
            yield Static(self.content, classes="" if self._wraps else "unwrapped")

    def action_scroll(self, x: int, y: int) -> None:
        self.query_one(ScrollableContainer).scroll_relative(x, y, animate=False)
