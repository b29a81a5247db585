"""Decoding a text file however it was saved."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from workbench.corpus import InputError

MAX_LINE_LENGTH = 100_000
_UNDECODED = re.compile("[\udc80-\udcff]")


def read_lines(path: Path) -> Iterator[str]:
    """Lines without their ends. Takes UTF-8, UTF-16 and Windows-1252, and any line ending; accents come composed."""
    try:
        with path.open("rb") as binary:
            encoding = _encoding(binary.peek(4)[:4])
            errors = "surrogateescape" if encoding == "utf-8" else "strict"
            with io.TextIOWrapper(binary, encoding, errors) as text:
                for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH + 1), ""), 1):
                    if len(line) > MAX_LINE_LENGTH:
                        cause = f"the line is longer than {MAX_LINE_LENGTH:,} characters"
                        raise InputError(str(path), cause, number)
                    yield line.rstrip("\n") if line.isascii() else _repaired(line.rstrip("\n"))
    except OSError as error:
        raise InputError(str(path), f"cannot be read: {error.strerror}") from error
    except UnicodeError as error:
        raise InputError(str(path), "is not valid UTF-16; save it as UTF-8") from error


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start[1:2] == b"\0" and start[:1] != b"\0":
        return "utf-16-le"
    return "utf-8"


def _repaired(line: str) -> str:
    if _UNDECODED.search(line):
        line = line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
    # Files joined with `cat` carry byte-order marks in the middle too.
    return unicodedata.normalize("NFC", line.removeprefix("\ufeff"))
