"""Another user's processes under `hidepid`: /proc leaves them out, and signals to them are refused."""

import errno
import os
import subprocess
import time

import psutil
import pytest

from workbench.draft_files import draft_of
from workbench.jobs import control


@pytest.fixture
def hidden(tmp_path, monkeypatch):
    process, kill = subprocess.Popen(["sleep", "600"]), os.kill
    (proc := tmp_path / "proc").mkdir()
    for name in ("stat", "self", str(os.getpid())):
        (proc / name).symlink_to(f"/proc/{name}")

    def refuse(pid, sign):
        kill(pid, sign)
        if sign == 0:
            raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))

    monkeypatch.setattr(psutil, "PROCFS_PATH", str(proc))
    monkeypatch.setattr(os, "kill", refuse)
    yield process
    process.kill()
    process.wait()


@pytest.fixture
def job(store, hidden):
    number = store.jobs.create("fit", {})
    store.jobs.update(number, state="running", pid=hidden.pid, process_started=1.0)
    return number


def test_a_hidden_job_lives_as_long_as_its_process(store, hidden, job, monkeypatch):
    monkeypatch.setattr(psutil, "boot_time", lambda: 0)
    store.jobs.update(job, seen_at=time.time() - 3600)
    assert [active.number for active in control.active_jobs(store)] == [job]
    hidden.kill()
    hidden.wait()
    assert not control.active_jobs(store) and store.jobs.get(job).state == "dead"


def test_a_stranger_with_a_dead_jobs_pid_does_not_hold_the_queue_for_good(store, job):
    control.cancel(store, job)
    assert control.active_jobs(store)
    store.jobs.update(job, seen_at=time.time() - 3600)
    assert not control.active_jobs(store)


def test_no_job_outlives_a_restart(store, job):
    store.jobs.update(job, seen_at=psutil.boot_time() - 3600)
    assert not control.active_jobs(store)


def test_a_hidden_process_keeps_its_draft(hidden, tmp_path):
    (draft := tmp_path / f".out.csv.{hidden.pid}.tmp").touch()
    draft_of(tmp_path / "out.csv")
    assert draft.exists()
