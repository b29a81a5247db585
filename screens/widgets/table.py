"""The one table: it fetches only the rows in view, and owns the keys for moving."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rich.cells import cell_len
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content, Span
from textual.message import Message

from workbench.corpus.text import without_its_middle

from .frame import Framed
from .text import HEADING, MUTED, POINTER, ROW, filling, keyed, wrapped

Row = TypeVar("Row")
Fetch = Callable[[int, int], Sequence[Row] | None]  # by offset and limit; None while its owner looks for them
DETAILED = "-detailed"  # the class of an app whose user has asked for details
_LOOKING = "Looking…"
_PAGE = 50
_NEAR = 100  # rows


@dataclass(frozen=True)
class Order(Generic[Row]):
    """One way to sort by a column. With no `key`, the rows come sorted from the store."""

    name: str  # such as "most questions first"
    key: Callable[[Row], Any] | None = None
    descends: bool = False


@dataclass(frozen=True)
class Column(Generic[Row]):
    """A negative `width` is a share of what the fixed columns leave."""

    title: str
    width: int
    value: Callable[[Row], str]
    right: bool = False
    needs: int = 0  # the narrowest table that shows it
    style: str | Callable[[Row], str] = ""
    orders: tuple[Order[Row], ...] = ()
    is_detail: bool = False  # shown only when the user has asked for details
    keeps_its_end: bool = False  # a value that is too long loses its middle


class _Cell(NamedTuple):
    text: str
    width: int
    right: bool
    style: str


class Table(Framed, Generic[Row], can_focus=True):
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

    def __init__(self, *columns: Column[Row], title: str = "") -> None:
        super().__init__(title)
        self.columns = columns
        self.order = ""  # the name of an `Order`, or none for the rows as they come
        self._rows: Sequence[Row] = ()
        self.count = self.cursor = self._top = 0
        self.empty_message, self.has_more = "", False  # rows that have not been counted yet
        self._fetch: Fetch[Row] = lambda offset, limit: []
        self._pages: dict[int, Sequence[Row] | None] = {}

    def show(self, count: int | None, fetch: Fetch[Row]) -> None:
        """With no `count`, the table grows as the cursor nears its end."""
        self.count, self.has_more, self._fetch, self._pages = count or 0, count is None, fetch, {}
        self.go_to(self.cursor)

    def show_rows(self, rows: Sequence[Row], at: Callable[[Row], bool] | None = None) -> None:
        """In the table's order, with the cursor on the first row that `at` is true of, or else where it was."""
        self._rows = rows
        if (order := self._orders.get(self.order)) and order.key:
            rows = sorted(rows, key=order.key, reverse=order.descends)
        if at:
            self.cursor = next((n for n, row in enumerate(rows) if at(row)), self.cursor)
        self.show(len(rows), lambda offset, limit: rows[offset : offset + limit])

    @property
    def _orders(self) -> dict[str, Order[Row]]:
        return {order.name: order for column in self.columns for order in column.orders}

    @property
    def can_sort(self) -> bool:
        return self.count > 1 and bool(self._orders)

    @property
    def next_order(self) -> str:
        """After the last comes the order that the rows came in."""
        names = ["", *self._orders]
        return names[(names.index(self.order) + 1) % len(names)]

    def sort(self) -> None:
        self.order, self.cursor = self.next_order, 0
        self.show_rows(self._rows)

    def _page(self, number: int) -> Sequence[Row] | None:
        if number not in self._pages:
            self._pages = {near: rows for near, rows in self._pages.items() if abs(near - number) <= _NEAR // _PAGE * 2}
            self._pages[number] = self._fetch(number * _PAGE, _PAGE)
        return self._pages[number]

    def row(self, position: int) -> Row | None:
        page, offset = divmod(position, _PAGE)
        rows = self._page(page) or ()
        return rows[offset] if offset < len(rows) else None

    def _count_as_far_as(self, position: int) -> None:
        wanted = page = position // _PAGE
        while (rows := self._page(page)) is not None and not rows and page:
            page -= 1
        if rows is None:
            self.count = position + 1
        else:
            self.count, self.has_more = page * _PAGE + len(rows), page == wanted and len(rows) == _PAGE

    @property
    def is_waiting(self) -> bool:
        """For the row under the cursor."""
        return self.count > 0 and self._page(self.cursor // _PAGE) is None

    @property
    def current(self) -> Row | None:
        return self.row(self.cursor) if self.count else None

    @property
    def place(self) -> str:
        more = "+" if self.has_more else ""
        return f"{self.cursor + 1:,} of {self.count:,}{more}" if self.count else "0"

    def go_to(self, position: int) -> None:
        self._top = min(self._top, max(position, 0))
        if self.has_more and (last_in_view := max(position, 0) + self.size.height) >= self.count:
            self._count_as_far_as(last_in_view)
        self.cursor = max(0, min(position, self.count - 1))
        self.repaint_changes()
        self.post_message(self.Moved())

    def follow(self, is_it: Callable[[Row], bool], moves_on: bool) -> None:
        """After a change to a row: go on from it if it is still under the cursor, or else go to it if it is near."""
        if moves_on:
            self.go_to(self.cursor + (self.current is not None and is_it(self.current)))
            return
        near = sorted(
            range(max(self.cursor - _NEAR, 0), min(self.cursor + _NEAR, self.count)), key=lambda n: abs(n - self.cursor)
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
        if inside := event.get_content_offset(self):
            self.go_to(self._top + inside.y - 1)

    def draw_lines(self) -> list[Content]:
        if not self.count or self.is_waiting:
            return self._centred(_LOOKING if self.count else self.empty_message)
        width, height = self.size.width, max(self.size.height - 1, 1)
        self._top = max(min(self._top, self.cursor, self.count - height), self.cursor - height + 1, 0)
        layout = self._layout_columns()
        shown = [_line(tuple(self._heading(*place) for place in layout), False, width)]
        for position in range(self._top, min(self._top + height, self.count)):
            row = self.row(position)
            cells = () if row is None else tuple(_cell(row, *place) for place in layout)
            shown.append(_line(cells, position == self.cursor, width))
        return shown

    def _centred(self, message: str) -> list[Content]:
        width, rows = self.size.width, list[Content]()
        for paragraph in message.split("\n"):
            rows += [line.rstrip() for _, line in wrapped(keyed(paragraph.strip()), width - 4)]
        above = [Content("")] * ((self.size.height - len(rows)) // 2)
        return [*above, *(row.pad_left(max(width - row.cell_length, 0) // 2) for row in rows)]

    def _heading(self, column: Column[Row], width: int) -> _Cell:
        for order in column.orders:
            if order.name == self.order:
                title = column.title[: width - 1] + ("▼" if order.descends else "▲")
                return _Cell(title, width, column.right, HEADING)
        return _Cell(column.title, width, column.right, f"bold {MUTED}")

    def _layout_columns(self) -> list[tuple[Column[Row], int]]:
        shows_details = self.app.has_class(DETAILED)
        columns = [c for c in self.columns if self.size.width >= c.needs and (shows_details or not c.is_detail)]
        spare = self.size.width - 1 - sum(max(column.width, 0) + 1 for column in columns)
        shares = sum(-column.width for column in columns if column.width < 0)

        def width_of(column: Column[Row]) -> int:
            return column.width if column.width > 0 else max(spare * -column.width // shares, 4)

        return [(column, width_of(column)) for column in columns]


def _cell(row: Row, column: Column[Row], width: int) -> _Cell:
    value = column.value(row)
    style = column.style if isinstance(column.style, str) else column.style(row)
    return _Cell(without_its_middle(value, width) if column.keeps_its_end else value, width, column.right, style)


@lru_cache(maxsize=256)
def _line(cells: tuple[_Cell, ...], is_at_cursor: bool, width: int) -> Content:
    """Made in one piece, which is several times quicker than joining its cells."""
    text, spans = POINTER if is_at_cursor else " ", list[Span]()
    for cell in cells:
        start, text = len(text), f"{text}{filling(cell.text, cell.width, cell.right)} "
        if cell.style:
            spans.append(Span(start, len(text) - 1, cell.style))
    if is_at_cursor:
        text += " " * (width - cell_len(text))
        spans = [Span(0, len(text), f"bold {ROW}"), Span(0, 1, HEADING), *spans]
    return Content(text, spans)
