"""What keeps the app quick must not change what it shows."""

import subprocess
import sys

import pytest

from tests.screens.driving import shown
from workbench.screens.app import Workbench
from workbench.screens.widgets.pane import scrolled_to
from workbench.screens.widgets.text import filling


def test_the_first_frame_imports_nothing_that_it_does_not_need():
    program = "import sys, workbench.__main__, workbench.screens.app; print(*sys.modules)"
    imported = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert not imported & {"numpy", "sqlite_utils", "workbench.formats", "workbench.recipes", "workbench.cli.shared"}


@pytest.mark.parametrize(
    ("text", "right", "cell"),
    [("a\nb", False, "a b  "), ("12", True, "   12"), ("abcdef", False, "abcd…"), ("a漢字漢", False, "a漢 …")],
)
def test_a_cell_is_as_wide_as_its_column(text, right, cell):
    assert filling(text, 5, right) == cell


@pytest.mark.parametrize(
    ("first", "last", "top", "scrolled"),
    [(4, 4, 0, 0), (9, 9, 0, 2), (6, 12, 0, 4), (6, 12, 9, 5), (6, 30, 0, 6)],
)
def test_a_pane_keeps_a_verb_and_its_whole_note_in_view(first, last, top, scrolled):
    assert scrolled_to(first, last, top, height=10) == scrolled


async def test_repainting_the_changes_shows_what_repainting_all_does(full_store):
    async with Workbench(full_store, "ana").run_test() as pilot:
        for keys in ("jz", "Qjz", "/ho"):
            await pilot.press(*keys)
            changed = shown(pilot.app)
            for widget in pilot.app.screen.walk_children():
                widget.refresh()
            assert shown(pilot.app) == changed
        assert "Esc Clear" in changed and "/ Search" not in changed


async def test_a_long_review_opens_before_it_is_listed(full_store, monkeypatch):
    monkeypatch.setattr("workbench.screens.app._REVIEWED_AT_ONCE", 3)
    monkeypatch.setattr("workbench.screens.questions.review._FIRST_FRAME_SECONDS", 600)
    questions = list(full_store.questions())
    async with Workbench(full_store, "ana").run_test() as pilot:
        pilot.app.review(pilot.app.question_filter, questions[5])
        await pilot.press("4", "4")
        assert "1 of 1+ to score" in shown(pilot.app)
        await pilot.press("4")
        assert f"7 of {len(questions)} to score" in shown(pilot.app)
        await pilot.press("u")
        assert pilot.app.screen.question == questions[5] and len(full_store.ratings.of(questions[5].id, "ana")) == 2
