"""Real models, trained and tested through the job system."""

import json
import resource
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest
import torch

from tests.conftest import wait_for
from tests.gpus import Server
from tests.models import weights, without_dropout
from tests.runs import add_recipes, begin, ended
from workbench.corpus import WorkbenchError
from workbench.corpus.run import Settings
from workbench.jobs import runs as run_jobs
from workbench.qa.folder import RunFolder
from workbench.qa.working import work
from workbench.services.logs import read_log
from workbench.services.runs import planning
from workbench.services.runs.wording import machinery


@pytest.mark.slow
@pytest.mark.long
def test_t5_learns_to_answer_and_leaves_its_table(store, command):
    add_recipes(store)
    options = ["--questions", "imported", "--epochs", 25, "--learning-rate", 0.001]
    result = command("qa", "train", "--preset", "quick", *options)
    assert "4 examples to train on and 4 to test; 0.0% are truncated" in result.stderr
    report = json.loads(command("qa", "report", "--json").stdout)["quick"]
    assert (report["all"]["exact"], report["all"]["most_frequent"]["exact"]) == (100, 25)
    curve = store.runs.curve(1, 5)
    assert curve[-1] < curve[0] / 2  # four answers learnt by heart leave far less loss than that
    assert not list(planning.folder_of(store, store.runs.get("quick")).path.glob("checkpoint*"))


@pytest.mark.slow
@pytest.mark.long
def test_two_processes_train_as_one_does_and_answer_each_question_once(store, tiny, tmp_path, monkeypatch):
    """Whatever the user's own config file for accelerate says."""
    (config := tmp_path / "hub" / "accelerate" / "default_config.yaml").parent.mkdir(parents=True)
    config.write_text("compute_environment: LOCAL_MACHINE\ndistributed_type: MULTI_GPU\ngpu_ids: '5'\n")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    add_recipes(store)
    settings = {"model": without_dropout(tiny, tmp_path / "m"), "epochs": 3, "batch_size": 3, "max_eval": 3}
    folder = begin(store, "two", processes=2, device="cpu", floor=False, **settings)
    run = ended(store, "two")
    assert (run.state, run.facts["device"]) == ("done", "2 × cpu"), read_log(store, run.job.number)
    shares = [(folder.path / f"answers-{rank}.jsonl").read_text().split("\n") for rank in (0, 1)]
    assert sorted(json.loads(line)[0] for share in shares for line in share if line) == [0, 1, 2]
    assert all(any(share) for share in shares) and len(store.runs.answers(run.number)) == 3

    alone = RunFolder(tmp_path / "alone")
    alone.prepare(replace(folder.settings, processes=1), folder.train, folder.tests, folder.contexts)
    work(alone.path)
    losses = [event["loss"] for event in alone.events_since(0)[0] if "loss" in event]
    assert store.runs.curve(run.number, 6) == pytest.approx(losses, rel=1e-5)
    assert torch.allclose(weights(folder), weights(alone), atol=1e-4)


@pytest.mark.slow
@pytest.mark.long
def test_a_full_disk_stops_the_run_and_leaves_no_half_checkpoint(store, tiny):
    add_recipes(store)
    arguments = f"qa train --name r --questions imported --model {tiny} --checkpoint-seconds 0".split()
    result = subprocess.run(
        [sys.executable, "-m", "workbench", "--store", store.path, *arguments],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5_000_000, 5_000_000)),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1 and "the disk is full" in result.stderr and "qa resume r" in result.stderr
    assert not [path for path in planning.folder_of(store, store.runs.get("r")).path.iterdir() if path.is_dir()]


@pytest.mark.slow
@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a torch that cannot use a GPU")
@pytest.mark.long
def test_a_run_says_before_it_starts_that_it_cannot_use_the_gpu(store, tiny, command, tmp_path, monkeypatch):
    Server(tmp_path / "server", monkeypatch)
    add_recipes(store)
    options = ["--name", "r", "--questions", "imported", "--dry-run"]
    assert "runs on the CPU" in command("qa", "eval", tiny, *options).stderr
    assert "runs on the CPU" in machinery(store.runs.get("r").facts)[0]
    assert "runs on the CPU" in command("qa", "resume", "r", "--detach").stderr
    run = ended(store, "r")
    assert run.state == "done" and "runs on the CPU" in read_log(store, run.job.number)


@pytest.mark.slow
@pytest.mark.long
def test_one_of_two_processes_that_is_killed_is_reported_as_killed(store, tiny):
    add_recipes(store)
    begin(store, "r", model=tiny, epochs=100_000, processes=2, device="cpu")
    wait_for(lambda: store.runs.get("r").facts.get("step"))
    (launcher,) = psutil.Process(store.runs.get("r").job.pid).children()
    launcher.children()[0].kill()
    run = ended(store, "r")
    assert run.state == "dead" and "SIGKILL, as when memory runs out" in run.job.summary


def test_the_paper_preset_is_table_8():
    planned = planning.training("paper", {})
    assert [(settings.subsets[0], settings.context) for settings in planned.values()] == [
        ("explicit", "plain"),
        ("hidden", "plain"),
        ("enhanced", "plain"),
        ("enhanced", "roles"),
    ]
    assert {(settings.model, settings.epochs) for settings in planned.values()} == {("google-t5/t5-base", 15)}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"eval_split": "train"}, "cannot be tested on the split that it is trained on"),
        ({"eval_split": "held"}, "no split is called 'held'"),
        ({"device": "gpu"}, "write auto, cpu"),
        ({"endpoint": "http://me:secret@localhost/v1"}, "keep the key out of it"),
        ({"endpoint": "http://localhost/v1", "key_variable": "sk-secret"}, "not the key"),
    ],
)
def test_a_run_that_cannot_work_is_refused_at_once(store, settings, message):
    add_recipes(store)
    with pytest.raises(WorkbenchError, match=message):
        run_jobs.create(store, "r", "", {"": Settings(epochs=1, **settings)})
    assert not store.runs.names()
