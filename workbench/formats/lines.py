"""Decoding a text file however it was saved."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from workbench.corpus import InputError

MAX_LINE_LENGTH = 100_000
MAX_TEXT_LENGTH = 2_000_000
_MAX_TEXT_LINES = 100_000
MAX_BINARY_BYTES = 100_000_000
_LONGEST_LINE_READ = 200_000_000  # a whole JSON file or web page may be one line
_EMBEDDED_FILE = re.compile(r"(?<=base64,)[\w+/=]{1000,}")
_UNDECODED = re.compile("[\udc80-\udcff]")


def read_lines(file: Path | bytes, source: str) -> Iterator[str]:
    """Lines without their ends. Takes UTF-8, UTF-16 and Windows-1252, and any line ending; accents come composed."""
    try:
        with file.open("rb") if isinstance(file, Path) else io.BufferedReader(io.BytesIO(file)) as binary:
            encoding = _encoding(binary.peek(4)[:4])
            errors = "surrogateescape" if encoding == "utf-8" else "strict"
            with io.TextIOWrapper(binary, encoding, errors) as text:
                for line in iter(lambda: text.readline(_LONGEST_LINE_READ + 1), ""):
                    yield line.rstrip("\n") if line.isascii() else _repaired(line.rstrip("\n"))
    except OSError as error:
        raise InputError(source, f"cannot be read: {error.strerror}") from error
    except UnicodeError as error:
        raise InputError(source, "is not valid UTF-16; save it as UTF-8") from error


def short_lines(lines: Iterable[str], source: str) -> Iterator[str]:
    """For the formats in which a very long line is a mistake. An embedded picture does not count."""
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH and len(line := _EMBEDDED_FILE.sub("", line)) > MAX_LINE_LENGTH:
            raise InputError(source, f"the line is longer than {MAX_LINE_LENGTH:,} characters", number)
        yield line


def whole_text(
    lines: Iterable[str], source: str, max_characters: int = MAX_TEXT_LENGTH, max_lines: int | None = _MAX_TEXT_LINES
) -> str:
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        size += len(line) + 1
        if size > max_characters:
            raise InputError(source, f"a file of this format may have {max_characters:,} characters at most", len(kept))
        if max_lines is not None and len(kept) > max_lines:
            raise InputError(source, f"a file of this format may have {max_lines:,} lines at most", len(kept))
    return "\n".join(kept)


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
