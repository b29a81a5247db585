"""The memory and the cores that a run has, against stand-ins."""

import errno
import os

import pytest
import torch
import transformers

from tests.qa.test_training import prepared
from workbench.corpus.run import Settings
from workbench.qa.hardware import accelerator_for
from workbench.qa.threads import threads_for
from workbench.qa.working import work

GPU_FULL = torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 20.00 MiB")
MOVING, READING = (transformers.PreTrainedModel, "to"), (transformers.AutoModelForSeq2SeqLM, "from_pretrained")


@pytest.mark.parametrize(
    ("place", "error", "epochs", "message"),
    [
        (MOVING, GPU_FULL, 1, "the GPU's memory ran out while loading"),
        (MOVING, RuntimeError("CUDA error: out of memory"), 0, "whose weights take 2 MiB"),
        (READING, MemoryError(), 0, "the machine's memory ran out while loading"),
        (READING, OSError(errno.ENOMEM, os.strerror(errno.ENOMEM)), 0, "the machine's memory ran out while loading"),
        (READING, RuntimeError("DefaultCPUAllocator: can't allocate memory"), 1, "the machine's memory ran out"),
        ((torch.optim.AdamW, "step"), GPU_FULL, 1, "the GPU's memory ran out while training"),
    ],
)
def test_running_out_of_memory_is_said_with_its_remedy(tiny, tmp_path, monkeypatch, place, error, epochs, message):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr(*place, fail)
    folder = prepared(tmp_path, model=tiny, epochs=epochs)
    assert work(folder.path) == 1
    assert message in folder.events.read_text() and "take a smaller model, or try again" in folder.events.read_text()


@pytest.fixture
def large_machine(monkeypatch):
    """Of 128 cores, 32 are ours."""
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(32)))
    monkeypatch.setattr("joblib.externals.loky.backend.context._cpu_count_cgroup", lambda cores: cores)
    for name in ("OMP_NUM_THREADS", "SLURM_CPUS_PER_TASK", "LOKY_MAX_CPU_COUNT"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("variables", "settings", "processes", "threads"),
    [
        ({}, {"epochs": 1}, 1, 32),
        ({}, {"epochs": 1}, 4, 8),
        ({}, {"epochs": 1}, 64, 1),
        ({}, {}, 1, 8),
        ({"SLURM_CPUS_PER_TASK": "6"}, {"epochs": 1}, 2, 3),
        ({"OMP_NUM_THREADS": "16"}, {}, 1, 16),
        ({"OMP_NUM_THREADS": "128"}, {}, 1, 32),
        ({"OMP_NUM_THREADS": "1"}, {"epochs": 1}, 2, 1),
        ({"OMP_NUM_THREADS": "1"}, {"epochs": 1, "launcher": "torchrun"}, 2, 16),
    ],
)
def test_threads_are_a_share_of_the_allowed_cores(large_machine, monkeypatch, variables, settings, processes, threads):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert threads_for(Settings(**settings), processes) == threads


def test_a_containers_quota_counts(large_machine, monkeypatch):
    monkeypatch.setattr("joblib.externals.loky.backend.context._cpu_count_cgroup", lambda cores: 3)
    assert threads_for(Settings(epochs=1), 1) == 3


@pytest.mark.parametrize(("processes", "epochs", "threads"), [("2", 1, 16), ("1", 0, 8)])
def test_torch_is_told(large_machine, monkeypatch, processes, epochs, threads):
    monkeypatch.setenv("LOCAL_WORLD_SIZE", processes)
    monkeypatch.setattr(torch, "set_num_threads", (told := []).append)
    accelerator_for(Settings(device="cpu", precision="fp32", epochs=epochs))
    assert told[-1:] == [threads]
