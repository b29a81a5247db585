"""A recipe in each row of a CSV file, such as RecipeNLG."""

import csv
from collections.abc import Iterable, Iterator

from workbench.corpus import InputError
from workbench.formats.fields import INGREDIENTS, STEPS, field_names, recipe_of_fields
from workbench.formats.plain import Item, Origin
from workbench.formats.rows import Header, find_header, rows_under


def recognises(head: list[str]) -> bool:
    return _recipe_header(head) is not None


def read(lines: Iterable[str], origin: Origin) -> Iterator[Item]:
    lines = iter(lines)
    header = _recipe_header(lines)
    assert header is not None  # the file was recognised by it
    columns, is_empty = field_names(header.names), True
    for line, cells in rows_under(header, lines, field_names):
        is_empty = False
        if isinstance(cells, csv.Error):
            yield line, InputError(origin.source, f"skipped a row: {cells}; check its quotation marks", line)
        elif not header.fits(cells, [columns[STEPS]]):
            sizes = f"it has {len(cells)} cells and the header {len(header.names)}"
            yield line, InputError(origin.source, f"skipped a row: {sizes}; quote any with {header.delimiter!r}", line)
        else:
            yield recipe_of_fields({name: cells[n] for name, n in columns.items() if n < len(cells)}, origin, line)
    if is_empty:
        raise InputError(origin.source, "there are no rows under the header", header.line)


def _recipe_header(lines: Iterable[str]) -> Header | None:
    """A line that opens with a bar is of a Markdown table, and is not taken for one."""
    return find_header(("" if line.startswith("|") else line for line in lines), _names_a_recipe)


def _names_a_recipe(names: list[str]) -> bool:
    fields = field_names(names)
    return STEPS in fields and (INGREDIENTS in fields or "title" in fields)
