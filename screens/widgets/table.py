"""The one table: it fetches only the rows in view, and owns the keys for moving."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from .text import CURSOR, HEADING, fitted, lines, plain

Row = TypeVar("Row")
_PAGE = 100


@dataclass(frozen=True)
class Column(Generic[Row]):
    """A negative `width` is a share of what the fixed columns leave."""

    title: str
    width: int
    value: Callable[[Row], str]
    right: bool = False
    needs: int = 0  # the narrowest table that shows it


class Table(Widget, Generic[Row], can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j,down", "move(1)", "Down", show=False, id="table.down"),
        Binding("k,up", "move(-1)", "Up", show=False, id="table.up"),
        Binding("pagedown,ctrl+d", "page(1)", "Page down", show=False, id="table.page_down"),
        Binding("pageup,ctrl+u", "page(-1)", "Page up", show=False, id="table.page_up"),
        Binding("home,0", "jump(0)", "First row", show=False, id="table.first"),
        Binding("end,G", "jump(-1)", "Last row", show=False, id="table.last"),
    ]

    class Moved(Message):
        """The row under the cursor may have changed."""

    def __init__(self, *columns: Column[Row]) -> None:
        super().__init__()
        self.columns = columns
        self.count = self.cursor = self._top = 0
        self.empty_message, self.has_more = "", False  # rows that have not been counted yet
        self._fetch: Callable[[int, int], Sequence[Row]] = lambda offset, limit: []
        self._pages: dict[int, Sequence[Row]] = {}

    def show(self, count: int, fetch: Callable[[int, int], Sequence[Row]]) -> None:
        """`fetch` takes an offset and a limit."""
        self.count, self._fetch, self._pages = count, fetch, {}
        self.go_to(self.cursor)

    def show_rows(self, rows: Sequence[Row]) -> None:
        self.show(len(rows), lambda offset, limit: rows[offset : offset + limit])

    def row(self, position: int) -> Row | None:
        page, offset = divmod(position, _PAGE)
        if page not in self._pages:
            self._pages = {near: rows for near, rows in self._pages.items() if abs(near - page) < 2}
            self._pages[page] = self._fetch(page * _PAGE, _PAGE)
        rows = self._pages[page]
        return rows[offset] if offset < len(rows) else None

    @property
    def current(self) -> Row | None:
        return self.row(self.cursor) if self.count else None

    @property
    def place(self) -> str:
        more = "+" if self.has_more else ""
        return f"{self.cursor + 1:,} of {self.count:,}{more}" if self.count else "0"

    def go_to(self, position: int) -> None:
        self.cursor = max(0, min(position, self.count - 1))
        self.refresh()
        self.post_message(self.Moved())

    def follow(self, is_it: Callable[[Row], bool], moves_on: bool) -> None:
        """After a change to a row: go on from it if it is still under the cursor, or else go to it if it is near."""
        if moves_on:
            self.go_to(self.cursor + (self.current is not None and is_it(self.current)))
            return
        near = sorted(
            range(max(self.cursor - _PAGE, 0), min(self.cursor + _PAGE, self.count)), key=lambda n: abs(n - self.cursor)
        )
        self.go_to(next((n for n in near if (row := self.row(n)) is not None and is_it(row)), self.cursor))

    def action_move(self, by: int) -> None:
        self.go_to(self.cursor + by)

    def action_page(self, by: int) -> None:
        self.go_to(self.cursor + by * max(self.size.height - 2, 1))

    def action_jump(self, position: int) -> None:
        self.go_to(position % max(self.count, 1))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(3)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-3)

    def on_click(self, event: events.Click) -> None:
        self.go_to(self._top + event.y - 1)

    def render(self) -> Content:
        if not self.count:
            return plain(f"\n{self.empty_message}")
        height = max(self.size.height - 1, 1)
        self._top = max(min(self._top, self.cursor, self.count - height), self.cursor - height + 1, 0)
        layout = self._layout_columns()
        titles = [(column.title, width, column.right) for column, width in layout]
        shown = [self._line("  ", titles).stylize(HEADING)]
        for position in range(self._top, min(self._top + height, self.count)):
            if (row := self.row(position)) is not None:
                is_current = position == self.cursor
                cells = [(column.value(row), width, column.right) for column, width in layout]
                line = self._line("> " if is_current else "  ", cells)
                shown.append(line.stylize(CURSOR) if is_current else line)
        return lines(*shown)

    def _layout_columns(self) -> list[tuple[Column[Row], int]]:
        columns = [column for column in self.columns if self.size.width >= column.needs]
        spare = self.size.width - 1 - sum(max(column.width, 0) + 1 for column in columns)
        shares = sum(-column.width for column in columns if column.width < 0)

        def width_of(column: Column[Row]) -> int:
            return column.width if column.width > 0 else max(spare * -column.width // shares, 4)

        return [(column, width_of(column)) for column in columns]

    def _line(self, gutter: str, cells: list[tuple[str, int, bool]]) -> Content:
        return (plain(gutter) + Content(" ").join(fitted(*cell) for cell in cells)).truncate(self.size.width)
