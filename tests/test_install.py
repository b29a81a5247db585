"""The wheel, `doctor`, completion and the config file."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
import zipfile
from pathlib import Path

import pytest
import torch

from tests.terminal import Terminal
from workbench import __version__
from workbench.cli.examining import gpu, store
from workbench.config import load_config
from workbench.corpus import InputError
from workbench.screens.keymap import check
from workbench.store import Store

ROOT = Path(__file__).parents[1]
PACKAGES = {
    "workbench": "workbench",
    "screens": "workbench/screens",
    "schema": "workbench/schema",
    "assets": "workbench/assets",
}


def test_the_wheel_works_outside_the_checkout(tmp_path, parser):
    """The new environment borrows our dependencies, but not the link to the checkout."""
    source = tmp_path / "source"
    for folder in PACKAGES:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    expected = {
        f"{package}/{path.relative_to(source / folder)}"
        for folder, package in PACKAGES.items()
        for path in (source / folder).rglob("*")
        if path.is_file()
    }
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, source], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert expected <= set(zipfile.ZipFile(wheel).namelist())
    shutil.rmtree(source)
    venv.create(tmp_path / "new", symlinks=True)
    subprocess.run([*pip, "--python", tmp_path / "new", "install", "--no-deps", "--no-compile", wheel], check=True)
    (packages,) = tmp_path.glob("new/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    program = tmp_path / "new/bin/qg-workbench"
    (tmp_path / "soup.md").write_text("# Soup\n\n- 2 leeks\n- oil\n\n1. Slice the leeks.\n2. Fry them in the oil.\n")
    asked = subprocess.check_output([program, "ask", "soup.md"], cwd=tmp_path, text=True)
    assert "What do you use to slice the leeks?" in asked
    assert __version__ in subprocess.check_output([program, "--version"], text=True)
    with Terminal([program], tmp_path) as terminal:
        terminal.see("This store is empty")
        terminal.type("s")
        terminal.see("Kept ")
    assert str(ROOT) not in subprocess.check_output(
        [tmp_path / "new/bin/python", "-c", "import workbench.assets as a; print(a.__file__)"], cwd=tmp_path, text=True
    )


def test_doctor_gives_each_finding_a_remedy_and_makes_no_store(command, tmp_path):
    found = json.loads(command("doctor", "--json", QG_WORKBENCH_MODELS=str(tmp_path / "none")).stdout)
    assert list(found) == ["store", "config", "models", "gpu", "terminal"]
    assert all(finding["remedy"] for part in found.values() for finding in part if finding["state"] != "ok")
    assert "models --get spacy --language pt" in str(found["models"]) and not list(tmp_path.iterdir())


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
    assert [own.state for own in gpu()] == ["ok" if torch.cuda.is_available() else "problem"]


def test_bash_completes_commands_and_choices():
    script = """eval "$(qg-workbench completion bash)" 2>/dev/null
    COMP_WORDS=(qg-workbench export --format s) COMP_CWORD=3; _qg_workbench_completion qg-workbench; echo $COMPREPLY"""
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    assert subprocess.check_output(["bash", "-c", script], env=os.environ | {"PATH": path}, text=True) == "squad\n"


def test_the_config_file_sets_the_rater_the_theme_and_keys(full_store, tmp_path, command):
    settings = 'rater = "ana"\ntheme = "textual-light"\n[keys]\ngo.review = "!"\n"review.1" = "z,f2"\n'
    (tmp_path / "config.toml").write_text(settings, "utf-8-sig")
    own = {"QG_WORKBENCH_CONFIG": str(tmp_path / "config.toml")}
    assert "z,f2" in command("keys", **own).stdout
    with Terminal([sys.executable, "-m", "workbench"], tmp_path, **own) as terminal:
        terminal.see("Recipe 1 of 10")
        terminal.type("!")
        terminal.see("Rater ana")
        terminal.type("z")
        terminal.see("[1]")
        assert "48;2;224;224;224" in terminal.output  # the light theme's background
    assert [(row["rater"], row["value"]) for row in full_store.ratings.all()] == [("ana", 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('theme = "nord"\nratter = "ana"', ":2: there is no setting 'ratter'; did you mean rater?"),
        ('[keys]\npane.page_down = "u"', ":2: pane.page_down cannot have the key u"),
        ('[keys]\nquit = "ctrl+i"', ":2: ctrl+i cannot be used"),
        ('[keys]\nrater = "ana"', ":2: rater must stand above [keys]"),
        ("rater = 3", ":1: rater must be text"),
        ("rater = ana", "line 1"),
        ('theme = "drakula"', ":1: there is no theme 'drakula'; did you mean dracula?"),
        ('[keys]\n\nlibrary.opne = "x"', ":3: no action is called 'library.opne'; did you mean library.open?"),
        ('[keys]\nquit = "control-x"', ":2: 'control-x' is no key"),
        ('[keys]\nquit = ""', ":2: '' is no key"),
        ('[keys]\nquit = ["x"]', ":2: the keys for quit must be text"),
        ('[keys]\nlibrary.open = "/"', ":2: library.open cannot have the key /, which library.search has"),
    ],
)
def test_a_wrong_config_file_is_refused_by_line(tmp_path, monkeypatch, text, message):
    (tmp_path / "config.toml").write_text(text)
    monkeypatch.setenv("QG_WORKBENCH_CONFIG", str(tmp_path / "config.toml"))
    with pytest.raises(InputError, match=r"config\.toml") as error:
        check(load_config())
    assert message in str(error.value)
