"""The body of a job's process."""

import os
import sqlite3
import time
import traceback
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from workbench.corpus import WorkbenchError
from workbench.jobs.control import PROBLEM_PREFIX, active_jobs
from workbench.services.progress import REMARK_PREFIX, CancelledError, KilledError, Progress, Waiting
from workbench.store import StoreError
from workbench.store.jobs import Job
from workbench.store.store import Tables

_Task = Callable[[Tables, Mapping[str, Any]], Generator[Progress, None, None]]
# By the kind that is stored with a job, so a key never changes: the module in `services`, and its function.
_TASKS = {
    "import": ("importing", "import_files"),
    "annotate": ("annotating", "annotate_documents"),
    "fit": ("fitting", "fit"),
    "generate": ("generating", "generate_questions"),
    "rival": ("rivalling", "generate_with_a_model"),
    "review": ("reviewing", "review_questions"),
    "fit judge": ("judging", "fit"),
    "evaluate judge": ("judging", "evaluate"),
    "compare": ("comparing", "compare"),
    "export": ("exporting", "export_file"),
    "release": ("releasing", "release"),
    "rate study": ("studies.model_rating", "rate_study"),
    "check": ("runs.preparing", "check_run"),
    "judge answers": ("runs.judging", "judge_job"),
    "run": ("runs.running", "run_job"),
}
_SPREAD_OVER_PROCESSES = ("annotate", "generate", "release")
_POLL_SECONDS = 0.2


def _task(kind: str) -> _Task:
    """Imported late, so that an import job does not pay for the generator's dictionaries."""
    module, function = _TASKS[kind]
    task: _Task = getattr(import_module(f"workbench.services.{module}"), function)
    return task


def work(path: Path, number: int) -> None:
    with Tables(path) as store:
        try:
            state = _run(store, number)
            summary = store.jobs.get(number).summary
        except (WorkbenchError, sqlite3.OperationalError) as error:
            state, summary = "dead" if isinstance(error, KilledError) else "failed", str(error)
        except Exception as error:
            traceback.print_exc()
            state, summary = "failed", f"Internal error: {error!r}; the job's log has the details"
        with suppress(OSError):  # on a full disk, either may be all that can be written
            print(f"{state}: {summary}")
        with suppress(StoreError):
            store.jobs.update(number, state=state, summary=summary, seen_at=time.time())


def _goes_first(other: Job, job: Job) -> bool:
    """Jobs take turns, so generating straight after an import sees all of it.

    A run has its own copy of its examples and may take days, so only another run waits for it, and only until
    it has its device.
    """
    if other.kind != "run":
        return other.number < job.number
    needs = job.arguments.get("device")
    return other.number < job.number and other.state == "queued" and bool(needs) and other.arguments["device"] == needs


def _log_lines(progress: Progress) -> Iterator[str]:
    yield from (PROBLEM_PREFIX + problem for problem in progress.problems)
    yield from (REMARK_PREFIX + remark for remark in progress.remarks)
    yield from progress.report


def _run(store: Tables, number: int) -> str:
    while any(_goes_first(earlier, store.jobs.get(number)) for earlier in active_jobs(store)):
        if store.jobs.get(number).cancel_requested:
            return "cancelled"
        store.jobs.update(number, seen_at=time.time())
        time.sleep(_POLL_SECONDS)
    job = store.jobs.get(number)
    if job.cancel_requested:
        return "cancelled"
    print(f"{job.kind} started at {time.strftime('%Y-%m-%d %H:%M:%S')}")
    if job.kind in _SPREAD_OVER_PROCESSES:  # before NumPy loads, or its threads would crowd the other processes
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    task = _task(job.kind)
    store.jobs.update(
        number, state="queued" if job.kind == "run" else "running", started_at=time.time(), seen_at=time.time()
    )
    problems, state, steps = 0, "done", task(store, job.arguments)
    progress = next(steps, None)
    while progress:
        for line in _log_lines(progress):
            print(line)
        problems += len(progress.problems)
        counts = {"done": progress.done, "total": progress.total, "problems": problems}
        if progress.restarts_clock:
            store.jobs.update(number, started_at=time.time())
        store.jobs.update(
            number,
            state="queued" if isinstance(progress, Waiting) else "running",
            **counts,
            summary=progress.summary,
            seen_at=time.time(),
        )
        try:
            if state == "done" and progress.done < progress.total and store.jobs.get(number).cancel_requested:
                state, progress = "cancelled", steps.throw(CancelledError())
            else:
                progress = next(steps, None)
        except CancelledError:
            return "cancelled"
    return state
