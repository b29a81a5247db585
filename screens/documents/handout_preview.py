"""A handout as it will print, in a terminal's characters."""

from collections.abc import Sequence
from itertools import accumulate
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import ScrollableContainer
from textual.content import Content

from workbench.formats.handouts.layout import Solution, Task, solutions, tasks
from workbench.formats.handouts.numbering import Block, NumberedText
from workbench.formats.handouts.sheet import Sheet

from ..common.dialogs import Page
from ..widgets.text import CURSOR, HEADING, MUTED, hanging, lines, plain, wrapped

_MARGIN = 5
_INDENT = plain(" " * _MARGIN)
_EMPTY = Content("")


class Preview(Page):
    """Every version, and then the keys."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("n,p", "next_part", "Next part")]

    def __init__(self, sheets: Sequence[Sheet], text: NumberedText, width: int) -> None:
        drawn, passage, self._parts = list[Content](), draw_text(text, width), [0]
        page_break = [_EMPTY, plain(" new page ".center(width, "╌"), MUTED), _EMPTY]
        for sheet in sheets:
            page, first_question = draw_sheet(sheet, passage, width, marked=1, style="bold")
            self._parts += [len(drawn), len(drawn) + first_question[0] - 2]
            drawn += page + page_break
        for sheet in sheets:
            self._parts.append(len(drawn))
            drawn += _key(sheet, text, width) + page_break
        super().__init__("As it will print (n: next part)", lines(*drawn[: -len(page_break)]), wraps=True)

    def action_next_part(self) -> None:
        """The questions, the next version or a key; after the last, the top."""
        page = self.query_one(ScrollableContainer)
        later = (line for line in self._parts if min(line, page.max_scroll_y) > page.scroll_y)
        page.scroll_to(y=next(later, 0), animate=False)


def draw_text(text: NumberedText, width: int) -> list[Content]:
    groups: list[list[Block]] = []
    for block in text.blocks:
        if block.opens:
            groups.append([])
        groups[-1].append(block)
    drawn = []
    for blocks in groups:
        if len(blocks) > 1 and any(len(block.text) > width - _MARGIN for block in blocks):
            drawn += [_EMPTY, *_flowed(blocks, width)]
        else:
            drawn += [line for block in blocks for line in _block(block, width)]
    return drawn


def _flowed(printed: list[Block], width: int) -> list[Content]:
    """Lines that are too long for the terminal. Each number stands beside the first words of its line."""
    starts = accumulate((len(line.text) + 1 for line in printed), initial=0)
    numbers = {start: line.number for start, line in zip(starts, printed, strict=False) if line.number}
    drawn = []
    for start, row in wrapped(plain(" ".join(line.text for line in printed)), width - _MARGIN):
        number = next((number for at, number in numbers.items() if start <= at < start + len(row)), "")
        drawn.append(plain(f"{number:>{_MARGIN - 1}} ", MUTED) + row.rstrip())
    return drawn


def draw_sheet(
    sheet: Sheet, text: list[Content], width: int, marked: int, style: str = CURSOR
) -> tuple[list[Content], range]:
    """With the lines of the question whose number is `marked`."""
    name, date = (f"{sheet.words[word]}: " for word in ("name", "date"))
    room = max(width - len(name + date) - 2, 8)
    drawn = [plain(f"{name}{'_' * (room - room // 4)}  {date}{'_' * (room // 4)}"), _EMPTY]
    drawn += [
        *hanging(_EMPTY, plain(sheet.name, "bold"), width),
        *text,
        _EMPTY,
        plain(sheet.words["questions"], HEADING),
    ]
    at = range(0)
    for task in tasks(sheet):
        rows = _task(task, width, style if task.number == marked else "bold")
        if task.number == marked:
            at = range(len(drawn) + 1, len(drawn) + 1 + len(rows))
        drawn += [_EMPTY, *rows]
    return drawn, at


def _numbered(number: str, text: str, width: int, style: str) -> list[Content]:
    mark = plain(" " * (_MARGIN - 1 - len(number))) + plain(number, style) + plain(" ")
    return hanging(mark, plain(text), width)


def _block(block: Block, width: int) -> list[Content]:
    if block.kind == "heading":
        return [_EMPTY, *hanging(_INDENT, plain(block.text, "bold"), width)]
    if block.kind == "ingredient":
        return _numbered("•", block.text, width, MUTED)
    drawn = [_EMPTY] if block.opens else []
    for position, line in enumerate(block.text.split("\n")):
        drawn += _numbered("" if position else block.number, line, width, MUTED)
    return drawn


def _task(task: Task, width: int, style: str) -> list[Content]:
    drawn, column = _numbered(f"{task.number}.", task.wording, width, style), (width - _MARGIN) // 2
    options = [f"{option.label} {option.text}" for option in task.options]
    if task.columns == 2 and max(map(len, options)) < column:
        rows = (options[first : first + 2] for first in range(0, len(options), 2))
        drawn += [_INDENT + plain("".join(option.ljust(column) for option in row).rstrip()) for row in rows]
    else:
        for option in task.options:
            drawn += hanging(_INDENT + plain(f"{option.label} "), plain(option.text), width)
    if task.blanks:
        drawn += hanging(_INDENT, plain(task.blanks), width)
    return drawn + [_INDENT + plain("_" * (width - _MARGIN), MUTED)] * task.lines


def _key(sheet: Sheet, text: NumberedText, width: int) -> list[Content]:
    drawn = hanging(_EMPTY, plain(f"{sheet.words['key']}: {sheet.name}", "bold"), width)
    for solution in solutions(sheet, text):
        drawn += [_EMPTY, *_solution(solution, width)]
    return drawn


def _solution(solution: Solution, width: int) -> list[Content]:
    drawn = _numbered(f"{solution.number}.", solution.wording, width, "bold")
    drawn += hanging(_INDENT, plain(solution.answer, "bold"), width)
    for note in filter(None, (solution.source, *solution.notes)):
        drawn += hanging(_INDENT, plain(note, MUTED), width)
    return drawn
