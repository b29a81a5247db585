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
from ..widgets.text import plain


def narrowed(options: Sequence[Option], text: str, takes_new: bool) -> list[Option]:
    """Exact names first, then those with words that begin so, and last a new one."""
    typed = text.lower().replace("_", " ").split()
    named = [(option.name.lower().replace("_", " ").split(), option) for option in options]
    fitting = [(words, o) for words, o in named if all(any(w.startswith(t) for w in words) for t in typed)]
    found = [option for words, option in sorted(fitting, key=lambda pair: pair[0] != typed)]
    new = Option(" ".join(text.split()))
    return [*found, new] if typed and takes_new and new not in found else found


class Picker(ModalScreen[None]):
    """If `accept` raises one of our errors, it stays open and shows it. Tab turns the `scope`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "Accept", priority=True),
        Binding("escape", "dismiss", "Cancel"),
        Binding("down", "move(1)", "Next", priority=True),
        Binding("up", "move(-1)", "Previous", priority=True),
        Binding("tab", "scope", "Scope", priority=True),
    ]

    def __init__(
        self,
        title: str,
        options: Sequence[Option],
        accept: Callable[[Option], None],
        takes_new: bool = True,
        scope: Choice | None = None,
    ) -> None:
        super().__init__()
        self._title, self._options, self._accept = title, options, accept
        self._takes_new, self._scope = takes_new, scope
        self.box = text_field(placeholder="Type to narrow the list" + ", or to name a new one" * takes_new)
        self.table = Table[Option](
            Column("Choice", -2, lambda option: option.name),
            Column("", -3, lambda option: option.note or "a new one" * (not option.chain)),
        )
        self.table.empty_message = "  Type a name." if takes_new else "  Nothing fits."

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = plain(self._title)
            yield self.box
            for widget in filter(None, (self.table, self._scope)):
                widget.can_focus = False
                yield widget
            yield Static(id="error")
            keys = "Enter accept  Esc cancel  ↑↓ choice" + "  Tab how far" * bool(self._scope)
            yield Static(keys, classes="keys")

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        self.table.cursor = 0
        self.table.show_rows(narrowed(self._options, self.box.value, self._takes_new))

    def action_move(self, by: int) -> None:
        self.table.action_move(by)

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
