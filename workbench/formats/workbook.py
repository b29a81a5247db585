"""An Excel workbook, as the CSV that it would be saved as."""

import csv
import io
import unicodedata
import warnings
from collections.abc import Callable, Iterator
from typing import BinaryIO

import openpyxl
from openpyxl.utils.escape import unescape

from workbench.corpus import InputError
from workbench.formats.containers import WORKBOOK, damaged

_MAX_CELLS = 2_000_000
Sheet = list[list[str]]


def csv_lines(binary: BinaryIO, source: str, note: Callable[[str], None]) -> Iterator[str]:
    """Of its fullest sheet, and of any other with the same first row."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no text
            sheets = _sheets(binary, source)
    except InputError:
        raise
    except Exception as error:  # the library fails in many ways on a damaged file
        raise damaged(source, WORKBOOK, error) from error
    fullest = max(sheets.values(), key=lambda rows: sum(len(cell) + 10 for row in rows for cell in row), default=[])
    text = io.StringIO(newline=None)
    for name, rows in sheets.items():
        if rows[0] == fullest[0]:
            csv.writer(text).writerows(rows)
        else:
            note(f"left out the sheet “{name}”, which has other columns")
    return iter(unicodedata.normalize("NFC", text.getvalue()).split("\n"))


def _sheets(binary: BinaryIO, source: str) -> dict[str, Sheet]:
    sheets, cells = {}, 0
    if not (worksheets := openpyxl.load_workbook(binary, read_only=True, data_only=True).worksheets):
        raise ValueError("it has no sheet")
    for sheet in worksheets:
        sheet.reset_dimensions()  # programs often state them wrongly
        rows, width, filled = list[list[str]](), 1, 0
        for row in sheet.iter_rows(values_only=True):
            rows.append([_as_shown(value) for value in row] if any(value is not None for value in row) else [])
            width, filled = max(width, len(row)), filled + any(rows[-1])
            if cells + len(rows) + filled * (width - 1) > _MAX_CELLS:  # each filled row is padded to the widest
                raise InputError(source, f"it has more than {_MAX_CELLS:,} cells; save it as CSV")
        cells += len(rows) + filled * (width - 1)
        if filled:
            sheets[sheet.title] = [row + [""] * (width - len(row)) if any(row) else [] for row in rows]
    return sheets


def _as_shown(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else "" if value is None else unescape(str(value))
