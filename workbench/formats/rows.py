"""The one reader of CSV: a file with named columns, as a spreadsheet saved it."""

import csv
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from workbench.corpus import InputError
from workbench.formats.lines import read_lines

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 20
_HEADER_LIMIT = 5_000  # characters
_LONGEST_CELL = 2_000_000
_GUARD = re.compile(r"^'(?=\s*[=+\-@])")  # what keeps a spreadsheet from running a cell


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]

    def fits(self, cells: list[str], required: Iterable[int]) -> bool:
        """Whether the row reaches the required positions, and has nothing beyond the last column."""
        overflows = bool("".join(cells[len(self.names) :]).strip())
        return not overflows and all(position < len(cells) for position in required)


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def column_key(name: str) -> str:
    """'Well-formedness (1-5)' and 'well_formedness' are one column."""
    return re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def find_header(lines: Iterable[str], is_header: Callable[[list[str]], bool]) -> Header | None:
    """The first of the opening lines whose cells, by some delimiter, pass the test. Reads no further than that."""
    for number, line in enumerate(islice(lines, _LINES_ABOVE_HEADER), 1):
        if len(line) >= _HEADER_LIMIT or "\0" in line:
            continue
        for delimiter in _DELIMITERS:
            names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if is_header(names):
                return Header(number, delimiter, names)
    return None


def rows_under(
    header: Header, lines: Iterable[str], columns_of: Callable[[list[str]], object]
) -> Iterator[tuple[int, list[str] | csv.Error]]:
    """Each row's line, and its cells or why it has none. `lines` start after the header.

    Empty rows are left out. So is a row in which `columns_of` finds the header's columns, since files joined end to
    end repeat the header.
    """
    columns = columns_of(header.names)
    csv.field_size_limit(_LONGEST_CELL)
    reader = csv.reader((line + "\n" for line in lines), delimiter=header.delimiter, skipinitialspace=True, strict=True)
    while True:
        number = header.line + reader.line_num + 1
        try:
            cells = next(reader, None)
        except csv.Error as error:
            yield number, error
            continue
        if cells is None:
            return
        if "".join(cells).strip() and columns_of(cells) != columns:
            yield number, cells


def read_rows(path: Path, required: Collection[str]) -> Iterator[Row | InputError]:
    """Cells by `column_key`. A row that cannot be read comes as its error."""
    source, lines = str(path), read_lines(path, str(path))
    header = find_header(lines, lambda names: set(required) <= set(_keys(names)))
    if header is None:
        raise InputError(source, f"it needs a header with the columns {', '.join(required)}", 1)
    keys = _keys(header.names)
    if twice := next((key for key in keys if key and keys.count(key) > 1), None):
        raise InputError(source, f"two columns are called {twice!r}", header.line)
    required_positions = [keys.index(name) for name in required]
    for line, cells in rows_under(header, lines, _keys):
        if isinstance(cells, csv.Error):
            yield InputError(source, f"{cells}; check the row's quotation marks", line)
        elif not header.fits(cells, required_positions):
            yield InputError(source, f"the row has {len(cells)} cells, and the header {len(keys)}", line)
        else:
            yield Row(line, {key: _as_typed(cell) for key, cell in zip(keys, cells, strict=False) if key})


def _keys(names: list[str]) -> list[str]:
    return [column_key(name) for name in names]


def _as_typed(cell: str) -> str:
    return _GUARD.sub("", cell.replace("\xa0", " ").strip())
