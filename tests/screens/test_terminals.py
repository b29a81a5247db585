"""Every screen, on a store whose every text is hostile, in the terminals that people have."""

import base64
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.conftest import STORES, wait_for
from tests.screens.driving import see, shown
from tests.terminal import Terminal
from workbench.screens.app import Workbench
from workbench.screens.keymap import all_screens
from workbench.store.store import Tables

TEXT = "[bold]x[/]"
# Keys, and what must then be on the screen. A comma stands for Escape.
TOUR = [
    ("", TEXT),
    ("enter", "[/]figs"),
    *((key, "figs") for key in "23"),
    ("4", "dish"),
    ("5", TEXT),
    ("E", "Is read as"),
    ("7", TEXT),
    ("b", "Esc"),
    (", , , o", TEXT),
    (", n", TEXT),
    (", j enter 1", TEXT),
    (", j enter", TEXT),
    ("2 j", "bold"),
    (", i", "Esc"),
    (", p", "Paste"),
    (", g", "Enter"),
    (", ?", "On this screen"),
    (", N", "Go to"),
    (", colon", "Commands"),
    (", S", "Statistics"),
    (", M", "Means"),
    (", C", "Worst and best match"),
    (", V", "The judge"),
    (", P", "roposals"),
    (", W", "The mill"),
    (", Q", TEXT),
    ("f", TEXT),
    (", R", TEXT),
    (", T", TEXT),
    ("r", "3 of 4"),
    ("q enter", TEXT),
    (", d", TEXT),
    ("enter", TEXT),
    (", , U", "=cmd() [b"),
    ("0", TEXT),
    ("G", "other"),
    ("t", TEXT),
    (", b", "on a release"),
    (", G w", TEXT),
    (", v enter", "other"),
    ("t", TEXT),
    ("J", TEXT),
]


@pytest.mark.slow
@pytest.mark.parametrize("way", ["no colour", pytest.param("light and resized", marks=pytest.mark.long)])
async def test_every_screen(tmp_path, monkeypatch, way):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_COLOR", "1") if way == "no colour" else monkeypatch.delenv("NO_COLOR", raising=False)
    visited = set()
    with Tables(shutil.copy(STORES / "format-7.sqlite", tmp_path)) as store:
        async with Workbench(store, "ana").run_test(size=(80, 24)) as pilot:
            pilot.app.theme = "qg-dark" if way == "no colour" else "textual-light"
            for keys, text in TOUR:
                await pilot.press(*keys.replace(",", "escape").split())
                if way != "no colour" and type(pilot.app.screen) not in visited:
                    for size in ((12, 4), (170, 50), (80, 24)):
                        await pilot.resize_terminal(*size)
                await see(pilot, text)
                assert not re.search("[\x1b\u202e]", shown(pilot.app)), keys
                visited.add(type(pilot.app.screen))
    assert set(all_screens()) <= {base for screen in visited for base in screen.__mro__}


def test_copying_goes_through_the_terminal_and_no_color_is_obeyed(full_store, tmp_path):
    question = next(full_store.questions())
    with Terminal([sys.executable, "-m", "workbench"], tmp_path, NO_COLOR="1") as terminal:
        terminal.see("Recipe 1 of")
        terminal.type("Q")
        terminal.see("Question 1 of")
        terminal.type("y")
        terminal.see(f"\x1b]52;c;{base64.b64encode(f'{question.question}{chr(9)}{question.answer}'.encode()).decode()}")
        colours = re.findall(r"[34]8;2;(\d+);(\d+);(\d+)", terminal.output)
        assert all(red == green == blue for red, green, blue in colours)


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_copying_in_tmux(full_store, tmp_path):
    def tmux(*arguments):
        command = ["tmux", "-f", os.devnull, "-S", "socket", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout

    tmux("new-session", "-d", "-x", "80", "-y", "24", sys.executable, "-m", "workbench")
    try:
        for text, key in (("Recipe 1 of", "Q"), ("Question 1 of", "y")):
            wait_for(lambda text=text: text in tmux("capture-pane", "-p"))
            tmux("send-keys", key)
        wait_for(lambda: tmux("show-buffer"))
        assert tmux("show-buffer").startswith(next(full_store.questions()).question)
    finally:
        tmux("kill-server")
