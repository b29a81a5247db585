"""A report's tables as text, CSV, Markdown and LaTeX."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from textwrap import fill

from workbench.corpus.table import Table
from workbench.corpus.text import printable_line
from workbench.formats.csv import write_row

_NUMBER = re.compile(r"-?[\d.,]*")


def _on_one_line(table: Table) -> Table:
    rows = [[printable_line(cell) for cell in row] for row in table.rows]
    return replace(table, title=printable_line(table.title), rows=rows, note=printable_line(table.note))


def as_text(tables: Sequence[Table], width: int = 80) -> Iterator[str]:
    for number, table in enumerate(map(_on_one_line, tables)):
        lines = [*replace(table, note="").lines(), fill(table.note, width)]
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
        return re.sub(r"([\\`*_|\[\]<>&~])", r"\\\1", printable_line(text))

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
    from workbench.formats import latex  # late, since every command imports this module

    return latex.write([_on_one_line(table) for table in tables])


def indented_json(figures: object) -> str:
    """With accents as they are. Only what is no character, as in a file name that is not UTF-8, is escaped."""
    return json.dumps(figures, indent=2, ensure_ascii=False).encode(errors="backslashreplace").decode() + "\n"


RENDERERS: dict[str, Callable[[Sequence[Table]], Iterator[str]]] = {
    "text": as_text,
    "csv": as_csv,
    "markdown": as_markdown,
    "latex": as_latex,
}
SUFFIXES = {"text": ".txt", "csv": ".csv", "markdown": ".md", "latex": ".tex", "json": ".json", "svg": ".svg"}
