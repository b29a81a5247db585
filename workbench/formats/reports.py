"""A report's tables as text, CSV, Markdown and LaTeX."""

import re
from collections.abc import Callable, Iterator, Sequence
from textwrap import fill

from workbench.corpus.table import Table
from workbench.corpus.text import printable
from workbench.formats.csv import write_row

_NUMBER = re.compile(r"-?[\d.,]*")
_LATEX = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "|": r"\textbar{}",
    "[": "{[}",  # or it would be read as an argument of the line break before it
    "*": "{*}",
    "±": r"$\pm$",
}


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def as_text(tables: Sequence[Table], width: int = 80) -> Iterator[str]:
    for number, table in enumerate(tables):
        rows = [[_one_line(cell) for cell in row] for row in table.rows]
        lines = [*Table(_one_line(table.title), rows, table.labels).lines(), fill(_one_line(table.note), width)]
        gap = "\n" if number else ""
        yield gap + "".join(f"{line}\n" for line in lines if line)


def as_csv(tables: Sequence[Table]) -> Iterator[str]:
    """One under another, each under its title."""
    for table in tables:
        note_rows = [[table.note]] if table.note else []
        for row in ([table.title], *table.rows, *note_rows, []):
            yield write_row(row, is_safe=lambda cell: bool(_NUMBER.fullmatch(cell)))


def as_markdown(tables: Sequence[Table]) -> Iterator[str]:
    def escaped(text: str) -> str:
        return re.sub(r"([\\`*_|\[\]<>&~])", r"\\\1", _one_line(text))

    for table in tables:
        yield f"### {escaped(table.title)}\n\n"
        for number, row in enumerate(table.rows):
            yield f"| {' | '.join(map(escaped, row))} |\n"
            if number == 0:
                yield f"|{'|'.join('---' if n < table.labels else '--:' for n in range(len(row)))}|\n"
        if table.rows:
            yield "\n"
        if table.note:
            yield f"{escaped(table.note)}\n\n"


def as_latex(tables: Sequence[Table]) -> Iterator[str]:
    def escaped(text: str) -> str:
        return "".join(_LATEX.get(character, character) for character in _one_line(text))

    yield "% Needs \\usepackage{booktabs}\n"
    for table in tables:
        caption = escaped(f"{table.title}. {table.note}")
        if not table.rows:
            yield f"\n% {caption}\n"
            continue
        header, *body = (" & ".join(map(escaped, row)) + " \\\\\n" for row in table.rows)
        columns = "l" * table.labels + "r" * (len(table.rows[0]) - table.labels)
        yield f"\n\\begin{{table}}\n\\centering\n\\begin{{tabular}}{{{columns}}}\n\\toprule\n{header}\\midrule\n"
        yield f"{''.join(body)}\\bottomrule\n\\end{{tabular}}\n\\caption{{{caption}}}\n\\end{{table}}\n"


RENDERERS: dict[str, Callable[[Sequence[Table]], Iterator[str]]] = {
    "text": as_text,
    "csv": as_csv,
    "markdown": as_markdown,
    "latex": as_latex,
}
SUFFIXES = {"text": ".txt", "csv": ".csv", "markdown": ".md", "latex": ".tex", "json": ".json", "svg": ".svg"}
