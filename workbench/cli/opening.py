"""Opening the store, and checking names against what it has."""

from collections.abc import Iterable
from pathlib import Path

import click

from workbench.cli.printing import say
from workbench.corpus import WorkbenchError
from workbench.corpus.generators import GENERATOR_NAMES, OURS
from workbench.corpus.text import printable
from workbench.store.store import Tables


def existing_store(path: Path) -> Tables:
    """For commands that only read, so that a mistyped path does not leave an empty store behind."""
    if not path.exists():
        raise WorkbenchError(f"{path}: there is no such store; import something first, or give --store")
    return open_store(path)


def open_store(path: Path) -> Tables:
    store = Tables(path)
    for notice in store.notices:
        say(f"{notice}.", err=True)
    return store


def check_splits(store: Tables, splits: Iterable[str]) -> None:
    store_splits = store.library.splits()
    if unknown := set(splits) - set(store_splits):
        raise click.UsageError(
            f"no split is called {min(unknown)!r}; the store has: {', '.join(filter(None, store_splits)) or 'none'}"
        )


def chosen_generators(store: Tables, names: tuple[str, ...]) -> tuple[str, ...]:
    """Those of --generator, as a filter takes them."""
    known = (*GENERATOR_NAMES, *store.rivals.names(), "all") if names else ()
    if unknown := set(names) - set(known):
        raise click.UsageError(printable(f"no generator is called {min(unknown)!r}; choose from {', '.join(known)}"))
    return () if "all" in names else names or OURS
