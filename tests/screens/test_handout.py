"""The handout screen, by its keys."""

import docx
import pytest

from tests import quiz_readers
from tests.prose import FIRST, SECOND
from tests.screens.driving import finish_jobs, see, shown
from workbench.screens.app import Workbench
from workbench.screens.documents.handout_forms import file_names
from workbench.services.arranging import Arranging


async def test_a_teacher_arranges_a_sheet(store, samples, sample_questions):
    store.library.add(samples[0])
    store.asked.replace({samples[0].id: sample_questions[samples[0].id]})

    def sheet():
        return [slot.item for slot in Arranging(store, samples[0].id, "bo").handout.slots]

    first, second, *_ = sheet()
    async with Workbench(store, "ana").run_test(size=(160, 48)) as pilot:
        await pilot.press("o")
        await see(pilot, "10 picked")
        assert f"1. {first.question}" in shown(pilot.app)
        await pilot.press(">", "f")
        assert sheet()[0] == second and sheet()[1].made_from == first.id
        await pilot.press("k", "enter", "down", "down", *"[/]x", "enter")
        await see(pilot, ") [/]x")
        await pilot.press("n", *"Is it?", "tab", *"yes", "tab", *"no", "enter", "space", "u")
        assert set(sheet()[-1].choices) == {"yes", "no"} and len(sheet()) == 11
        await pilot.press("/", *"it? yes", "enter")
        await see(pilot, "Question 1 of 1")
        await pilot.resize_terminal(80, 24)
        await pilot.press("escape", "p")
        await see(pilot, "Name: ___")
        await pilot.press("n", "n")
        await see(pilot, "Answer key")


@pytest.mark.slow
async def test_from_a_word_chapter_to_a_mixed_quiz_takes_eight_keys(store, parser, tmp_path, monkeypatch):
    (tmp_path / "class").mkdir()
    monkeypatch.chdir(tmp_path / "class")
    (chapter := docx.Document()).add_paragraph(f"{FIRST} {SECOND}")
    chapter.save("chapter.docx")
    async with Workbench(store, "ana").run_test() as pilot:
        await pilot.press("i", "enter", "enter")
        await finish_jobs(pilot, 2)
        await pilot.press("o", "m", "e", "right", "enter")
        await finish_jobs(pilot, 3)
        await see(pilot, "mixed")
    (quiz,) = (tmp_path / "class").glob("*-quiz.docx")
    assert "Answer key" in quiz_readers.docx(quiz.read_bytes())


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("The Great Fire of London", "the-great-fire-of-london-quiz.docx"),
        ("../Pão: 1/2", "pão-1-2-quiz.docx"),
        ("How the keeper of the light came to Port Ellen", "how-the-keeper-of-the-light-quiz.docx"),
        ("?", "quiz.docx"),
    ],
)
def test_a_handouts_file_is_named_after_its_text(title, name):
    assert file_names(title)["docx"] == name
