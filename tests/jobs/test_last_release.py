"""Work that was killed under an earlier release. tests/stores/make_unfinished.py says how the store was made."""

import tarfile
from dataclasses import replace

import pytest

from tests.conftest import STORES, wait_for
from workbench.jobs import control
from workbench.qa.folder import RunFolder
from workbench.store import Filter
from workbench.store.store import Tables

STEPS = 40


@pytest.fixture(params=sorted(path.name for path in STORES.glob("unfinished-*.tar.xz")))
def left(request, tmp_path, monkeypatch):
    with tarfile.open(STORES / request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)  # the run's model is named by a relative path
    with Tables(tmp_path / "store.sqlite") as store:
        yield store


def questions_per_recipe(store):
    return [listing.questions for listing in store.library.page(Filter(splits=("rest",)))]


def test_an_unfinished_generation_is_finished_from_its_stored_arguments(left):
    job = left.jobs.latest()[0]
    assert (job.kind, job.state, set(questions_per_recipe(left))) == ("generate", "running", {0, 2})
    left.jobs.update(job.number, seen_at=0)  # whatever today's date is, its host has long been silent
    assert control.active_jobs(left) == [] and left.jobs.get(job.number).state == "dead"

    again = control.start(left, job.kind, job.arguments)
    wait_for(lambda: not control.active_jobs(left))
    assert left.jobs.get(again).state == "done"
    assert questions_per_recipe(left) == [2] * 90


@pytest.mark.slow
def test_an_unfinished_run_goes_on_from_its_checkpoint(left, command, tmp_path):
    import torch  # late, since only this test needs it

    from tests.models import weights
    from workbench.qa.working import work

    folder = RunFolder(tmp_path / "store.sqlite.runs/1")
    reached = int(max(folder.path.glob("checkpoint-*")).name.removeprefix("checkpoint-"))
    assert 0 < reached < STEPS and not folder.model.exists()
    for job in left.jobs.active():
        left.jobs.update(job.number, seen_at=0)

    command("qa", "resume", "r")
    run, (events, _) = left.runs.get("r"), folder.events_since(0)
    assert (run.state, len(left.runs.answers(run.number))) == ("done", 2)
    assert [event["step"] for event in events if "loss" in event] == list(range(reached + 1, STEPS + 1))

    unbroken = RunFolder(tmp_path / "unbroken")
    unbroken.prepare(replace(folder.settings, checkpoint_seconds=600), folder.train, folder.tests, folder.contexts)
    assert work(unbroken.path) == 0
    assert torch.allclose(weights(folder), weights(unbroken), atol=1e-4)  # its first steps were on another machine
