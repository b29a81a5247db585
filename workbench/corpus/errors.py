from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class WorkbenchError(Exception):
    """A failure whose message is written for the user, and needs no traceback."""


class InputError(WorkbenchError):
    """Something wrong in a file, with the place where it is."""

    def __init__(self, source: str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{source}:{line}: {cause}" if line else f"{source}: {cause}")
        self.source = source
        self.cause = cause
        self.line = line


@contextmanager
def reading_from(source: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(str(source), f"cannot be read: {error.strerror}") from error


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WorkbenchError(f"{path}: cannot be written: {error.strerror}") from error
