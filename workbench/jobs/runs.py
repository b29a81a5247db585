"""Starting, cancelling and removing the jobs of a run."""

import os
import shutil
import socket
from collections.abc import Mapping

from workbench.corpus import WorkbenchError
from workbench.corpus.run import Settings
from workbench.jobs import control
from workbench.services.runs.planning import add, folder_of
from workbench.store.runs import Run
from workbench.store.store import Tables


def create(store: Tables, name: str, stem: str, planned: Mapping[str, Settings]) -> list[Run]:
    """Add the runs, and start the jobs that check them."""
    runs = add(store, name, stem, planned)
    for run in runs:
        if run.job is None:
            store.runs.set_job(run.number, control.start(store, "check", {"run": run.name}))
    return [store.runs.get(run.name) for run in runs]


def start(store: Tables, name: str) -> int:
    """From where it stopped, if it has run before. Returns the job's number."""
    control.active_jobs(store)
    run = store.runs.get(name)
    if not run.can_start:
        raise WorkbenchError(f"the run {name} is {run.state if run.is_active else 'done'} already")
    settings = run.settings
    queues = settings.needs_a_device and not settings.share
    device = f"{socket.gethostname()} {settings.device}" if queues else ""
    if queues and (visible := os.environ.get("CUDA_VISIBLE_DEVICES")):  # with other GPUs, it is another queue
        device += f" of {visible}"
    job = control.start(store, "run", {"run": name, "device": device})
    store.runs.set_job(run.number, job)
    return job


def cancel(store: Tables, name: str) -> None:
    if not (job := store.runs.get(name).job) or not job.is_active:
        raise WorkbenchError(f"the run {name} is neither running nor queued")
    control.cancel(store, job.number)


def remove(store: Tables, name: str) -> None:
    control.active_jobs(store)
    if (run := store.runs.get(name)).is_active:
        raise WorkbenchError(f"the run {name} is {run.state}; cancel it first")
    shutil.rmtree(folder_of(store, run).path, ignore_errors=True)
    store.runs.remove(run.number)
