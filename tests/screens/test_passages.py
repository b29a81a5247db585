"""Passages in the app: handing their questions out, and comparing them with people's."""

import re

import pytest
from bs4 import BeautifulSoup

from tests.conftest import passage
from tests.prose import FIRST, SECOND
from tests.screens.driving import SIZES, finish_jobs, see, shown
from workbench.screens.app import Workbench
from workbench.store import Filter


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
async def test_a_teacher_goes_from_a_passage_to_a_worksheet_and_a_quiz(parsed, store, tmp_path, monkeypatch, size):
    monkeypatch.chdir(tmp_path)
    store.library.add(passage(f"{FIRST}\n{SECOND} It had [b]no <water>."))
    async with Workbench(store, "teacher").run_test(size=size) as pilot:
        await pilot.press("g", "enter")
        await finish_jobs(pilot, 1)
        await pilot.press("enter")
        await see(pilot, "It had [b]no <water>.")
        wordings = [question.question for question in store.questions()]
        await pilot.press("3", *"j" * wordings.index("When did Martha Quill build a mill beside the river?"), "enter")
        await see(pilot, "[tmp]-‹a0-v-a1›-loc")
        await see(pilot, "When did Martha Quill build a mill beside the river? → In 1820")
        await pilot.press("p", *"a0-v-[a2]", "enter")
        await see(pilot, "no label 'a2'")
        await pilot.press("backspace", "backspace", *"1]", "enter")
        await see(pilot, "[4 Tried]")
        await see(pilot, "What did Martha Quill build")
        await pilot.press("o", "space", "j", "enter", "ctrl+u", *"Is 1<2 {ok}?", "enter", "e", "enter")
        await finish_jobs(pilot, 2)
        picked = int(re.search(r"(\d+) picked", shown(pilot.app))[1])
        await pilot.press("e", "down", *"quiz.gift", "enter")
        await finish_jobs(pilot, 3)
    page = BeautifulSoup(next(tmp_path.glob("*-quiz.html")).read_text("utf-8"), "html.parser")
    asked = [item.text for item in page.select(".questions li")]
    assert len(asked) == picked and "Is 1<2 {ok}?" in asked and "no <water>" in page.text
    quiz = (tmp_path / "quiz.gift").read_text("utf-8")
    assert r"Is 1&lt;2 \{ok\}? {" in quiz and len(re.findall(r"(?<!\\)\{", quiz)) == picked


@pytest.mark.slow
async def test_references_are_written_blind_and_compared(parsed, store):
    store.library.add(passage(SECOND))
    async with Workbench(store, "teacher").run_test() as pilot:
        await pilot.press("g", "enter")
        await finish_jobs(pilot, 1)
        await pilot.press("W")
        await see(pilot, SECOND)
        assert not any(question.question in shown(pilot.app) for question in store.questions())
        await pilot.press(*"Oops", "enter", "ctrl+z", "ctrl+u", *"Why did the mill close?", "escape", "C", "n")
        await see(pilot, "1 reference.")
        assert re.search(r"discourse +1 +100.00 +100.00", shown(pilot.app))
    assert [q.question for q in store.questions(Filter(statuses=("human",)))] == ["Why did the mill close?"]
