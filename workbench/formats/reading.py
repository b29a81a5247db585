"""Finding the files under some paths, and the reader for each."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from itertools import chain, islice
from pathlib import Path

from workbench.corpus import Document, InputError
from workbench.formats.lines import MAX_BINARY_BYTES, read_lines, short_lines
from workbench.formats.plain import Item, Origin

_HEAD_LINES = 200
# Modules with `recognises` and `read`. The first that recognises a file's opening lines reads it.
_READERS = ("json", "html", "conllu", "r2vq", "table", "cooklang", "markdown", "text")
_WITH_LONG_LINES = ("json", "html")
# For text that shows no sign of its markup in its opening lines.
_BY_SUFFIX = {".md": "markdown", ".markdown": "markdown", ".cook": "cooklang"}
_OFFICE = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_UNKNOWN = "not a known format; docs/formats.md lists those that are read"
# What lies beside recipes in a folder, and in the folder of a saved web page.
_NEVER_DOCUMENTS = frozenset(".jpg .jpeg .png .gif .webp .avif .svg .ico .css .js .woff .woff2 .ttf .mp4".split())


def read_file(path: str | Path, kind: str = "", language: str = "") -> Iterator[Document | InputError]:
    """The documents in a file. What cannot be read comes as an error, so that the rest still arrives.

    `kind` (recipe or passage) and `language` (en or pt) override what is detected.
    """
    return (item for _, item in read_numbered(Path(path), "", kind, language))


def read_numbered(file: Path | bytes, source: str = "", kind: str = "", language: str = "") -> Iterator[Item]:
    """As `read_file`, with the line at which each item starts. `source` is what to call the file."""
    source = source or str(file)
    origin = Origin(source, kind, language)
    try:
        if (content := _office_content(file)) is not None:
            yield from import_module(f"{__package__}.office").read(content, origin)
            return
        lines = _unwrapped(read_lines(file, source))
        head = list(islice(lines, _HEAD_LINES))
        if not any(line.strip() for line in head):
            raise InputError(source, "the file is empty")
        start = "".join(head)[:10_000]
        if 50 * len(_BINARY.findall(start)) > len(start):
            raise InputError(source, _UNKNOWN, 1)
        name = next(name for name in _READERS if import_module(f"{__package__}.{name}").recognises(head))
        name = _BY_SUFFIX.get(Path(source).suffix.lower(), name) if name == "text" else name
        lines = chain(head, lines) if name in _WITH_LONG_LINES else short_lines(chain(head, lines), source)
        yield from import_module(f"{__package__}.{name}").read(lines, origin)
    except InputError as error:
        yield error.line or 1, error
    except RecursionError:
        yield 1, InputError(source, "its markup is nested hundreds deep, which is too deep to read")


def _office_content(file: Path | bytes) -> bytes | None:
    """The bytes of a PDF or a Word document; None for any other file."""
    if isinstance(file, bytes):
        return file if file.startswith(_OFFICE) else None
    with suppress(OSError):  # which reading it as text reports
        if file.is_file():
            with file.open("rb") as binary:
                return binary.read(MAX_BINARY_BYTES + 1) if binary.peek(4).startswith(_OFFICE) else None
    return None


def _unwrapped(lines: Iterator[str]) -> Iterator[str]:
    """Blank out a code fence around the whole file, and remarks above JSON. Line numbers stay as they are."""
    head = list(islice(lines, _HEAD_LINES))
    first = next((n for n, line in enumerate(head) if line.strip() and not line.startswith(("# ", "//"))), 0)
    if head and re.match(r'\s*(\{\s*("|$)|\[\s*(\{|$))', head[first]):
        head[:first] = [""] * first
    is_fenced = bool(head) and head[first].startswith("```") and not "".join(head[:first]).strip()
    for line in chain(head, lines):
        yield "" if is_fenced and line.startswith("```") else line


def files_under(paths: Iterable[Path]) -> list[Path]:
    """The paths, with each folder replaced by the files in it. Hidden files and pictures are left out."""
    files = []
    for path in paths:
        inside = sorted(path.rglob("*")) if path.is_dir() else []
        visible = [p for p in inside if not any(part.startswith(".") for part in p.relative_to(path).parts)]
        files += [p for p in visible if p.is_file() and p.suffix.lower() not in _NEVER_DOCUMENTS] or [path]
    return files


def count_lines(path: Path) -> int:
    """For progress only, so a pipe or an unreadable file counts as empty."""
    if not path.is_file():
        return 0
    try:
        with path.open("rb") as file:
            return sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))
    except OSError:
        return 0
