import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from workbench.corpus import WorkbenchError
from workbench.draft_files import draft_of
from workbench.formats import csv, handouts, jsonl, r2vq, squad
from workbench.formats.records import Entry


def _write_r2vq(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        if entry.document.kind == "recipe":
            yield from r2vq.write(entry.document)


@dataclass(frozen=True)
class Writer:
    write: Callable[[Iterable[Entry]], Iterator[str]]
    file_name: str  # the one that the app suggests

    def __call__(self, entries: Iterable[Entry]) -> Iterator[str]:
        return self.write(entries)


WRITERS = {
    "jsonl": Writer(jsonl.write, "questions.jsonl"),
    "csv": Writer(csv.write, "questions.csv"),
    "squad": Writer(squad.write, "questions.json"),
    "r2vq": Writer(_write_r2vq, "recipes.csv"),
    "worksheet": Writer(handouts.write_worksheet, "worksheet.html"),
    "gift": Writer(handouts.write_gift, "quiz.gift"),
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
