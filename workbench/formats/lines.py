"""A file as lines of text."""

import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from workbench.corpus import InputError, WorkbenchError
from workbench.corpus.errors import reading_from
from workbench.formats import containers

MAX_LINE_LENGTH = 100_000
MAX_TEXT_LENGTH = 2_000_000
_MAX_TEXT_LINES = 100_000
_LONGEST_LINE_READ = 200_000_000  # a whole JSON file or web page may be one line
_SAMPLE = 4_000_000  # bytes, from which the encoding of a longer file is told
_EMBEDDED_FILE = re.compile(r"(?<=base64,)[\w+/=]{1000,}")
# Without ascii, the library does not stop at valid UTF-8, and may like Windows-1252 better.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "cp1252"]
# UTF-8 as Windows-1252 shows it.
_MISREAD = re.compile("[ÃÂ][\xa1-\xbf]|â[€‚…]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_REMEDY = "save it as UTF-8, or give `import` or `ask` its --encoding, such as mac_roman or cp1250"


def opened(file: Path | bytes, source: str) -> BinaryIO:
    """One that can be read more than once, as a pipe cannot."""
    with reading_from(source):
        if isinstance(file, bytes):
            return io.BytesIO(file)
        return file.open("rb") if file.is_file() else io.BytesIO(file.read_bytes())


def check_encoding(name: str) -> None:
    try:
        "a".encode(name or "utf-8")
    except (LookupError, ValueError):
        raise WorkbenchError(f"no encoding is called {name!r}; try utf-8, cp1252 or mac_roman") from None


def read_lines(file: Path | bytes, source: str) -> Iterator[str]:
    with opened(file, source) as binary:
        yield from lines_of(binary, source)


def lines_of(
    binary: BinaryIO, source: str, encoding: str = "", note: Callable[[str], None] = lambda _: None
) -> Iterator[str]:
    """Without their ends, and with accents composed. A workbook comes as the lines of its CSV."""
    if container := containers.container_of(binary, source):
        if container != containers.WORKBOOK:
            raise InputError(source, f"it is a {container}, where text or a table is expected")
        from workbench.formats.workbook import csv_lines

        yield from csv_lines(binary, source, note)
        return
    encoding, is_stated, number = encoding or _encoding(binary, source), bool(encoding), 0
    try:
        with reading_from(source), io.TextIOWrapper(binary, encoding, "surrogateescape") as text:
            for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE_READ + 1), ""), 1):
                if not line.isascii():
                    if _UNDECODED.search(line):
                        raise InputError(source, f"the line is not valid {encoding}; {_REMEDY}", number)
                    if encoding == "cp1252" and not is_stated and _MISREAD.search(line):
                        raise InputError(source, f"the line is UTF-8, and others seem not to be; {_REMEDY}", number)
                    # Files joined with `cat` carry byte-order marks in the middle too.
                    line = unicodedata.normalize("NFC", line.removeprefix("\ufeff"))
                yield line.rstrip("\n")
    except UnicodeError as error:
        raise InputError(source, f"it is not valid {encoding}; {_REMEDY}", number + 1) from error


def _encoding(binary: BinaryIO, source: str) -> str:
    sample = binary.read(_SAMPLE)
    binary.seek(0)
    if len(sample) == _SAMPLE:  # it must not end in the middle of a character
        sample = sample[: next((end for end in range(_SAMPLE, 0, -2) if sample[end - 1] < 0x80), 0)]
    if (match := from_bytes(sample, cp_isolation=_ENCODINGS, threshold=1).best()) is None:
        if containers.is_binary(sample[:10_000].decode("latin-1")):
            raise containers.unknown(sample, source)
        raise InputError(source, f"it is not UTF-8, UTF-16 or Windows-1252; {_REMEDY}")
    return match.encoding.replace("ascii", "utf_8")  # the rest of a long file may not be ASCII


def short_lines(lines: Iterable[str], source: str) -> Iterator[str]:
    """For the formats in which a very long line is a mistake. An embedded picture does not count."""
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH and len(line := _EMBEDDED_FILE.sub("", line)) > MAX_LINE_LENGTH:
            raise InputError(source, f"the line is longer than {MAX_LINE_LENGTH:,} characters; break it up", number)
        yield line


def whole_text(
    lines: Iterable[str], source: str, max_characters: int = MAX_TEXT_LENGTH, max_lines: int | None = _MAX_TEXT_LINES
) -> str:
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        size += len(line) + 1
        if size > max_characters:
            raise InputError(
                source, f"a file of this format may have {max_characters:,} characters at most; divide it", len(kept)
            )
        if max_lines is not None and len(kept) > max_lines:
            raise InputError(
                source, f"a file of this format may have {max_lines:,} lines at most; divide it", len(kept)
            )
    return "\n".join(kept)
