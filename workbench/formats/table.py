"""A recipe in each row of a CSV file, such as RecipeNLG."""

import csv
from collections.abc import Iterable, Iterator

from workbench.corpus import InputError
from workbench.formats.fields import INGREDIENTS, STEPS, field_names, recipe_of_fields
from workbench.formats.plain import Item, Origin

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 20


def _header(line: str) -> tuple[str, list[str]] | None:
    """The delimiter and the column names, if this is the line that has them."""
    for delimiter in _DELIMITERS if len(line) < 5_000 and "\0" not in line and line[:1] != "|" else "":
        names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        fields = field_names(names)
        if STEPS in fields and (INGREDIENTS in fields or "title" in fields):
            return delimiter, names
    return None


def recognises(head: list[str]) -> bool:
    return any(map(_header, head[:_LINES_ABOVE_HEADER]))


def read(lines: Iterable[str], origin: Origin) -> Iterator[Item]:
    lines = iter(lines)
    above, (delimiter, names) = next((n, found) for n, line in enumerate(lines, 1) if (found := _header(line)))
    columns, is_empty = field_names(names), True
    rows = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = above + rows.line_num + 1
        try:
            cells = next(rows, None)
        except csv.Error as error:
            is_empty = False
            yield line, InputError(origin.source, f"skipped a row: {error}; check its quotation marks", line)
            continue
        if cells is None:
            break
        if not "".join(cells).strip() or field_names(cells) == columns:  # files joined end to end repeat the header
            continue
        is_empty = False
        if "".join(cells[len(names) :]).strip() or len(cells) <= columns[STEPS]:
            cause = (
                f"skipped a row: it has {len(cells)} cells and the header {len(names)}; quote any with {delimiter!r}"
            )
            yield line, InputError(origin.source, cause, line)
        else:
            yield recipe_of_fields({name: cells[n] for name, n in columns.items() if n < len(cells)}, origin, line)
    if is_empty:
        raise InputError(origin.source, "there are no rows under the header", above)
