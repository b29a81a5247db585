"""Starting a job, and showing its progress and its outcome."""

import sys
import time
from collections.abc import Mapping

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from workbench.cli.printing import say
from workbench.corpus import WorkbenchError
from workbench.corpus.text import printable
from workbench.jobs import control
from workbench.services.logs import read_log
from workbench.services.progress import REMARK_PREFIX, progress_words
from workbench.store.jobs import Job
from workbench.store.store import Tables

_POLL_SECONDS = 0.1


def run_job(store: Tables, kind: str, arguments: Mapping[str, object], detach: bool, is_a_remark: bool = False) -> None:
    """`is_a_remark` sends the summary to standard error, for a command that has a result to print."""
    number = control.start(store, kind, arguments)
    if detach:
        say(f"Started job {number}. Follow it with: qg-workbench jobs --wait {number}")
        return
    try:
        wait_for(store, number, is_a_remark)
    except KeyboardInterrupt:
        control.cancel(store, number)
        say("Cancelling; what is finished stays in the store.", err=True)
        wait_for(store, number)


def wait_for(store: Tables, number: int, is_a_remark: bool = False) -> None:
    """Show the job's progress, then its outcome. Exits with 1 unless everything was done."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TextColumn("{task.fields[words]}")
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(store.jobs.get(number).kind, total=1, words="")
        while job := next((job for job in control.active_jobs(store) if job.number == number), None):
            bar.update(task, completed=job.share_done, words=progress_words(job))
            bar.update(task, description=printable(job.summary.partition(",")[0][:50]) or job.kind)
            time.sleep(_POLL_SECONDS)
    _report(store, store.jobs.get(number), is_a_remark)


def _report(store: Tables, job: Job, is_a_remark: bool) -> None:
    for line in read_log(store, job.number).splitlines():
        if line.startswith(control.PROBLEM_PREFIX):
            say(line.removeprefix(control.PROBLEM_PREFIX), err=True)
        elif line.startswith(REMARK_PREFIX):
            say(line.removeprefix(REMARK_PREFIX), err=True)
    if job.state != "done":
        raise WorkbenchError(
            job.summary if job.state == "failed" else f"job {job.number} is {job.state}. {job.summary}"
        )
    say(f"{job.summary}.", err=is_a_remark)
    if job.problems:
        sys.exit(1)
