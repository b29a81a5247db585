import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from workbench.corpus.errors import writing_to
from workbench.draft_files import draft_of
from workbench.formats import csv, jsonl, listing, squad
from workbench.formats.handouts.sheet import Sheet
from workbench.formats.records import Entry

Chunk = str | bytes


@dataclass(frozen=True)
class Writer:
    write: Callable[[Iterable[Entry]], Iterator[str]]
    file_name: str  # the one that the app suggests

    def __call__(self, entries: Iterable[Entry]) -> Iterator[str]:
        return self.write(entries)


@dataclass(frozen=True)
class HandoutWriter:
    module: str  # of workbench.formats.handouts; it is loaded when it is used
    file_name: str
    is_online: bool = False  # a machine marks it
    is_binary: bool = False

    def __call__(self, sheets: Sequence[Sheet]) -> Iterator[Chunk]:
        yield from import_module(f"workbench.formats.handouts.{self.module}").write(sheets)


WRITERS = {
    "jsonl": Writer(jsonl.write, "questions.jsonl"),
    "csv": Writer(csv.write, "questions.csv"),
    "squad": Writer(squad.write, "questions.json"),
    "text": Writer(listing.write, "questions.txt"),
}
HANDOUTS = {
    "worksheet": HandoutWriter("worksheet", "worksheet.html"),
    "docx": HandoutWriter("word", "worksheet.docx", is_binary=True),
    "moodle": HandoutWriter("moodle", "quiz.xml", is_online=True),
    "gift": HandoutWriter("gift", "quiz.gift", is_online=True),
    "qti": HandoutWriter("qti", "quiz.zip", is_online=True, is_binary=True),
}
OF_QUESTIONS: dict[str, Writer | HandoutWriter] = {**WRITERS, **HANDOUTS}
# What else a store exports, with the file name that the app suggests.
_WITHOUT_QUESTIONS = {"r2vq": "recipes.csv", "kitchen": "kitchens.jsonl", "ratings": "ratings.csv"}
FILE_NAMES = {name: writer.file_name for name, writer in OF_QUESTIONS.items()} | _WITHOUT_QUESTIONS
_OF_HANDOUTS = {Path(writer.file_name).suffix: name for name, writer in HANDOUTS.items()}
# Scripts rely on JSON Lines in a file named .json.
_BY_ENDING = {".jsonl": "jsonl", ".json": "jsonl", ".csv": "csv", ".htm": "worksheet", **_OF_HANDOUTS}
_NOT_WRITTEN = (".pdf", ".odt", ".xlsx")


def format_of(path: Path) -> str:
    """By its ending; '' if that does not tell."""
    return _BY_ENDING.get(path.suffix.lower(), "")


def misnamed(path: Path, name: str) -> str:
    """Why the program that such a file belongs to could not open it, with the remedy; or ''."""
    owner = format_of(path)
    if path.suffix.lower() in _NOT_WRITTEN:
        return f"{path}: no format ends in {path.suffix}; write a .docx, .html or .csv file, and save that as one"
    if owner in HANDOUTS and HANDOUTS[owner].is_binary and name != owner:
        return f"{path}: a file with that ending holds the format {owner}, not {name}; change one of them"
    return ""


def unfit_wish(name: str, wishes: Mapping[str, object]) -> str:
    """What the format would ignore, with the remedy; or ''."""
    if name not in OF_QUESTIONS and wishes.get("form", "open") != "open":
        return f"the format {name} holds none of our questions, so it has no forms; leave the form out"
    if name != "squad" and wishes.get("spans_only"):
        return "only SQuAD can keep to spans; choose the format squad, or keep all answers"
    return ""


def as_bytes(chunk: Chunk) -> bytes:
    return chunk.encode() if isinstance(chunk, str) else chunk


def write_file(path: Path, chunks: Iterable[Chunk]) -> None:
    """Write whole or not at all, so a failed export never damages an earlier one."""
    is_device = path.exists() and not path.is_file()
    target = path if is_device else path.resolve()
    draft = target if is_device else draft_of(target)
    try:
        with writing_to(path):
            with draft.open("wb") as file:
                file.writelines(map(as_bytes, chunks))
                if not is_device:  # or a power cut could leave the new name on an empty file
                    file.flush()
                    os.fsync(file.fileno())
            if not is_device:
                draft.replace(target)
    finally:
        if not is_device and draft.exists():
            draft.unlink()
