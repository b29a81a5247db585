"""Finding the files under some paths, and the reader for each."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from workbench.corpus import Document, InputError
from workbench.formats import _r2vq
from workbench.formats._lines import read_lines

_HEAD_LINES = 200


class _Reader(NamedTuple):
    recognises: Callable[[list[str]], bool]
    read: Callable[[Iterable[str], str], Iterator[tuple[int, Document | InputError]]]


_READERS = {"R2VQ": _Reader(_r2vq.recognises, _r2vq.read)}


def read_file(path: str | Path) -> Iterator[Document | InputError]:
    """The documents in a file. What cannot be read comes as an error, so that the rest still arrives."""
    return (item for _, item in read_numbered(Path(path)))


def read_numbered(path: Path) -> Iterator[tuple[int, Document | InputError]]:
    """As `read_file`, with the line at which each item starts."""
    try:
        lines = read_lines(path)
        head = list(islice(lines, _HEAD_LINES))
        if not any(line.strip() for line in head):
            raise InputError(str(path), "the file is empty")
        reader = next((reader for reader in _READERS.values() if reader.recognises(head)), None)
        if reader is None:
            cause = "not a known format; an R2VQ file has a '# newdoc id = ID' line before each recipe"
            raise InputError(str(path), cause, 1)
        yield from reader.read(chain(head, lines), str(path))
    except InputError as error:
        yield error.line or 1, error


def files_under(paths: Iterable[Path]) -> list[Path]:
    """The paths, with each folder replaced by the files in it. Hidden files are left out."""
    found = []
    for path in paths:
        inside = sorted(path.rglob("*")) if path.is_dir() else []
        visible = [p for p in inside if not any(part.startswith(".") for part in p.relative_to(path).parts)]
        found += [p for p in visible if p.is_file()] or [path]
    return found


def count_lines(path: Path) -> int:
    """For progress only, so a pipe or an unreadable file counts as empty."""
    if not path.is_file():
        return 0
    try:
        with path.open("rb") as file:
            return sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))
    except OSError:
        return 0
