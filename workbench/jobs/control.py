"""Starting, watching and cancelling jobs, from the app or a command."""

import socket
import subprocess
import sys
import threading
import time
from collections.abc import Mapping

import psutil

from workbench.corpus import WorkbenchError
from workbench.processes import is_running
from workbench.services.logs import log_path, read_log
from workbench.store.jobs import Job
from workbench.store.store import Tables

PROBLEM_PREFIX = "problem: "
# A job on another host, or one still being started, has no process that we can look at.
_SILENT_SECONDS = 300
# Windows has no sessions. There these keep the terminal's Ctrl+C, and its closing, from the job.
_DETACHED = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0) | getattr(subprocess, "CREATE_NO_WINDOW", 0)


def start(store: Tables, kind: str, arguments: Mapping[str, object]) -> int:
    number = store.jobs.create(kind, arguments)
    log = log_path(store, number)
    # -P: a folder called `workbench` where the user stands must not shadow ours.
    command = [sys.executable, "-P", "-X", "utf8", "-u", "-m", "workbench.jobs", str(store.path), str(number)]
    try:
        log.parent.mkdir(exist_ok=True)
        with log.open("wb") as output:
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                creationflags=_DETACHED,
            )
    except OSError as error:
        store.jobs.update(number, state="failed", summary=f"Could not start: {error}")
        raise WorkbenchError(f"the job could not start: {error}") from error
    store.jobs.update(number, pid=process.pid, process_started=_started(process.pid))
    threading.Thread(target=process.wait, daemon=True).start()
    return number


def cancel(store: Tables, number: int) -> None:
    """Ask the job to stop. It does so after the documents in hand, so none is left half done."""
    store.jobs.update(number, cancel_requested=True)


def active_jobs(store: Tables) -> list[Job]:
    """The jobs that are queued or running, after marking as dead those whose process is gone."""
    for job in store.jobs.active():
        if not _is_alive(job):
            # A job that ran out of disk could tell only its log.
            state, _, summary = read_log(store, job.number).rstrip().rpartition("\n")[2].partition(": ")
            if state != "failed":
                state, summary = "dead", f"Its process was killed. {job.summary}"
            store.jobs.update(job.number, state=state, summary=summary.strip())
    return store.jobs.active()


def _is_alive(job: Job) -> bool:
    is_silent = time.time() - job.seen_at >= _SILENT_SECONDS
    if job.pid is None or job.host != socket.gethostname():
        return not is_silent
    if not is_running(job.pid):
        return False
    try:
        return abs(_started(job.pid) - (job.process_started or 0)) < 1
    except psutil.Error:
        # Hidden from us, so it may be a later process with the job's pid. Cancelling must be a way out of that.
        return not (is_silent and (job.cancel_requested or job.seen_at < psutil.boot_time()))


def _started(pid: int) -> float:
    """Seconds after boot, which unlike the time of day do not shift when the clock is set."""
    return psutil.Process(pid).create_time() - psutil.boot_time()
