"""A recipe or a passage in each row of a table, such as RecipeNLG."""

import csv
from collections.abc import Iterable, Iterator
from itertools import groupby

from workbench.corpus import InputError
from workbench.formats.fields import INGREDIENTS, STEPS, field_names, recipe_of_fields
from workbench.formats.json import TEXT_KEYS, passage_of_record
from workbench.formats.plain import Item, Origin
from workbench.formats.rows import Header, column_key, find_header, rows_under

_TEXT = "text"
_TEXT_COLUMNS = (*TEXT_KEYS, "paragraph", "story", "content", "body", "article", "sentence", "texto")
_BESIDE_A_TEXT = ("id", "title", "language", "question", "answer")


def recognises(head: list[str]) -> bool:
    """A line that says only 'Text' may be a heading."""
    header = _header(head)
    return header is not None and len(_columns(header.names)) > 1


def read(lines: Iterable[str], origin: Origin) -> Iterator[Item]:
    lines = iter(lines)
    if (header := _header(lines)) is None:
        raise InputError(origin.source, "it needs a header with the column text, or with steps and title", 1)
    columns = _columns(header.names)
    if unused := [name for n, name in enumerate(header.names) if name and n not in columns.values()]:
        origin.note(f"left out the columns {', '.join(unused)[:80]}")
    rows = _rows(header, lines, origin.source)
    if STEPS in columns:
        yield from ((n, row) if isinstance(row, InputError) else recipe_of_fields(row, origin, n) for n, row in rows)
        return
    # A table of questions repeats the text in the row of each.
    for _, group in groupby(
        rows, lambda row: row[1].get(_TEXT) if "question" in columns and isinstance(row[1], dict) else row
    ):
        (line, first), *others = group
        if isinstance(first, InputError):
            yield line, first
        else:
            yield passage_of_record({**first, "questions": [first, *(row for _, row in others)]}, origin, line)


def _rows(header: Header, lines: Iterable[str], source: str) -> Iterator[tuple[int, dict[str, str] | InputError]]:
    columns, is_empty = _columns(header.names), True
    for line, cells in rows_under(header, lines, _columns):
        is_empty = False
        if isinstance(cells, csv.Error):
            yield line, InputError(source, f"skipped a row: {cells}; check its quotation marks", line)
        elif not header.fits(cells, [columns[STEPS if STEPS in columns else _TEXT]]):
            sizes = f"it has {len(cells)} cells and the header {len(header.names)}"
            yield (
                line,
                InputError(source, f"skipped a row: {sizes}; put quotes around a cell with {header.delimiter!r}", line),
            )
        else:
            yield line, {name: cells[n] for name, n in columns.items() if n < len(cells)}
    if is_empty:
        raise InputError(source, "there are no rows under the header", header.line)


def _header(lines: Iterable[str]) -> Header | None:
    """A line that opens with a bar is of a Markdown table, and is not taken for one."""
    return find_header(("" if line.startswith("|") else line for line in lines), lambda names: bool(_columns(names)))


def _columns(names: list[str]) -> dict[str, int]:
    """Nothing if they are no header."""
    fields = field_names(names)
    if STEPS in fields and (INGREDIENTS in fields or "title" in fields):
        return fields
    keys = [column_key(name[:100]) for name in names]
    if (text := next((key for key in _TEXT_COLUMNS if key in keys), None)) is None:
        return {}
    return {_TEXT: keys.index(text)} | {key: keys.index(key) for key in _BESIDE_A_TEXT if key in keys}
