from dataclasses import asdict
from pathlib import Path

import click

from workbench.cli.following import wait_for
from workbench.cli.opening import existing_store
from workbench.cli.printing import say, write_out
from workbench.corpus.table import Table
from workbench.formats.reports import indented_json
from workbench.jobs import control
from workbench.services.logs import log_to_show
from workbench.services.progress import progress_words


@click.command("jobs")
@click.option("--log", type=int, metavar="N", help="Print job N's log.")
@click.option("--cancel", type=int, metavar="N", help="Stop job N. What it has finished stays.")
@click.option("--wait", type=int, metavar="N", help="Follow job N until it ends.")
@click.option("--json", "as_json", is_flag=True, help="List the jobs as JSON.")
@click.pass_obj
def command(path: Path, log: int | None, cancel: int | None, wait: int | None, as_json: bool) -> None:
    """List the background jobs, or follow or cancel one."""
    with existing_store(path) as store:
        control.active_jobs(store)
        if cancel is not None:
            job = store.jobs.get(cancel)
            control.cancel(store, cancel)
            say(f"Cancelling job {cancel}." if job.is_active else f"Job {cancel} has already ended: {job.state}.")
        if wait is not None:
            wait_for(store, wait)
        if log is not None:
            say(log_to_show(store, store.jobs.get(log).number).rstrip())
        if (log, cancel, wait) != (None, None, None):
            return
        jobs = store.jobs.latest()
    if as_json:
        write_out([indented_json([asdict(job) for job in jobs])])
        return
    rows = [[str(job.number), job.kind, progress_words(job), job.summary] for job in reversed(jobs)]
    table = Table("", [["job", "kind", "state", ""], *rows], labels=4)
    say("\n".join(table.lines()[1:]) if rows else "No job has run on this store.")
