"""Spreading batches of documents over the cores."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple, TypeVar

import psutil

from workbench.cores import fair_share
from workbench.corpus import WorkbenchError
from workbench.own_process import start_helper
from workbench.services.progress import CancelledError, Progress
from workbench.store.store import Tables

Outcome = TypeVar("Outcome")
_Batch = Sequence[str]
_AHEAD = 2  # batches for each helper, so that none is idle while this process works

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
    """`report` takes the number of documents done, in any order. Once cancelled, it reports those that had begun."""
    waiting = deque(documents[start : start + size] for start in range(0, len(documents), size))
    done, is_cancelled = 0, False
    for batch, outcome in _outcomes(work, waiting, helpers=min(processes, len(waiting)) - 1):
        done += len(batch)
        try:
            yield report(done, outcome)
        except CancelledError:
            is_cancelled = True
            waiting.clear()
    if is_cancelled:
        raise CancelledError


def _outcomes(
    work: Callable[[_Batch], Outcome], waiting: deque[_Batch], helpers: int
) -> Iterator[tuple[_Batch, Outcome]]:
    """This process works too: it has loaded the program anyway, and would only take up memory."""
    given: dict[Future[Outcome], _Batch] = {}
    try:
        with _pool(helpers) as pool:
            while waiting:
                batch = waiting.popleft()
                while pool and waiting and len(given) < _AHEAD * helpers:
                    given[pool.submit(work, waiting[0])] = waiting[0]
                    waiting.popleft()
                yield batch, work(batch)
                for future in [future for future in given if future.done()]:
                    yield given.pop(future), future.result()
            for future in as_completed(given):
                yield given[future], future.result()
    except BrokenProcessPool as error:
        raise WorkbenchError("one of the job's processes was killed; run it again") from error


@contextmanager
def _pool(helpers: int) -> Iterator[ProcessPoolExecutor | None]:
    if helpers < 1:
        yield None
        return
    for library in ("OMP", "OPENBLAS"):  # or each process would start a thread for every core
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    pool = ProcessPoolExecutor(helpers, multiprocessing.get_context("spawn"), initializer=start_helper)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
