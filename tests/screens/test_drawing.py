"""What keeps the app quick must not change what it shows."""

import subprocess
import sys

import pytest

from tests.screens.driving import see, shown
from workbench.screens.app import Workbench
from workbench.screens.common.dialogs import Form, text_field
from workbench.screens.widgets.pane import scrolled_to
from workbench.screens.widgets.text import filling
from workbench.store import Filter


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
    monkeypatch.setattr("workbench.screens.questions.unfinished.AT_ONCE", 3)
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
        await pilot.press("w", "escape", "R", "u")  # the same screen, with nothing left of that review
        assert "1 of 3+ to score" in shown(pilot.app) and "Why:" not in shown(pilot.app)
        assert pilot.app.screen.question == questions[0] and len(full_store.ratings.of(questions[5].id, "ana")) == 2
        await pilot.press("s", "o", "s", "s", "s")
        skipped, *rest = pilot.app.screen.review.items
        least_sure = [question.id for question in full_store.questions(Filter(order="least sure first"))]
        assert skipped == questions[0].id and rest == [question for question in least_sure if question != skipped]


async def test_a_slow_list_is_found_in_a_thread(full_store, monkeypatch):
    monkeypatch.setattr(full_store, "within", lambda seconds, read: None)
    monkeypatch.setattr("workbench.screens.questions.pages._AROUND", 50)
    listed = list(full_store.questions(Filter(order="least sure first")))
    async with Workbench(full_store, "ana").run_test() as pilot:
        await pilot.press("Q", "z")
        await see(pilot, "least sure first")
        screen = pilot.app.screen
        await pilot.press("x")
        assert screen.at_hand == listed[1] and full_store.asked.get(listed[0].id).decision == "rejected"
        await pilot.press("G")
        await see(pilot, f"Question {len(listed) - 1} of")
        assert screen.at_hand == listed[-1] and len(listed) > 150
        await pilot.press("r")
        assert pilot.app.screen.question == listed[-1]
        await pilot.press("escape", "R")
        await see(pilot, f"1 of {len(listed) - 1} to score")
        assert pilot.app.screen.question == listed[1]


async def test_a_forms_labels_scroll_with_their_fields(store):
    async with Workbench(store, "ana").run_test(size=(80, 8)) as pilot:
        pilot.app.push_screen(Form("Long", {f"Label {n}": text_field(f"value {n}") for n in range(9)}, lambda: None))
        await pilot.press("up")
        await see(pilot, "Label 8       value 8")
        assert "Label 0" not in shown(pilot.app)
