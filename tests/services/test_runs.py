"""Real models, trained and tested through the job system."""

import json
import os
import resource
import signal
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest
import torch
import transformers
from safetensors.torch import load_file

from tests.conftest import plain, wait_for
from workbench.corpus import Reference, WorkbenchError
from workbench.corpus.run import Example, Settings
from workbench.jobs import control
from workbench.jobs import runs as run_jobs
from workbench.qa.folder import RunFolder
from workbench.qa.hardware import accelerator_for
from workbench.qa.training import Trainer
from workbench.qa.working import work
from workbench.services.logs import read_log
from workbench.services.runs import planning
from workbench.services.runs.devices import Claim

T5 = "google-t5/t5-small"
EXACT = {"max_answer": 8, "precision": "fp32"}  # accelerate allows a process one precision
ANSWERS = {"What cuts it?": "a cleaver", "Where is it?": "on the board", "Why?": "to cook faster", "Who?": "the chef"}


def add_recipes(store):
    """The text names none of the answers, so only training can teach them."""
    references = tuple(Reference(f"q{n}", *pair) for n, pair in enumerate(ANSWERS.items()))
    for name, split, step in (("a", "train", "Chop the onion."), ("b", "val", "Chop the onions.")):
        store.library.add(replace(plain(step), id=name, references=references), split=split)


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """T5 with its real tokenizer and few weights, for what does not depend on learning."""
    folder = tmp_path_factory.mktemp("tiny")
    sizes = {"d_model": 16, "d_ff": 32, "d_kv": 8, "num_heads": 2, "num_layers": 1, "decoder_start_token_id": 0}
    torch.manual_seed(0)
    transformers.T5ForConditionalGeneration(transformers.T5Config(**sizes)).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(T5).save_pretrained(folder)
    return str(folder)


def prepared(path, **settings):
    folder = RunFolder(path)
    examples = [Example(question, "a", question, (answer,)) for question, answer in ANSWERS.items()]
    folder.prepare(Settings(**EXACT | settings), examples, examples, {"a": "Chop the onion."})
    return folder


def begin(store, name, **settings):
    run_jobs.create(store, name, "", {"": Settings(questions="imported", **EXACT | settings)})
    run_jobs.start(store, name)
    return planning.folder_of(store, store.runs.get(name))


def ended(store, name):
    wait_for(lambda: control.active_jobs(store) is None or not store.runs.get(name).is_active)
    return store.runs.get(name)


def weights(folder):
    return torch.cat([tensor.flatten() for _, tensor in sorted(load_file(folder.model / "model.safetensors").items())])


def test_t5_learns_to_answer_and_leaves_its_table(store, command):
    add_recipes(store)
    options = ["--questions", "imported", "--epochs", 25, "--learning-rate", 0.001]
    result = command("qa", "train", "--preset", "quick", *options)
    assert "4 examples to train on and 4 to test; 0.0% are truncated" in result.stderr
    report = json.loads(command("qa", "report", "--json").stdout)["quick"]
    assert (report["all"]["exact"], report["all"]["most_frequent"]["exact"]) == (100, 25)
    curve = store.runs.curve(1, 5)
    assert curve[0] > 2 > 1 > curve[-1]
    assert not list(planning.folder_of(store, store.runs.get("quick")).path.glob("checkpoint*"))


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


def test_a_trainer_does_not_outlive_its_job(store, tiny):
    add_recipes(store)
    begin(store, "r", model=tiny, epochs=100_000)
    wait_for(lambda: store.runs.get("r").facts.get("step"))
    pid = store.runs.get("r").job.pid
    (trainer,) = psutil.Process(pid).children()
    os.kill(pid, signal.SIGKILL)
    assert ended(store, "r").state == "dead"
    wait_for(lambda: not trainer.is_running() or trainer.status() == psutil.STATUS_ZOMBIE)


def without_dropout(tiny, path):
    transformers.T5ForConditionalGeneration.from_pretrained(tiny, dropout_rate=0).save_pretrained(path)
    transformers.AutoTokenizer.from_pretrained(tiny).save_pretrained(path)
    return str(path)


def test_two_processes_train_as_one_does_and_answer_each_question_once(store, tiny, tmp_path):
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


def test_out_of_memory_halves_the_batch_and_changes_no_loss(tiny, tmp_path):
    folder = prepared(tmp_path / "r", model=without_dropout(tiny, tmp_path / "m"), epochs=3, batch_size=4)

    def losses(room):
        def allocate(module, arguments, keywords):
            if len(keywords["input_ids"]) > room:
                raise torch.OutOfMemoryError("CUDA out of memory")

        trainer = Trainer(folder, accelerator_for(folder.settings))
        trainer.model.register_forward_pre_hook(allocate, with_kwargs=True)
        return [figures["loss"] for _, figures in trainer.run()]

    assert losses(1) == pytest.approx(losses(4), rel=1e-5)
    assert "going on with 1 " in folder.events.read_text()
    with pytest.raises(WorkbenchError, match="one example does not fit"):
        losses(0)


def test_a_loss_that_is_not_finite_stops_the_run(tiny, tmp_path):
    folder = prepared(tmp_path, model=tiny, epochs=5, learning_rate=1e30)
    assert work(folder.path) == 1
    assert "stopped being finite" in folder.events.read_text() and not folder.model.exists()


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


@pytest.mark.parametrize(
    "model", [T5, "distilbert/distilbert-base-cased-distilled-squad", "HuggingFaceTB/SmolLM2-135M-Instruct"]
)
def test_each_kind_of_model_answers_untrained(tmp_path, model):
    folder, asked = RunFolder(tmp_path), [Example("q", "a", "Where is the mill?", ("Braga",))]
    folder.prepare(
        Settings(model=model, max_answer=12, precision="fp32"), [], asked, {"a": "It was cold. The mill is in Braga."}
    )
    assert work(folder.path) == 0
    assert "Braga" in folder.answers()[0, True] and "Braga" not in folder.answers()[0, False]


def test_runs_never_share_a_gpu_unasked(tmp_path, monkeypatch):
    cards = [f"{n}, GPU-{tmp_path.name}-{os.getpid()}-{n}, 5, {900 - n}, 8000" for n in (0, 1)]
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\n" + "".join(f"echo '{card}'\n" for card in cards))
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    wishes = ({}, {"processes": 2}, {}, {}, {"device": "cuda:0", "share": True})
    claims = [Claim(Settings(**wish), tmp_path) for wish in wishes]
    assert [claim.take() for claim in claims] == [True, False, True, False, True]
    assert [[gpu.number for gpu in claim.gpus] for claim in claims] == [["1"], [], ["0"], [], ["0"]]
    assert str(claims[0].gpus[0]) == "GPU 1: 5% busy, 899 of 8000 MiB"
    with pytest.raises(WorkbenchError, match="the GPUs here are: 0, 1"):
        Claim(Settings(device="cuda:7"), tmp_path).take()


def test_the_paper_preset_is_table_8():
    planned = planning.training("paper", {})
    assert [(own.subsets[0], own.context) for own in planned.values()] == [
        ("explicit", "plain"),
        ("hidden", "plain"),
        ("enhanced", "plain"),
        ("enhanced", "roles"),
    ]
    assert {(own.model, own.epochs) for own in planned.values()} == {("google-t5/t5-base", 15)}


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
