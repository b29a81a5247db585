"""Shortcuts that are safe only in a process that runs nothing but this program: a command, the app or a job."""

import gc
import multiprocessing
import os
import sys
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager

_is_ours = False


def take_over() -> None:
    """For our own entry points. A program that imports the library never gets here, so nothing changes for it."""
    global _is_ours
    _is_ours = True
    collect_garbage_rarely()


def collect_garbage_rarely() -> None:
    """Generating and drawing make millions of short-lived objects and few cycles."""
    gc.set_threshold(50_000, 20, 20)


def start_helper() -> None:
    """For one of a job's own processes, which must not outlive it."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    take_over()
    threading.Thread(target=end_with_parent, daemon=True).start()


class _Refusal:
    def __init__(self, packages: Collection[str]) -> None:
        self._packages = packages

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._packages:
            raise ModuleNotFoundError(name=name)


@contextmanager
def skipping(*packages: str) -> Iterator[None]:
    """Spare a library that is being imported its optional packages, where they cost seconds and we use none.

    The library goes without them for good, so in another program's process this does nothing.
    """
    if not _is_ours:
        yield
        return
    sys.meta_path.insert(0, refusal := _Refusal(packages))
    try:
        yield
    finally:
        sys.meta_path.remove(refusal)
