"""The wheel, installed as a user would."""

import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from tests.terminal import Terminal
from workbench import __version__

ROOT = Path(__file__).parents[1]
PACKAGES = {
    "workbench": "workbench",
    "screens": "workbench/screens",
    "schema": "workbench/schema",
    "assets": "workbench/assets",
}


@pytest.mark.slow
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
