"""Messages for people and data for programs, on the standard streams or in a file."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from rich.console import Console

from workbench.corpus.text import printable
from workbench.formats.writing import Chunk, as_bytes
from workbench.services.overwriting import write_beside
from workbench.store.store import Tables


def say(text: str, err: bool = False) -> None:
    click.echo(printable(text), err=err)


@contextmanager
def working(message: str) -> Iterator[None]:
    say(f"{message}.", err=True)
    with Console(stderr=True).status(""):
        yield


def standard_input() -> bytes:
    if sys.stdin.isatty():
        say("Paste the text, then press Ctrl+D.", err=True)
    return sys.stdin.buffer.read()


def write_out(chunks: Iterable[Chunk]) -> None:
    """Data for other programs: UTF-8 whatever the locale, and unaltered unless a terminal shows it."""
    is_a_terminal = sys.stdout.isatty()
    for chunk in chunks:
        is_shown = is_a_terminal and isinstance(chunk, str)
        sys.stdout.buffer.write(as_bytes(printable(str(chunk).replace("\r\n", "\n")) if is_shown else chunk))
    sys.stdout.buffer.flush()


def write_to(store: Tables, output: Path | None, chunks: Iterable[Chunk]) -> None:
    if output is None or str(output) == "-":
        write_out(chunks)
    else:
        write_beside(store, output, chunks)
