"""Runs that are killed, cancelled and resumed."""

import os
import signal
from dataclasses import replace

import psutil
import pytest
import torch

from tests.conftest import wait_for
from tests.models import weights
from tests.runs import add_recipes, begin, ended
from workbench.jobs import runs as run_jobs
from workbench.qa.folder import RunFolder
from workbench.qa.working import work


@pytest.mark.slow
@pytest.mark.long
def test_a_run_that_is_killed_and_cancelled_ends_with_the_weights_of_an_unbroken_one(store, tiny, tmp_path):
    add_recipes(store)
    folder = begin(store, "broken", model=tiny, epochs=100, batch_size=2, checkpoint_seconds=0)

    def reach(step):
        wait_for(lambda: store.runs.get("broken").facts.get("step", 0) >= step)

    reach(5)
    (trainer,) = psutil.Process(store.runs.get("broken").job.pid).children()
    trainer.kill()
    run = ended(store, "broken")
    assert run.state == "dead" and "SIGKILL" in run.job.summary
    assert 1 <= len(list(folder.path.glob("checkpoint-*"))) <= 3
    run_jobs.start(store, "broken")
    reach(run.facts["step"] + 1)
    run_jobs.cancel(store, "broken")
    assert ended(store, "broken").state == "cancelled" and not folder.model.exists()
    run_jobs.start(store, "broken")
    assert ended(store, "broken").state == "done" and len(store.runs.curve(1, 1000)) >= 199

    unbroken = RunFolder(tmp_path / "unbroken")
    unbroken.prepare(replace(folder.settings, checkpoint_seconds=600), folder.train, folder.tests, folder.contexts)
    assert work(unbroken.path) == 0
    assert torch.equal(weights(folder), weights(unbroken))


@pytest.mark.slow
@pytest.mark.long
def test_a_trainer_does_not_outlive_its_job(store, tiny):
    add_recipes(store)
    begin(store, "r", model=tiny, epochs=100_000)
    wait_for(lambda: store.runs.get("r").facts.get("step"))
    pid = store.runs.get("r").job.pid
    (trainer,) = psutil.Process(pid).children()
    os.kill(pid, signal.SIGKILL)
    assert ended(store, "r").state == "dead"
    wait_for(lambda: not trainer.is_running() or trainer.status() == psutil.STATUS_ZOMBIE)
