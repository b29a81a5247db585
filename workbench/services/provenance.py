"""Which of the user's own files shaped a generation."""

import hashlib
from pathlib import Path

from workbench.asset_files import overriding_files
from workbench.competence import Options
from workbench.corpus import InputError
from workbench.store.generations import Source


def sources_of(options: Options, models: Path) -> list[Source]:
    files = {
        "asset": overriding_files(),
        "model": [path for path in sorted(models.glob("[!.]*")) if path.is_file()],
        "patterns": [Path(name) for name in options.patterns],
    }
    return [Source(kind, str(path.absolute()), _digest(path)) for kind, paths in files.items() for path in paths]


def _digest(path: Path) -> str:
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError as error:
        raise InputError(str(path), f"cannot be read: {error.strerror}") from error
