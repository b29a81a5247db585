"""Choosing GPUs and taking turns at them, against stand-ins."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

from tests.gpus import Server
from workbench.cli.examining import gpu as doctors_findings
from workbench.corpus import WorkbenchError
from workbench.corpus.run import Settings
from workbench.qa.folder import RunFolder
from workbench.qa.gpus import in_words
from workbench.services.runs.devices import Claim, device_warning
from workbench.services.runs.launching import end, launch

OLD_DRIVER = "CUDA initialization: The NVIDIA driver on your system is too old (found version 11040). Please update."


@pytest.fixture
def server(tmp_path, monkeypatch):
    server = Server(tmp_path / "server", monkeypatch)
    server.torch()
    return server


def environment_of(settings, gpus, tmp_path):
    """That of a run's process, which a pipe in place of its plan keeps waiting."""
    os.mkfifo(tmp_path / "plan.json")
    process = launch(settings, RunFolder(tmp_path), gpus)
    try:
        while not (environment := psutil.Process(process.pid).environ()):  # empty while it starts
            pass
        return environment
    finally:
        end(process)


def test_runs_never_share_a_gpu_unasked(server, tmp_path):
    wishes = ({}, {}, {"processes": 2}, {}, {}, {"device": "cuda:1", "share": True})
    claims = [Claim(Settings(**wish), tmp_path) for wish in wishes]
    assert [claim.take() for claim in claims] == [True, True, False, True, False, True]
    assert [server.letters(claim) for claim in claims] == ["c", "b", "", "a", "", "a"]
    assert in_words(claims[0].gpus) == ["cuda:0 (nvidia-smi's GPU 2): 5% busy, 898 of 8000 MiB"]


@pytest.mark.parametrize(
    ("variables", "device", "card", "handed_on"),
    [
        ({}, "cuda:0", "c", "0"),
        ({"CUDA_DEVICE_ORDER": "PCI_BUS_ID"}, "cuda:0", "a", "0"),
        ({"CUDA_VISIBLE_DEVICES": "1"}, "auto", "a", "1"),
        ({"CUDA_VISIBLE_DEVICES": "2,1"}, "cuda:0", "b", "2"),
        ({"CUDA_VISIBLE_DEVICES": "2,1"}, "cuda:1", "a", "1"),
        ({"CUDA_VISIBLE_DEVICES": "1,-1,0"}, "auto", "a", "1"),
        ({"CUDA_VISIBLE_DEVICES": "GPU-b,GPU-a"}, "cuda:1", "a", "GPU-a"),
        ({"CUDA_VISIBLE_DEVICES": "MIG-x"}, "cuda:0", "x", "MIG-x"),
    ],
)
def test_numbers_are_cudas(server, tmp_path, monkeypatch, variables, device, card, handed_on):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    claim = Claim(settings := Settings(device=device), tmp_path)
    assert claim.take() and server.letters(claim) == card
    assert environment_of(settings, claim.gpus, tmp_path)["CUDA_VISIBLE_DEVICES"] == handed_on


@pytest.mark.parametrize(
    ("visible", "wish", "message"),
    [
        ("1,2", {"device": "cuda:2"}, "the GPUs here are: cuda:0, cuda:1;"),
        ("1", {"processes": 2}, "the GPUs here are: cuda:0;"),
        ("", {"device": "cuda"}, "no GPU in CUDA_VISIBLE_DEVICES=''"),
    ],
)
def test_a_run_stays_within_the_schedulers_gpus(server, tmp_path, monkeypatch, visible, wish, message):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    with pytest.raises(WorkbenchError, match=message):
        Claim(Settings(**wish), tmp_path).take()


def test_slices_of_one_card_are_locked_apart(server, tmp_path, monkeypatch):
    claims = []
    for name in ("MIG-GPU-c/1/0", "MIG-GPU-c/2/0", "MIG-GPU-c/1/0"):
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", name)
        claims.append((claim := Claim(Settings(), tmp_path), claim.take()))
    assert [is_taken for _, is_taken in claims] == [True, True, False]


def test_locks_do_not_follow_tmpdir(server, tmp_path, monkeypatch):
    monkeypatch.delenv("QG_WORKBENCH_LOCKS")
    claims = []
    try:
        for login in ("ana", "bo"):
            (tmp_path / login).mkdir()
            monkeypatch.setattr("tempfile.tempdir", str(tmp_path / login))
            claims.append((claim := Claim(Settings(device="cuda:0"), tmp_path / login), claim.take()))
        assert [is_taken for _, is_taken in claims] == [True, False]
        assert Path(f"/tmp/qg-workbench-{server.uuids[2]}.lock").stat().st_mode & 0o777 == 0o666
    finally:
        for folder in ("/tmp", "/run/lock"):
            Path(folder, f"qg-workbench-{server.uuids[2]}.lock").unlink(missing_ok=True)


def test_jobs_with_a_tmp_of_their_own_still_take_turns(server, tmp_path, monkeypatch):
    monkeypatch.delenv("QG_WORKBENCH_LOCKS")
    claims = []
    for job in ("first", "second"):
        (tmp_path / job).mkdir()
        monkeypatch.setattr("workbench.services.runs.locks._SEEN_BY_ALL", (tmp_path / job, tmp_path))
        claims.append((claim := Claim(Settings(device="cuda:0"), tmp_path), claim.take()))
    assert [is_taken for _, is_taken in claims] == [True, False]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can be two logins")
def test_one_login_waits_for_anothers_lock_and_then_takes_it():
    program = (
        "import filelock, os, pathlib, sys; from workbench.services.runs.locks import Locks;"
        "os.setuid(int(sys.argv[1])); os.umask(0o077);"
        "print(Locks().take([pathlib.Path(sys.argv[2], 'gpu.lock')]), flush=True); sys.stdin.read()"
    )
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # pytest's own folders are closed to other logins
        Path(folder).chmod(0o1777)
        first, second = ([sys.executable, "-c", program, login, folder] for login in ("60001", "60002"))
        with subprocess.Popen(first, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
            assert holder.stdout.readline() == b"True\n"
            assert subprocess.check_output(second, input=b"") == b"False\n"
        assert subprocess.check_output(second, input=b"") == b"True\n"


def test_a_lock_that_cannot_be_made_is_named(server, tmp_path, monkeypatch):
    monkeypatch.setenv("QG_WORKBENCH_LOCKS", str(tmp_path / "server" / "nvidia-smi"))
    with pytest.raises(WorkbenchError, match=r"cannot be locked .* --share"):
        Claim(Settings(), tmp_path).take()
    assert Claim(Settings(share=True), tmp_path).take()


def test_a_gpu_that_torch_cannot_use_is_explained_and_not_held(server, tmp_path):
    assert device_warning(Settings()) == ""
    assert [finding.state for finding in doctors_findings()] == ["ok"] * 3
    server.torch(warning=OLD_DRIVER)
    assert "runs on the CPU" in device_warning(Settings()) and "too old" in device_warning(Settings())
    assert [finding.state for finding in doctors_findings()] == ["problem"]
    assert device_warning(Settings(device="cpu"), Settings(endpoint="http://localhost/v1")) == ""
    assert (claim := Claim(Settings(), tmp_path)).take() and not claim.gpus
    with pytest.raises(WorkbenchError, match="too old"):
        Claim(Settings(device="cuda"), tmp_path).take()


def test_a_broken_driver_is_named_but_a_hidden_gpu_is_not(server, monkeypatch):
    server.torch(warning="CUDA unknown error")
    server.nvidia_smi(["Failed to initialize NVML: Driver/library version mismatch"], status=18)
    assert "version mismatch" in device_warning(Settings())
    server.nvidia_smi(["No devices were found"], status=6)
    assert device_warning(Settings()) == ""
    server.nvidia_smi(["0, GPU-a, 5, 900, 8000"])
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert device_warning(Settings()) == ""


def test_a_runs_process_gets_our_threads_and_none_of_accelerates_variables(tmp_path, monkeypatch):
    monkeypatch.setenv("ACCELERATE_TORCH_DEVICE", "cuda:5")
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", "1")
    monkeypatch.setenv("MKL_NUM_THREADS", "64")
    environment = environment_of(Settings(), [], tmp_path)
    assert "ACCELERATE_TORCH_DEVICE" not in environment
    assert (environment["OMP_NUM_THREADS"], environment["MKL_NUM_THREADS"]) == ("1", "1")
