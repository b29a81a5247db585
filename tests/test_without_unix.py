"""With the modules and calls that Windows lacks taken away. This is no run on Windows."""

import json
import subprocess
import sys

import pytest

from tests.runs import add_recipes
from workbench.asset_files import asset_path

_WITHOUT_UNIX = """
import os, signal, sys
import psutil  # which has other code for Windows

for module in ("fcntl", "grp", "pwd", "resource", "termios", "tty", "pty"):
    sys.modules[module] = None
for name in ("killpg", "getpgid", "setsid", "sched_getaffinity", "O_NOFOLLOW", "chown"):
    delattr(os, name)
del signal.SIGKILL, signal.SIGHUP
"""
_IMPORT_ALL = """
import importlib, pathlib, workbench
for package in ("cli", "jobs", "services", "store", "screens"):
    folder = pathlib.Path(importlib.import_module(f"workbench.{package}").__file__).parent
    for path in folder.rglob("[!_]*.py"):
        importlib.import_module(".".join(("workbench", package, *path.relative_to(folder).with_suffix("").parts)))
"""


@pytest.fixture(autouse=True)
def without_unix(tmp_path_factory, monkeypatch):
    """For every process that the test starts, jobs too."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "sitecustomize.py").write_text(_WITHOUT_UNIX)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=":")
    monkeypatch.setenv("USERNAME", "teacher")
    assert subprocess.run([sys.executable, "-c", "import fcntl"], capture_output=True).returncode


def test_the_commands_and_the_app_can_be_imported():
    subprocess.run([sys.executable, "-c", _IMPORT_ALL], check=True)


def test_ask_help_and_doctor_work(command, parser, store):
    assert "?" in command("ask", asset_path("lasagna.md")).stdout
    assert "doctor" in command("--help").stdout
    assert "undamaged" in command("doctor").stdout


@pytest.mark.slow
def test_jobs_work(command):
    command("import", "--samples")
    command("generate")
    assert "?" in command("export").stdout


def test_a_run_works(command, store, tmp_path):
    add_recipes(store)
    (tmp_path / "answers.jsonl").write_text(json.dumps({"document": "b", "question": "Who?", "prediction": "the chef"}))
    result = command("qa", "eval", "--predictions", "answers.jsonl", "--questions", "imported")
    assert "exact match 100.0" in result.stderr
