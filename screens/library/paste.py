from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Static, TextArea

from workbench.corpus import Document, InputError, WorkbenchError
from workbench.corpus.text import printable
from workbench.formats.plain import PASTED
from workbench.formats.reading import notes_in, read_numbered

from ..widgets.text import keyed, plain


class _Box(TextArea):
    def on_paste(self, event: events.Paste) -> None:
        event.text = _typed(event.text)


def _typed(text: str) -> str:
    """Terminals end pasted lines with a carriage return, and an escape sequence must not get back to them."""
    return printable(text.replace("\r\n", "\n").replace("\r", "\n"))


class PasteDialog(ModalScreen[None]):
    """Takes any format that a file may have. It stays open, with the text, until that can be read."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "accept", "Add", priority=True),
        Binding("escape", "dismiss", "Cancel", priority=True),
    ]

    def __init__(self, text: str, accept: Callable[[list[Document]], None]) -> None:
        super().__init__()
        self.box = _Box(_typed(text), compact=True, placeholder="Paste or type a recipe or a passage.")
        self._accept = accept

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog page") as dialog:
            dialog.border_title = "Paste a recipe or a passage"
            dialog.border_subtitle = keyed("`Ctrl+S` add it and ask questions  `Esc` cancel")
            yield self.box
            yield Static(id="error")

    def action_accept(self) -> None:
        content, accounts = self.box.text.encode(errors="replace"), list[str]()
        items = [item for _, item in read_numbered(content, PASTED, encoding="utf-8", tell=accounts.append)]
        try:
            if errors := [item for item in items if isinstance(item, InputError)]:
                raise errors[0]
            self._accept([item for item in items if isinstance(item, Document)])
        except WorkbenchError as error:
            self.query_one("#error", Static).update(plain(str(error)))
        else:
            for notes in filter(None, map(notes_in, accounts)):
                self.app.notify(printable(f"Added the text: {notes}."), timeout=10, markup=False)
            self.dismiss()
