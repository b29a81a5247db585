from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from workbench.corpus import WorkbenchError
from workbench.store import Filter
from workbench.store.documents import Listing
from workbench.store.jobs import Job
from workbench.store.store import Tables

REMARK_PREFIX = "note: "  # of a remark in a job's log


@dataclass(frozen=True)
class Progress:
    """What a task yields. All that `summary` reports is committed, so a job may stop at any of these."""

    done: int
    total: int
    summary: str
    problems: tuple[str, ...] = ()  # since the last one
    report: tuple[str, ...] = ()  # lines for the log
    restarts_clock: bool = False  # the time so far says nothing of the time left
    remarks: tuple[str, ...] = ()  # for whoever started the job; unlike problems, they do not make it fail


class Waiting(Progress):
    """The job stays queued."""


class KilledError(WorkbenchError):
    """A process that the job started was killed."""


class CancelledError(Exception):
    """Thrown into a task at its yield. One with work in flight may catch it, and go on to report that work."""


def chosen_documents(store: Tables, arguments: Mapping[str, Any]) -> list[Listing]:
    """Those of a task's `splits`, `documents` and `kinds`; with none, all."""
    scope = {name: arguments.get(name, ()) for name in ("splits", "documents", "kinds")}
    return store.library.page(Filter(**scope))


def progress_words(job: Job) -> str:
    """'42%, 1:05 left'."""
    if job.state != "running":
        return job.state
    if job.cancel_requested:
        return "cancelling"
    left = job.seconds_left
    return f"{job.share_done:.0%}" + ("" if left is None else f", {_clock(int(left))} left")


def _clock(seconds: int) -> str:
    return f"{seconds // 3600} h {seconds // 60 % 60:02}" if seconds >= 3600 else f"{seconds // 60}:{seconds % 60:02}"
