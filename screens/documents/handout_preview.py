"""A handout as it will print, in a terminal's characters."""

from collections.abc import Sequence

from textual.content import Content

from workbench.formats.handouts.layout import Solution, Task, solutions, tasks
from workbench.formats.handouts.numbering import Block, NumberedText
from workbench.formats.handouts.sheet import Sheet

from ..widgets.text import CURSOR, HEADING, MUTED, hanging, plain

_MARGIN = 5
_INDENT = plain(" " * _MARGIN)
_EMPTY = Content("")


def draw_all(sheets: Sequence[Sheet], width: int) -> list[Content]:
    """Every version, and then the keys."""
    text = NumberedText(sheets[0].document, sheets[0].numbering)
    pages = [draw_sheet(sheet, draw_text(text, width), width)[0] for sheet in sheets]
    pages += [_key(sheet, text, width) for sheet in sheets]
    page_break = [_EMPTY, plain(" new page ".center(width, "╌"), MUTED), _EMPTY]
    return [line for page in pages for line in (*page_break, *page)][len(page_break) :]


def draw_text(text: NumberedText, width: int) -> list[Content]:
    return [line for block in text.blocks for line in _block(block, width)]


def draw_sheet(sheet: Sheet, text: list[Content], width: int, marked: int = 0) -> tuple[list[Content], range]:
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
        lines = _task(task, width, CURSOR if task.number == marked else "bold")
        if task.number == marked:
            at = range(len(drawn) + 1, len(drawn) + 1 + len(lines))
        drawn += [_EMPTY, *lines]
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
