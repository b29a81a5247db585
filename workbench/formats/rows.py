"""Reading a CSV file with named columns, as a spreadsheet saved it."""

import csv
import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from workbench.corpus import InputError
from workbench.formats.lines import read_lines

_LINES_ABOVE_HEADER = 20
_LONGEST_CELL = 2_000_000
_GUARD = re.compile(r"^'(?=\s*[=+\-@])")  # what keeps a spreadsheet from running a cell


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def column_key(name: str) -> str:
    """'Well-formedness (1-5)' and 'well_formedness' are one column."""
    return re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def read_rows(path: Path, required: Collection[str]) -> Iterator[Row | InputError]:
    """Cells by `column_key`. A row that cannot be read comes as its error."""
    source, lines = str(path), read_lines(path, str(path))
    for above, line in enumerate(islice(lines, _LINES_ABOVE_HEADER), 1):  # noqa: B007
        if found := _header(line, required):
            break
    else:
        raise InputError(source, f"it needs a header with the columns {', '.join(required)}", 1)
    delimiter, keys = found
    if twice := next((key for key in keys if key and keys.count(key) > 1), None):
        raise InputError(source, f"two columns are called {twice!r}", above)
    csv.field_size_limit(_LONGEST_CELL)
    rows = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        number = above + rows.line_num + 1
        try:
            if (cells := next(rows, None)) is None:
                return
        except csv.Error as error:
            yield InputError(source, f"{error}; check the row's quotation marks", number)
            continue
        if not "".join(cells).strip() or list(map(column_key, cells)) == keys:
            continue
        if "".join(cells[len(keys) :]).strip() or any(keys.index(name) >= len(cells) for name in required):
            yield InputError(source, f"the row has {len(cells)} cells, and the header {len(keys)}", number)
        else:
            yield Row(
                number,
                {
                    key: _GUARD.sub("", cell.replace("\xa0", " ").strip())
                    for key, cell in zip(keys, cells, strict=False)
                    if key
                },
            )


def _header(line: str, required: Collection[str]) -> tuple[str, list[str]] | None:
    for delimiter in ",;\t|" if len(line) < 5_000 and "\0" not in line else "":
        keys = [column_key(name) for name in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]
        if set(required) <= set(keys):
            return delimiter, keys
    return None
