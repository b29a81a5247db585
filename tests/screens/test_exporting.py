import json

import pytest

from tests.screens.driving import finish_jobs, see
from workbench.screens.app import Workbench


@pytest.mark.slow
async def test_squad_is_exported_with_spans_only(full_store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with Workbench(full_store, "ana").run_test(notifications=True) as pilot:
        await pilot.press("Q", "e", "up", "right", "enter")
        await see(pilot, "Only SQuAD can keep to spans")
        await pilot.press("down", "right", "right", "enter")
        await finish_jobs(pilot, 1)
        await see(pilot, "Left out")
    articles = json.loads((tmp_path / "questions.json").read_text("utf-8"))["data"]
    starts = [answer["answer_start"] for a in articles for qa in a["paragraphs"][0]["qas"] for answer in qa["answers"]]
    assert min(starts) >= 0
