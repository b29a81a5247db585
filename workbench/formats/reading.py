"""Finding the files under some paths, and the reader for each."""

import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from workbench.corpus import Document, InputError
from workbench.corpus.text import by_kind
from workbench.formats import containers
from workbench.formats.doubts import doubts_about
from workbench.formats.lines import check_encoding, lines_of, opened, short_lines
from workbench.formats.plain import Item, Origin

_HEAD_LINES = 200
# Modules with `recognises` and `read`, and their names. The first that recognises a file's opening lines reads it.
_READERS = {
    "json": "JSON",
    "html": "a web page",
    "conllu": "CoNLL-U",
    "r2vq": "R2VQ",
    "table": "a table",
    "cooklang": "Cooklang",
    "markdown": "Markdown",
    "text": "text",
}
_OF_CONTAINERS = {containers.PDF: "pdf", containers.WORD: "word"}
_WITH_LONG_LINES = ("json", "html")
# For text that shows no sign of its markup in its opening lines.
_BY_SUFFIX = {".md": "markdown", ".markdown": "markdown", ".cook": "cooklang", ".html": "html", ".htm": "html"}
_OTHER_MARKUP = {
    r"\A\{\\rtf": "RTF is not read; save it as .docx or plain text",
    r"^\\(documentclass|begin\{\w|(sub)*section\*?\{|chapter\{)": "LaTeX is not read; give the PDF, or plain text",
    r"\A%!PS": "PostScript is not read; convert it to PDF",
}
_MAX_NOTES = 6
# What lies beside recipes in a folder, and in the folder of a saved web page.
_NEVER_DOCUMENTS = frozenset(".jpg .jpeg .png .gif .webp .avif .svg .ico .css .js .woff .woff2 .ttf .mp4".split())

Tell = Callable[[str], None]


def read_file(path: str | Path, kind: str = "", language: str = "") -> Iterator[Document | InputError]:
    """The documents in a file. What cannot be read comes as an error, so that the rest still arrives.

    `kind` (recipe or passage) and `language` (en or pt) override what is detected.
    """
    return (item for _, item in read_numbered(Path(path), "", kind, language))


def read_numbered(
    file: Path | bytes,
    source: str = "",
    kind: str = "",
    language: str = "",
    encoding: str = "",
    tell: Tell | None = None,
) -> Iterator[Item]:
    """As `read_file`, with the line at which each item starts. `source` is what to call the file.

    `tell` gets one line on what the file was taken for, and what was left out. Without it, the latter is logged.
    """
    check_encoding(encoding)
    source = source or name_of(file)
    notes, kinds, taken_for = dict[str, None](), Counter[str](), ""
    origin = Origin(source, kind, language, notes.setdefault)
    try:
        with opened(file, source) as binary:
            taken_for, items = _read(binary, origin, encoding)
            for line, item in items:
                if isinstance(item, Document):
                    kinds[item.kind] += 1
                    notes |= dict.fromkeys(doubts_about(item) if len(notes) <= _MAX_NOTES else ())
                yield line, item
    except InputError as error:
        yield error.line or 1, error
    except RecursionError:
        yield 1, InputError(source, "its markup is nested hundreds deep, which is too deep to read")
    if kinds and (tell or notes):
        said = [*islice(notes, _MAX_NOTES), *(["and more of the kind"] if len(notes) > _MAX_NOTES else [])]
        account = "; ".join([f"{source}: read as {taken_for}, {by_kind(kinds)}", *said])
        (tell or logging.getLogger("workbench").warning)(account)


def notes_in(account: str) -> str:
    """What the line given to `tell` says was left out or is in doubt, or ''."""
    return account.partition(": read as ")[2].partition("; ")[2]


def name_of(file: Path | bytes) -> str:
    """One that can be stored and shown, even if it is not UTF-8."""
    return os.fsencode(str(file)).decode(errors="backslashreplace")


def _read(binary: BinaryIO, origin: Origin, encoding: str) -> tuple[str, Iterator[Item]]:
    source, suffix = origin.source, Path(origin.source).suffix.lower()
    signature = binary.read(1_000)
    container = containers.container_of(binary, source)
    if container in _OF_CONTAINERS:
        return f"a {container}", import_module(f"{__package__}.{_OF_CONTAINERS[container]}").read(binary, origin)
    lines = _unwrapped(lines_of(binary, source, encoding, origin.note))
    head = list(islice(lines, _HEAD_LINES))
    if not any(line.strip() for line in head):
        raise InputError(source, "the file is empty")
    start = "\n".join(line[:10_000] for line in head)[:10_000]
    if containers.is_binary(start):
        raise containers.unknown(signature, source)
    likely = (name for name in _READERS if name != "html" or start.lstrip()[:1] in "<")  # that reader is slow to load
    name = next(name for name in likely if import_module(f"{__package__}.{name}").recognises(head))
    if name in ("cooklang", "markdown", "text"):
        for sign, cause in _OTHER_MARKUP.items():
            if suffix != ".md" and re.search(sign, start, re.MULTILINE):
                raise InputError(source, cause, 1)
        if container or suffix in (".csv", ".tsv"):
            name = "table"
        elif name == "text" or suffix == ".cook":
            name = _BY_SUFFIX.get(suffix, name) if "</" in start or ".htm" not in suffix else name
    lines = chain(head, lines) if name in _WITH_LONG_LINES else short_lines(chain(head, lines), source)
    return f"a {container}" if container else _READERS[name], import_module(f"{__package__}.{name}").read(lines, origin)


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
