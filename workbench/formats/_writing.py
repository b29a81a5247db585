import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from workbench._drafts import draft_of
from workbench.corpus import WorkbenchError
from workbench.formats import _csv, _handouts, _jsonl, _r2vq, _squad
from workbench.formats._records import Entry


def _write_r2vq(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in (entry for entry in entries if entry.document.kind == "recipe"):
        yield from _r2vq.write(entry.document)


WRITERS: dict[str, Callable[[Iterable[Entry]], Iterator[str]]] = {
    "jsonl": _jsonl.write,
    "csv": _csv.write,
    "squad": _squad.write,
    "r2vq": _write_r2vq,
    "worksheet": _handouts.write_worksheet,
    "gift": _handouts.write_gift,
}


HANDOUTS = ("worksheet", "gift")


def write_file(path: Path, chunks: Iterable[str]) -> None:
    """Write whole or not at all, so a failed export never damages an earlier one."""
    is_device = path.exists() and not path.is_file()
    target = path if is_device else path.resolve()
    draft = target if is_device else draft_of(target)
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.writelines(chunks)
            if not is_device:  # or a power cut could leave the new name on an empty file
                file.flush()
                os.fsync(file.fileno())
        if not is_device:
            draft.replace(target)
    except OSError as error:
        raise WorkbenchError(f"{path}: cannot be written: {error.strerror}") from error
    finally:
        if not is_device and draft.exists():
            draft.unlink()
