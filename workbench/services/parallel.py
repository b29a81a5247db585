"""Spreading batches of documents over the cores."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import NamedTuple, TypeVar

import psutil

from workbench.cores import fair_share
from workbench.corpus import WorkbenchError
from workbench.own_process import start_helper
from workbench.services.progress import CancelledError, Progress
from workbench.store.store import Tables

Outcome = TypeVar("Outcome")

open_once = cache(Tables)  # for the work, in whichever process it runs


class Appetite(NamedTuple):
    """Of one process: its memory, and how many documents make up for the time that it takes to start."""

    megabytes: int
    documents: int


GENERATING, ANNOTATING = Appetite(200, 50), Appetite(1024, 100)


def processes_for(documents: int, workers: int | None, each_takes: Appetite) -> int:
    """The `workers` that the user asked for, or else as many as are worth starting and fit in memory."""
    if workers:
        return workers
    room = psutil.virtual_memory().available // (each_takes.megabytes << 20)
    return min(fair_share(), room, documents // each_takes.documents)


def in_batches(
    documents: Sequence[str],
    size: int,
    processes: int,
    work: Callable[[Sequence[str]], Outcome],
    report: Callable[[int, Outcome], Progress],
) -> Generator[Progress, None, None]:
    """`report` takes the number of documents done. Once cancelled, it still reports the batches that had begun."""
    batches = [documents[start : start + size] for start in range(0, len(documents), size)]
    stop, done = threading.Event(), 0
    for batch, outcome in zip(batches, _outcomes(work, batches, min(processes, len(batches)), stop), strict=False):
        done += len(batch)
        try:
            yield report(done, outcome)
        except CancelledError:
            stop.set()
    if stop.is_set():
        raise CancelledError


def _outcomes(
    work: Callable[[Sequence[str]], Outcome], batches: list[Sequence[str]], processes: int, stop: threading.Event
) -> Iterator[Outcome]:
    if processes < 2:
        yield from (work(batch) for batch in batches if not stop.is_set())
        return
    for library in ("OMP", "OPENBLAS"):  # or each process would start a thread for every core
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), initializer=start_helper)
    try:
        for future in [pool.submit(work, batch) for batch in batches]:
            if stop.is_set():
                pool.shutdown(cancel_futures=True)
            if not future.cancelled():
                yield future.result()
    except BrokenProcessPool as error:
        raise WorkbenchError("one of the job's processes was killed; run it again") from error
    finally:
        pool.shutdown(cancel_futures=True)
