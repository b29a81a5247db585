"""Telling the files that may hold ratings, which no export may replace."""

import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from workbench.corpus import InputError
from workbench.formats.lines import read_lines

_SQLITE, _ZIP = b"SQLite format 3\0", b"PK\x03\x04"
_SHEET = re.compile(rb"item\W{1,4}rater\W{1,4}text\W{1,4}question", re.IGNORECASE)


def packet_kind(path: Path) -> str:
    """'store', 'sheet', or '' for any other file."""
    with suppress(OSError, InputError):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(200)
            if start.startswith(_SQLITE):
                return "store"
            if start.startswith(_ZIP):
                start = "\n".join(islice(read_lines(path, str(path)), 20)).encode()
            if _SHEET.search(start.replace(b"\0", b"")):
                return "sheet"
    return ""
