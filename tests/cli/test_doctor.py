import json
import tempfile
from pathlib import Path

import torch

from workbench.cli.examining import gpu, store
from workbench.store import Store


def test_doctor_gives_each_finding_a_remedy_and_makes_no_store(command, tmp_path):
    findings = json.loads(command("doctor", "--json", QG_WORKBENCH_MODELS=str(tmp_path / "none")).stdout)
    assert list(findings) == ["store", "config", "models", "gpu", "terminal"]
    assert all(finding["remedy"] for part in findings.values() for finding in part if finding["state"] != "ok")
    assert "models --get spacy --language pt" in str(findings["models"]) and not list(tmp_path.iterdir())


def test_doctor_knows_who_can_write():
    with tempfile.TemporaryDirectory(dir="/tmp") as name:  # pytest's own folders are closed to other logins
        Store(path := Path(name, "store.sqlite")).close()
        for folder, file, words in [
            (0o755, 0o644, "other logins cannot"),
            (0o2775, 0o644, "other logins cannot"),
            (0o755, 0o666, "other logins cannot"),
            (0o775, 0o664, "not to each other's journal"),
            (0o2775, 0o664, "the group"),
            (0o777, 0o666, "every login"),
        ]:
            path.parent.chmod(folder)
            path.chmod(file)
            assert words in list(store(path))[1].text


def test_doctor_sees_a_gpu_that_torch_cannot_use(tmp_path, monkeypatch):
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho '0, GPU-1, 5, 900, 8000'\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    assert [finding.state for finding in gpu()] == ["ok" if torch.cuda.is_available() else "problem"]
