"""The command palette, and the menu of every screen."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input

from ..widgets.pane import Drawing, Pane
from ..widgets.table import Column, Table
from ..widgets.text import HEADING, KEY, MUTED, POINTER, ROW, fitted, keyed, plain
from .help import keys_by_action
from .places import MORE, SECTIONS
from .screen import WorkbenchScreen

_UNLISTED = ("table.", "pane.", "palette", MORE.id)


class Command(NamedTuple):
    title: str
    key: str
    action: str


def commands_of(screen: WorkbenchScreen) -> list[Command]:
    """Its own come first."""
    by_action: dict[str, Command] = {}
    for name, (binding, keys) in keys_by_action(screen).items():
        if not name.startswith(_UNLISTED):
            by_action.setdefault(
                binding.action, Command(binding.tooltip or binding.description, keys[0], binding.action)
            )
    return list(by_action.values())


class Palette(ModalScreen[str]):
    """Gives the action of the command that is chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Run", priority=True),
        Binding("escape", "dismiss", "Cancel"),
        Binding("down", "move(1)", "Down"),
        Binding("up", "move(-1)", "Up"),
    ]

    def __init__(self, commands: Sequence[Command]) -> None:
        super().__init__()
        self._commands, self._typed = commands, ""
        self._input = Input(placeholder="Type a few letters of what you want to do", compact=True)
        self.table = Table[Command](
            Column("Command", -1, lambda command: command.title),
            Column("Key", 8, lambda command: command.key, right=True, style=KEY),
        )
        self.table.can_focus, self.table.empty_message = False, "No command here has those words."
        self.table.add_class("bare")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog menu") as dialog:
            dialog.border_title = "Commands"
            dialog.border_subtitle = keyed("`Enter` run  `↑↓` move  `Esc` cancel")
            yield from (self._input, self.table)

    def on_mount(self) -> None:
        self.table.show_rows(self._commands)

    def on_input_changed(self) -> None:
        if self._input.value != self._typed:
            self._typed, self.table.cursor = self._input.value, 0
            words = self._typed.lower().split()
            self.table.show_rows([c for c in self._commands if all(word in c.title.lower() for word in words)])

    def action_move(self, by: int) -> None:
        self.table.go_to((self.table.cursor + by) % max(self.table.count, 1))

    def action_choose(self) -> None:
        self.on_input_changed()
        if command := self.table.current:
            self.dismiss(command.action)


class Menu(ModalScreen[str]):
    """Gives the action that leads to the place that is chosen, by Enter or by its own key."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,l,right", "choose", "Go"),
        Binding("escape,q", "dismiss", "Cancel"),
        Binding("j,down", "move(1)", "Down"),
        Binding("k,up", "move(-1)", "Up"),
    ]

    def __init__(self, under: WorkbenchScreen) -> None:
        super().__init__()
        self._places = [place for section in SECTIONS for place in section]
        self._keys = {name: keys[0] for name, (_, keys) in keys_by_action(under).items()}
        self._cursor = next((n for n, place in enumerate(self._places) if place.name == under.section), 0)
        self.pane = Pane(self._draw)
        self.pane.add_class("bare")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog menu") as dialog:
            dialog.border_title = "Go to"
            dialog.border_subtitle = keyed("`Enter` or its key  `↑↓` move  `Esc` cancel")
            yield self.pane

    def _draw(self, width: int) -> Drawing:
        drawn, focus = list[Content](), 0
        for section in SECTIONS:
            drawn.append(Content(""))
            for place in section:
                name = plain(f"{place.name:<15}", "bold") if place is section[0] else plain(f"  {place.name:<13}")
                key = fitted(self._keys.get(place.id, ""), 3).stylize(KEY)
                line = plain(" ") + key + name + plain(place.purpose.capitalize(), MUTED)
                if place is self._places[self._cursor]:
                    focus = len(drawn)
                    drawn.append((plain(POINTER, HEADING) + line).truncate(width, pad=True).stylize_before(ROW))
                else:
                    drawn.append(plain(" ") + line)
        return drawn, focus, 0

    def on_key(self, event: events.Key) -> None:
        by_key = {self._keys[place.id]: place for place in self._places if place.id in self._keys}
        if place := by_key.get(event.character or event.key):
            event.stop()
            self.dismiss(place.action)

    def action_move(self, by: int) -> None:
        self._cursor = (self._cursor + by) % len(self._places)
        self.pane.redraw()

    def action_choose(self) -> None:
        self.dismiss(self._places[self._cursor].action)
