"""Tables as LaTeX for a paper. To fit the page, each is wrapped, continued in another, and last of all scaled down."""

import re
from collections.abc import Iterator, Sequence
from textwrap import wrap

from workbench.corpus.table import Table
from workbench.formats.latex_text import escaped, respelled

Cell = list[str]  # its lines
Grid = list[list[Cell]]  # the first row is the header

# In characters. The text of an article is about 75 wide, so the widest table is set at about two thirds of its size.
_PAGE, _WIDEST, _BETWEEN_COLUMNS = 75, 115, 2
_LABEL, _HEADING, _CAPTION_WORD = 36, 14, 24
_MOST_LINES = 40  # of a table and its caption
_MOST_WAITING = 24  # LaTeX stops when it holds more than 52 floats that it has not placed
_MINUS = re.compile(r"(?<!\S)-(?=\.?\d)")
_NO_WIDER_THAN_THE_LINE = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"


def write(tables: Sequence[Table]) -> Iterator[str]:
    """No title, note or cell may hold a line break."""
    yield "% Needs \\usepackage{booktabs,graphicx}\n"
    if lacking := respelled("".join(line for table in tables if table.rows for line in table.lines())):
        yield f"% Spelled in ASCII, since pdflatex's fonts lack them: {' '.join(lacking)}\n"
    floats = 0
    for table in tables:
        caption = f"{table.title}. {table.note}".strip()
        if not table.rows:
            yield f"\n% {escaped(caption)}\n"
            continue
        for number, part in enumerate(_parts(table)):
            if floats and floats % _MOST_WAITING == 0:
                yield "\n\\clearpage\n"
            yield _float(part, table.labels, f"{table.title}, continued." if number else caption)
            floats += 1


def _parts(table: Table) -> Iterator[Grid]:
    caption_lines = len(wrap(f"{table.title}. {table.note}", _PAGE))
    for columns in _sets_of_columns(_wrapped(table), table.labels):
        yield from _pages(columns, max(_MOST_LINES - caption_lines, _MOST_LINES // 4))


def _widths(grid: Grid) -> list[int]:
    columns = zip(*grid, strict=True)
    return [max(len(line) for cell in column for line in cell) + _BETWEEN_COLUMNS for column in columns]


def _wrapped(table: Table) -> Grid:
    """If it is wider than the page: its long labels, and the headings of its figures."""
    grid = [[[cell] for cell in row] for row in table.rows]
    if sum(_widths(grid)) <= _PAGE:
        return grid
    header, *body = table.rows
    headings = [_lines(cell, _LABEL if number < table.labels else _HEADING) for number, cell in enumerate(header)]
    return [headings, *([_lines(cell, _LABEL) for cell in row] for row in body)]


def _lines(text: str, width: int) -> Cell:
    """Only a word that is longer than a label is broken."""
    lines = wrap(text, width, break_long_words=False)
    return [piece for line in lines for piece in wrap(line, _LABEL)] or [""]


def _sets_of_columns(grid: Grid, labels: int) -> Iterator[Grid]:
    """Each has the labels, and as many of the figures as can be read beside them."""
    widths, start = _widths(grid), labels
    for end in range(labels + 1, len(widths)):
        room = max(_WIDEST - sum(widths[:labels]), _PAGE // 2)
        if sum(widths[start : end + 1]) > room:
            yield [row[:labels] + row[start:end] for row in grid]
            start = end
    yield [row[:labels] + row[start:] for row in grid]


def _pages(grid: Grid, most_lines: int) -> Iterator[Grid]:
    header, *body = grid
    page = [header]
    for row in body:
        if len(page) > 1 and sum(max(map(len, placed)) for placed in (*page, row)) > most_lines:
            yield page
            page = [header]
        page.append(row)
    yield page


def _float(grid: Grid, labels: int, caption: str) -> str:
    sides = ("l" * labels).ljust(len(grid[0]), "r")
    header, *body = (_row(row, sides, is_header=not number) for number, row in enumerate(grid))
    lines = [
        r"\begin{table}[htbp]",
        r"\centering\sloppy",
        _NO_WIDER_THAN_THE_LINE + "{%",
        rf"\begin{{tabular}}{{{sides}}}",
        r"\toprule",
        header,
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}}",
        rf"\caption{{{_breakable(caption)}}}",
        r"\end{table}",
    ]
    return "\n" + "".join(f"{line}\n" for line in lines)


def _row(row: Sequence[Cell], sides: str, is_header: bool) -> str:
    cells = []
    for cell, side in zip(row, sides, strict=True):
        is_a_figure = side == "r" and not is_header
        lines = r"\\ ".join(escaped(_MINUS.sub("\N{MINUS SIGN}", line) if is_a_figure else line) for line in cell)
        stacked = rf"\begin{{tabular}}[{'b' if is_header else 't'}]{{@{{}}{side}@{{}}}}{lines}\end{{tabular}}"
        cells.append(stacked if len(cell) > 1 else lines)
    return " & ".join(cells) + r" \\"


def _breakable(caption: str) -> str:
    """TeX cannot hyphenate a long path or a model's name."""
    words = []
    for word in caption.split():
        pieces = re.findall(rf"[^/_]{{0,{_CAPTION_WORD}}}[/_]?", word) if len(word) > _CAPTION_WORD else [word]
        words.append(r"\allowbreak{}".join(map(escaped, filter(None, pieces))))
    return " ".join(words)
