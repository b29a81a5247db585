"""The habitat grid: a line for each food, which names every place that the food comes to."""

from collections.abc import Collection
from typing import NamedTuple

from textual.content import Content

from workbench.recipes.kitchen.model import Use
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import AlignedEvent, Origin
from workbench.recipes.views import GridRow, habitat_grid

from .pane import Drawing
from .recipe_events import IN_DOUBT, IN_EVIDENCE, verb_of
from .text import ACTION, CURSOR, DOUBT, EVIDENCE, INGREDIENT, MUTED, PLACE, ROW, UNWRITTEN, fitted, plain

_LONGEST_NAME = 18
_LEGEND = (
    ("●", PLACE, "same place"),
    ("─", PLACE, "waits"),
    ("(pot)", f"{PLACE} {UNWRITTEN}", "inferred"),
    ("○", PLACE, "unknown"),
    ("?", DOUBT, "doubtful"),
)


class _Column(NamedTuple):
    event: int
    step: int
    verb: str
    cells: dict[int, Content]  # by row
    width: int


class RecipeGrid:
    """Events that do not fit are on further pages, and the page with the cursor is shown."""

    def __init__(self, kitchen: Kitchen, width: int) -> None:
        self._rows = habitat_grid(kitchen)
        self._ends = [(min(row.cells), max(row.cells)) for row in self._rows]
        self._name_width = min(max((len(_name(row)) for row in self._rows), default=0) + 1, width // 4)
        cells: dict[int, dict[int, Content]] = {}
        for number, row in enumerate(self._rows):
            for event, cell in _cells(row).items():
                cells.setdefault(event, {})[number] = cell
        self._pages: list[list[_Column]] = []
        self._drawn: dict[int, list[Content]] = {}  # the rows, by page
        room = 0
        for event in sorted(cells):
            aligned = kitchen.moments[event].event
            column = _column(aligned, cells[event])
            if column.width > room:
                column = _column(aligned, cells[event] | self._places_at(event))
                self._pages.append([])
                room = width - self._name_width - 2
            self._pages[-1].append(column)
            room -= column.width

    def _places_at(self, event: int) -> dict[int, Content]:
        """A page begins by saying again where each food is."""
        places = {}
        for number, (row, (first, last)) in enumerate(zip(self._rows, self._ends, strict=True)):
            if event in row.cells:
                places[number] = _cell(row, event, None)
            elif first < event < last and (use := row.cells[max(e for e in row.cells if e < event)]):
                places[number] = _named(use)
        return places

    def draw(self, cursor: int, evidence: Collection[int]) -> Drawing:
        if not self._pages:
            return [plain(" No step of this recipe has an ingredient.", MUTED)], 0, 0
        page = max((n for n, columns in enumerate(self._pages) if columns[0].event <= cursor), default=0)
        columns = self._pages[page]
        if page not in self._drawn:
            self._drawn[page] = [self._line(row, columns) for row in range(len(self._rows))]
        legend = Content("  ").join(plain(mark, style) + plain(f" {words}", MUTED) for mark, style, words in _LEGEND)
        drawn = [plain(" ") + legend, *self._headings(page, cursor, evidence)]
        fixed = len(drawn)
        start = sum(column.width for column in columns if column.event < cursor)
        end = sum(column.width for column in columns if column.event <= cursor)
        for row, line in zip(self._rows, self._drawn[page], strict=True):
            name = fitted(f" {_name(row)}", self._name_width).pad_right(1)
            drawn.append(name.stylize(INGREDIENT if cursor in row.cells else MUTED) + _lit(line, start, end))
        return drawn, fixed + max((n for n, row in enumerate(self._rows) if cursor in row.cells), default=0), fixed

    def _headings(self, page: int, cursor: int, evidence: Collection[int]) -> list[Content]:
        steps = fitted("step ", self._name_width + 1, right=True).stylize(MUTED)
        verbs = fitted("‹ " if page else "", self._name_width + 1, right=True).stylize(MUTED)
        step = 0
        for column in self._pages[page]:
            steps += fitted(str(column.step) if column.step != step else "", column.width).stylize(f"bold {MUTED}")
            step, verb = column.step, plain(column.verb, ACTION)
            if column.event == cursor:
                verb = verb.stylize(CURSOR)
            elif column.event in evidence:
                verb = verb.stylize(EVIDENCE) + IN_EVIDENCE
            verbs += verb.pad_right(column.width - verb.cell_length)
        return [steps, verbs + plain("›" if page + 1 < len(self._pages) else "", MUTED)]

    def _line(self, row: int, columns: list[_Column]) -> Content:
        (first, last), pieces = self._ends[row], []
        for column in columns:
            cell = column.cells.get(row, Content(""))
            pieces.append(cell.pad_right(column.width - cell.cell_length, "─" if first <= column.event < last else " "))
        return Content("").join(pieces).stylize_before(PLACE)


def _lit(line: Content, start: int, end: int) -> Content:
    return line.stylize_before(ROW, start, end) if start < end else line


def _column(event: AlignedEvent, cells: dict[int, Content]) -> _Column:
    verb = verb_of(event)
    widest = max(plain(verb).cell_length + 1, *(cell.cell_length for cell in cells.values()))
    return _Column(event.index, event.step, verb, cells, widest + 1)


def _name(row: GridRow) -> str:
    return f"→ {row.food.name}" if row.food.parts else row.food.name


def _cells(row: GridRow) -> dict[int, Content]:
    cells, before = {}, None
    for event, use in row.cells.items():
        cells[event], before = _cell(row, event, before), use
    return cells


def _cell(row: GridRow, event: int, before: Use | None) -> Content:
    if (use := row.cells[event]) is None:
        cell = plain("○")
    else:
        cell = plain("●") if before and before.utensil is use.utensil else _named(use)
    return cell + IN_DOUBT if event in row.doubtful else cell


def _named(use: Use) -> Content:
    name = fitted(use.utensil.name, _LONGEST_NAME).plain.rstrip()
    return plain(f"({name})", UNWRITTEN) if use.origin is Origin.INFERRED else plain(name)
