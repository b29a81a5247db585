"""Standard output that says in one line why it cannot be written, whichever command is writing."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _OutputError(click.ClickException):
    """No OSError, so that nothing on the way takes it for a fault of a file of its own."""


class _Output(io.FileIO):
    _has_failed = False

    def write(self, data: "ReadableBuffer", /) -> int:
        if self._has_failed:  # Python flushes once more as it exits
            return memoryview(data).nbytes
        try:
            return super().write(data)
        except OSError as error:
            self._has_failed = True
            if isinstance(error, BrokenPipeError):  # `| head` has read enough, which needs no message
                raise
            raise _OutputError(
                f"standard output cannot be written ({error.strerror}), so it is incomplete; "
                "make room, or send it elsewhere"
            ) from error


@contextmanager
def checked_output() -> Iterator[None]:
    """For our own process only, since it replaces `sys.stdout` for good."""
    original = sys.stdout
    if not isinstance(original, io.TextIOWrapper) or original is not sys.__stdout__ or original.isatty():
        yield
        return
    buffer = io.BufferedWriter(_Output(original.fileno(), "w", closefd=False))
    sys.stdout = io.TextIOWrapper(buffer, original.encoding, original.errors, line_buffering=original.write_through)
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except _OutputError as error:
        error.show()
        sys.exit(1)
    except BrokenPipeError:
        sys.exit(1)
