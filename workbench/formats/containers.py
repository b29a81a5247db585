"""Files that are not text: which of them are read, and what the others are called."""

import re
import zipfile
from pathlib import PurePath
from typing import BinaryIO

from workbench.corpus import InputError

MAX_BYTES = 100_000_000
_MAX_UNPACKED = 200_000_000
PDF, WORD, WORKBOOK = "PDF", "Word document", "workbook"
_MAX_TAGS = {WORD: 500_000, WORKBOOK: 5_000_000}  # the libraries hold an object for each
_BY_FOLDER = {"word": WORD, "xl": WORKBOOK}
_BY_SUFFIX = {".docx": WORD, ".xlsx": WORKBOOK}
# By a part of the archive, or by the end of the media type that it states.
_OTHER_ARCHIVES = {
    "ppt": "PowerPoint is not read; save it as PDF",
    "Index": "Apple's Pages and Numbers are not read; export it as .docx or .xlsx",
    "text": "OpenDocument text is not read; save it as .docx",
    "spreadsheet": "OpenDocument spreadsheets are not read; save it as .xlsx or CSV",
    "presentation": "OpenDocument presentations are not read; save it as PDF",
    "epub+zip": "EPUB is not read; convert it to text or .docx",
}
_OLD_OFFICE = {
    ".xls": "Excel's old .xls format is not read; save it as .xlsx or CSV",
    ".ppt": _OTHER_ARCHIVES["ppt"],
    ".msg": "Outlook's .msg format is not read; save the message as text",
    **dict.fromkeys(_BY_SUFFIX, "it is locked, or in Office's old format; save it anew, with no password"),
}
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19]")


def container_of(binary: BinaryIO, source: str) -> str:
    """'' for anything that may be text. Refuses the formats that are not read."""
    binary.seek(0)
    start, suffix = binary.read(8), PurePath(source).suffix.lower()
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(source, _OLD_OFFICE.get(suffix, "Word's old .doc format is not read; save it as .docx"))
    container = ""
    if start.startswith((b"%PDF", b"PK\x03\x04")):
        if binary.seek(0, 2) > MAX_BYTES:
            raise InputError(source, f"the file is larger than {MAX_BYTES // 1_000_000} MB; divide it")
        container = PDF if start.startswith(b"%PDF") else _archive(binary, source, suffix)
    binary.seek(0)
    return container


def _archive(binary: BinaryIO, source: str, suffix: str) -> str:
    try:
        archive = zipfile.ZipFile(binary)
        is_too_large = sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED
        parts = {name.partition("/")[0] for name in archive.namelist()}
        if "mimetype" in parts:
            parts = {re.split("[./]", archive.open("mimetype").read(100).decode("latin-1"))[-1].strip()}
        folders = parts & _BY_FOLDER.keys()
        tags = _count_tags(archive) if folders and not is_too_large else 0
    except Exception as error:  # zipfile fails in many ways
        raise damaged(source, _BY_SUFFIX.get(suffix, "archive"), error) from error
    if not folders:
        causes = (cause for part, cause in _OTHER_ARCHIVES.items() if part in parts)
        raise InputError(source, next(causes, "a zip archive is not read; unpack it, and give its folder"))
    if is_too_large:
        raise InputError(source, f"it is larger than {_MAX_UNPACKED // 1_000_000} MB once unpacked; divide it")
    if tags > _MAX_TAGS[container := _BY_FOLDER[min(folders)]]:
        raise InputError(source, f"the {container} has more than {_MAX_TAGS[container]:,} XML tags; divide it")
    return container


def _count_tags(archive: zipfile.ZipFile) -> int:
    parts = (archive.read(name) for name in archive.namelist() if name.endswith((".xml", ".rels")))
    return sum(part.count(b"<") - part.count(b"</") for part in parts)


def damaged(source: str, container: str, error: Exception) -> InputError:
    cause = str(error)[:100] or type(error).__name__
    return InputError(source, f"it is a damaged or locked {container} ({cause}); save it anew, with no password")


def is_binary(start: str) -> bool:
    return 50 * len(_CONTROLS.findall(start)) > len(start)


def unknown(start: bytes, source: str) -> InputError:
    import puremagic

    try:
        seems = f" (it seems to be: {puremagic.magic_string(start)[0].name})"
    except (puremagic.PureError, IndexError):
        seems = ""
    return InputError(source, f"not a known format{seems}; save it as text, .docx or PDF", 1)
