"""Ticking what a food holds."""

from collections.abc import Callable, Collection
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Static

from workbench.corpus import WorkbenchError
from workbench.editing.state import Tickable, in_words, tickables
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.kitchen.simulation import Kitchen

from ..widgets.table import Column, Table
from ..widgets.text import INGREDIENT, MUTED, WRONG, keyed, plain


class ContentsDialog(ModalScreen[None]):
    """It opens with what the kitchen reads ticked, and gives `accept` the lines that are ticked in the end."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,x", "tick", "Tick"),
        Binding("o", "only", "Only this"),
        Binding("a", "all", "All"),
        Binding("enter", "accept", "Save"),
        Binding("escape", "dismiss", "Cancel"),
    ]

    def __init__(self, title: str, kitchen: Kitchen, moment: Moment, accept: Callable[[Collection[int]], None]) -> None:
        super().__init__()
        self._title, self._kitchen, self._accept = title, kitchen, accept
        self._rows, self._ticked = tickables(kitchen, moment), frozenset(moment.lines)
        self.table = Table[Tickable](
            Column("    Ingredient", -4, self._label, style=lambda row: INGREDIENT if self._is_ticked(row) else ""),
            Column("", -3, lambda row: row.note, style=MUTED),
        )
        self.table.empty_message = "This recipe names no ingredient."
        self.table.add_class("bare")
        self.table.styles.height = max(len(self._rows), 2) + 1
        self.total = Static(id="total")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = plain(self._title)
            dialog.border_subtitle = keyed(
                "`↑↓` move  `Space` tick  `o` only this  `a` all  `Enter` save  `Esc` cancel"
            )
            yield self.table
            yield self.total

    def on_mount(self) -> None:
        self.table.show_rows(self._rows, at=self._is_ticked)
        self._tick(self._ticked)

    def _is_ticked(self, row: Tickable) -> bool:
        return row.lines <= self._ticked

    def _label(self, row: Tickable) -> str:
        return f"[{'x' if self._is_ticked(row) else ' '}] {row.name}"

    def _tick(self, lines: frozenset[int]) -> None:
        self._ticked = lines
        names = in_words(self._kitchen, lines) if lines else "nothing"
        self.total.update(plain("It holds: ", MUTED) + plain(names, "bold"))
        self.table.refresh()

    def on_table_moved(self) -> None:
        """A long list says that it goes on."""
        is_cut = self.table.count >= self.table.size.height > 0
        self.query_one(".dialog").border_title = plain(self._title + (f"  ({self.table.place})" if is_cut else ""))

    def action_tick(self) -> None:
        if row := self.table.current:
            self._tick(self._ticked - row.lines if self._is_ticked(row) else self._ticked | row.lines)

    def action_only(self) -> None:
        if row := self.table.current:
            self._tick(row.lines)

    def action_all(self) -> None:
        self._tick(frozenset[int]().union(*(row.lines for row in self._rows)))

    def action_accept(self) -> None:
        try:
            self._accept(self._ticked)
        except WorkbenchError as error:
            self.total.update(plain(str(error), f"bold {WRONG}"))
        else:
            self.dismiss()
