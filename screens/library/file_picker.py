import os
from pathlib import Path
from typing import ClassVar

from rich.filesize import decimal
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input

from workbench.store.location import belongs_to

from ..widgets.table import Column, Table
from ..widgets.text import MUTED, keyed

_THIS_FOLDER, _PARENT = "Import every file in this folder", "../"


class FilePicker(ModalScreen[Path]):
    """Type a path, or move through the folders. Typing narrows the list."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Choose", priority=True),
        Binding("tab", "complete", "Complete", priority=True),
        Binding("escape", "dismiss", "Cancel"),
        Binding("down", "move(1)", "Down"),
        Binding("up", "move(-1)", "Up"),
        Binding("pagedown", "page(1)", "Page down"),
        Binding("pageup", "page(-1)", "Page up"),
        Binding("home", "jump(0)", "First", priority=True),
        Binding("end", "jump(-1)", "Last", priority=True),
    ]

    def __init__(self, store: Path, chosen: Path | None = None) -> None:
        """It opens at what was `chosen` before, if anything."""
        super().__init__()
        self._store, self._chosen = store, chosen
        self._input = Input(placeholder="a path, or the start of a name", compact=True, select_on_focus=False)
        self._entries = Table[str](
            Column("Name", -1, str, style=lambda name: "bold" if name == _THIS_FOLDER else ""),
            Column("Size", 10, self._size_of, True, style=MUTED),
        )
        self._entries.add_class("bare")
        self._entries.can_focus = False
        self._entries.empty_message = "  Nothing here has such a name."
        self._folder, self._listed = Path.cwd(), ""

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog page") as dialog:
            dialog.border_title = "Import a file, or a folder of them"
            dialog.border_subtitle = keyed("`Enter` choose  `Tab` complete  `↑↓` move  `Esc` cancel")
            yield self._input
            yield self._entries

    def on_mount(self) -> None:
        name = _THIS_FOLDER
        if chosen := self._chosen:
            folder, name = (chosen, _THIS_FOLDER) if chosen.is_dir() else (chosen.parent, chosen.name)
            self._type("" if folder == Path.cwd() else f"{str(folder).rstrip('/')}/")
        self._list(at=name)

    def _type(self, path: str) -> None:
        self._input.value = path
        self._input.action_end()

    def on_input_changed(self) -> None:
        if self._input.value != self._listed:
            self._list()

    def _list(self, at: str = "") -> None:
        self._listed = self._input.value
        folder, start = os.path.split(os.path.expanduser(self._listed))  # noqa: PTH111 (Path raises on "~nobody")
        self._folder = Path(folder).absolute()
        try:
            with os.scandir(self._folder) as entries:
                names = [f"{entry.name}/" if entry.is_dir() else entry.name for entry in entries]
            names = [name for name in names if not belongs_to(self._store, self._folder / name)]
        except (OSError, ValueError):
            names = []
        if start:
            names = [name for name in names if name.lower().startswith(start.lower())]
        else:
            names = [name for name in names if not name.startswith(".")]
        names.sort(key=lambda name: (name.rstrip("/") != start, not name.endswith("/"), name.lower()))
        if not start and self._folder.is_dir():
            names = [_THIS_FOLDER, *names, _PARENT]
        self._entries.cursor = 0
        self._entries.show_rows(names, at=lambda name: name == at)

    def _size_of(self, name: str) -> str:
        try:
            return "" if name.endswith("/") else decimal((self._folder / name).stat().st_size)
        except OSError:
            return ""

    def action_move(self, by: int) -> None:
        self.on_input_changed()
        self._entries.go_to((self._entries.cursor + by) % max(self._entries.count, 1))

    def action_page(self, by: int) -> None:
        self.on_input_changed()
        self._entries.action_page(by)

    def action_jump(self, row: int) -> None:
        self.on_input_changed()
        self._entries.action_jump(row)

    def action_complete(self) -> None:
        self.on_input_changed()
        name = self._entries.current
        if name is not None and name != _THIS_FOLDER:
            path = os.path.normpath(self._folder / name).rstrip("/")
            self._type(f"{path}/" if name.endswith("/") else path)

    def action_choose(self) -> None:
        self.on_input_changed()
        name = self._entries.current
        if name is not None and name.endswith("/"):
            self.action_complete()
        elif name is not None:
            self.dismiss(self._folder if name == _THIS_FOLDER else self._folder / name)
