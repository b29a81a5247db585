"""The digests of a release's files, and a release on disk."""

import hashlib
import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from workbench.corpus import InputError, WorkbenchError
from workbench.corpus.errors import reading_from, writing_to
from workbench.corpus.release import MANIFEST, Files
from workbench.draft_files import draft_of
from workbench.formats.writing import write_file


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def with_manifest(files: Files, facts: Mapping[str, Any]) -> Files:
    manifest = {**facts, "sha256": {path: _digest(content) for path, content in sorted(files.items())}}
    return {**files, MANIFEST: f"{json.dumps(manifest, indent=2, ensure_ascii=False)}\n".encode()}


def check_is_free(folder: Path) -> None:
    with writing_to(folder):
        is_taken = folder.exists() and (not folder.is_dir() or any(folder.iterdir()))
    if is_taken:
        raise WorkbenchError(f"{folder}: exists already, and a release overwrites nothing; name a new folder")


def write_folder(folder: Path, files: Files) -> None:
    """Whole or not at all."""
    check_is_free(folder)
    folder = folder.resolve()
    draft = draft_of(folder)
    try:
        with writing_to(folder):
            for path, content in files.items():
                (draft / path).parent.mkdir(parents=True, exist_ok=True)
                write_file(draft / path, [content])
            if folder.exists():
                folder.rmdir()
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def read_folder(folder: Path) -> tuple[str, Files]:
    """The release's name and files, if they are as they were made."""
    files = {MANIFEST: _read(folder / MANIFEST)}
    try:
        manifest = json.loads(files[MANIFEST])
        name, digests = str(manifest["name"]), dict(manifest["sha256"])
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(
            str(folder / MANIFEST), "it is not the manifest of a release; name a folder that `release` wrote"
        ) from error
    for path, digest in digests.items():
        if Path(path).is_absolute() or ".." in Path(path).parts:
            raise InputError(str(folder / MANIFEST), f"it names {path}, which is outside the release")
        files[path] = _read(folder / path)
        if _digest(files[path]) != digest:
            raise InputError(str(folder / path), "it has been changed since the release was made; get a fresh copy")
    return name, files


def _read(path: Path) -> bytes:
    with reading_from(path):
        return path.read_bytes()
