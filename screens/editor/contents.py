"""Ticking what a food holds."""

from collections.abc import Callable, Collection
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Static

from workbench.corpus import WorkbenchError
from workbench.editing.choices import Option
from workbench.editing.state import Tickable, foods_named, in_words, lines_named, tickables
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.kitchen.simulation import Kitchen

from ..widgets.table import Column, Table
from ..widgets.text import INGREDIENT, MUTED, WRONG, keyed, plain
from .picker import Picker

_ANOTHER = Tickable("another food…", frozenset(), "one that is not in this list")
_USUAL = ("salt", "pepper", "oil", "butter", "water", "sugar", "flour")


class ContentsDialog(ModalScreen[None]):
    """It opens with what the kitchen reads ticked, and gives `accept` the lines that are ticked in the end.

    A food that is new to the recipe has no line yet, and goes by its name.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,x", "tick", "Tick"),
        Binding("o", "only", "Only this"),
        Binding("a", "all", "All"),
        Binding("i", "add", "Add a food"),
        Binding("enter", "accept", "Save"),
        Binding("escape", "dismiss", "Cancel"),
    ]

    def __init__(
        self,
        title: str,
        kitchen: Kitchen,
        moment: Moment,
        accept: Callable[[Collection[int], Collection[str]], None],
    ) -> None:
        super().__init__()
        self._title, self._kitchen, self._accept = title, kitchen, accept
        self._rows, self._ticked = tickables(kitchen, moment), frozenset(moment.lines)
        self._moment, self._names = moment, list[str]()
        self.table = Table[Tickable](
            Column("    Ingredient", -4, self._label, style=lambda row: INGREDIENT if self._is_ticked(row) else ""),
            Column("", -3, lambda row: row.note, style=MUTED),
        )
        self.table.add_class("bare")
        self.total = Static(id="total")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = plain(self._title)
            dialog.border_subtitle = keyed(
                "`Space` tick  `o` only this  `a` all  `i` add a food  `Enter` save  `Esc` cancel"
            )
            yield self.table
            yield self.total

    def on_mount(self) -> None:
        self._list(at=self._is_ticked)

    def _list(self, at: Callable[[Tickable], bool]) -> None:
        self.table.styles.height = len(self._rows) + 2
        self.table.show_rows([*self._rows, _ANOTHER], at=at)
        self._tick(self._ticked)

    def _is_ticked(self, row: Tickable) -> bool:
        return row.lines <= self._ticked if row.lines else row.name in self._names

    def _label(self, row: Tickable) -> str:
        if row is _ANOTHER:
            return f" +  {row.name}"
        return f"[{'x' if self._is_ticked(row) else ' '}] {row.name}"

    def _tick(self, lines: frozenset[int]) -> None:
        self._ticked = lines
        names = in_words(self._kitchen, lines, self._names) if lines or self._names else "nothing"
        self.total.update(plain("It holds: ", MUTED) + plain(names, "bold"))
        self.table.refresh()

    def on_table_moved(self) -> None:
        """A long list says that it goes on."""
        most = self.table.styles.max_height  # its size lags when a food is added
        is_cut = most is not None and self.table.count >= most.value
        self.query_one(".dialog").border_title = plain(self._title + (f"  ({self.table.place})" if is_cut else ""))

    def action_tick(self) -> None:
        if (row := self.table.current) is _ANOTHER:
            self.action_add()
        elif row:
            self._turn(row, not self._is_ticked(row))

    def _turn(self, row: Tickable, is_on: bool) -> None:
        if not row.lines:
            self._names = [name for name in self._names if name != row.name] + ([row.name] if is_on else [])
        self._tick(self._ticked | row.lines if is_on else self._ticked - row.lines)

    def action_add(self) -> None:
        options = [Option(name) for name in _USUAL if all(row.name != name for row in self._rows)]
        self.app.push_screen(Picker("What else does the food hold?", options, self._add))

    def _add(self, option: Option) -> None:
        """One that is here already is only ticked."""
        names = foods_named(option.name)
        for name in names:
            lines = frozenset(lines_named(self._kitchen, self._moment, [name])[0])
            if (row := next((r for r in self._rows if (r.name.lower(), r.lines) == (name, lines)), None)) is None:
                self._rows.append(row := Tickable(name, lines, "new; not in the list"))
            self._turn(row, is_on=True)
        self._list(at=lambda row: row.name.lower() in names)

    def action_only(self) -> None:
        if (row := self.table.current) and row is not _ANOTHER:
            self._names, self._ticked = [], frozenset()
            self._turn(row, is_on=True)

    def action_all(self) -> None:
        self._names = [row.name for row in self._rows if not row.lines]
        self._tick(frozenset[int]().union(*(row.lines for row in self._rows)))

    def action_accept(self) -> None:
        if self.table.current is _ANOTHER:
            self.action_add()
            return
        try:
            self._accept(self._ticked, self._names)
        except WorkbenchError as error:
            self.total.update(plain(str(error), f"bold {WRONG}"))
        else:
            self.dismiss()
