"""Choosing one thing from a list that narrows as one types."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Static

from workbench.corpus import WorkbenchError
from workbench.editing.choices import Option

from ..common.dialogs import text_field
from ..widgets.fields import Choice
from ..widgets.table import Column, Table
from ..widgets.text import MUTED, keyed, plain


def narrowed(options: Sequence[Option], text: str, takes_new: bool) -> list[Option]:
    """Exact names first, then those with words that begin so, and last a new one."""
    typed = _words(text)
    fitting = [option for option in options if _begin_so(_words(option.name), typed)]
    fitting.sort(key=lambda option: _words(option.name) != typed)
    is_offered = any(not option.chain and _words(option.name) == typed for option in fitting)
    return [*fitting, Option(" ".join(text.split()))] if typed and takes_new and not is_offered else fitting


def _words(text: str) -> list[str]:
    return text.lower().replace("_", " ").split()


def _begin_so(words: list[str], starts: list[str]) -> bool:
    """Whether each of the starts begins one of the words."""
    return all(any(word.startswith(start) for word in words) for start in starts)


def _note(option: Option) -> str:
    return option.note or ("" if option.chain else "a new one")


class Picker(ModalScreen[None]):
    """If `accept` raises one of our errors, it stays open and shows it. Tab turns the `scope`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "Accept", priority=True),
        Binding("escape", "dismiss", "Cancel"),
        Binding("down", "move(1)", "Next", priority=True),
        Binding("up", "move(-1)", "Previous", priority=True),
        Binding("home", "jump(0)", "First", priority=True),
        Binding("end", "jump(-1)", "Last", priority=True),
        Binding("tab", "scope", "Scope", priority=True),
    ]

    def __init__(
        self,
        title: str,
        options: Sequence[Option],
        accept: Callable[[Option], None],
        takes_new: bool = True,
        scope: Choice | None = None,
        name_share: int = 2,
    ) -> None:
        super().__init__()
        self._title, self._options, self._accept = title, options, accept
        self._takes_new, self._scope = takes_new, scope
        hint = "Type to narrow the list, or to name a new one" if takes_new else "Type to narrow the list"
        self.box = text_field(placeholder=hint)
        self.table = Table[Option](
            Column("Choice", -name_share, lambda option: option.name),
            Column("", -3, _note, style=MUTED),
        )
        self.table.empty_message = "Type a name." if takes_new else "Nothing fits."
        self.table.add_class("bare")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = plain(self._title)
            yield self.box
            for widget in filter(None, (self.table, self._scope)):
                widget.can_focus = False
                yield widget
            yield Static(id="error")
            keys = "`Enter` accept  `Esc` cancel  `↑↓` choice"
            if self._scope:
                keys += "  `Tab` how far"
            yield Static(keyed(keys), classes="keys")

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        self.table.cursor = 0
        self.table.show_rows(narrowed(self._options, self.box.value, self._takes_new))

    def action_move(self, by: int) -> None:
        self.table.action_move(by)

    def action_jump(self, row: int) -> None:
        self.table.action_jump(row)

    def action_scope(self) -> None:
        if self._scope:
            self._scope.action_move(1)

    def action_accept(self) -> None:
        if option := self.table.current:
            try:
                self._accept(option)
            except WorkbenchError as error:
                self.query_one("#error", Static).update(plain(str(error)))
            else:
                self.dismiss()
