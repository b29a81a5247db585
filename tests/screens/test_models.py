"""The rival and the reviewer in the app."""

import pytest

from tests.llm.tasks import asked_by_a_model, reviewed, writing
from tests.screens.driving import finish_jobs, see, shown
from workbench.screens.app import Workbench
from workbench.services.logs import log_path, logs_folder
from workbench.store import Filter


@pytest.fixture
def asked(store, samples, sample_questions):
    store.library.add(samples[0])
    store.asked.replace({samples[0].id: [q for q in sample_questions[samples[0].id] if q.status == "kept"][:5]})
    return store


async def test_a_rivals_questions_are_listed_only_by_the_filter(asked, mock_server):
    asked_by_a_model(asked, mock_server, {"cap": 8}, lambda body: {"questions": []}, model="earlier")
    mock_server.script = writing
    async with Workbench(asked, "ana").run_test() as pilot:
        await pilot.press("Q", "m", *"mock", "enter")  # the form remembers the rest
        await finish_jobs(pilot, 1)
        await see(pilot, "Question 1 of 5")
        await pilot.press("f", "up", "left", "o", "enter")
        await see(pilot, "Question 1 of 8 · llm:mock")
        await pilot.press("enter", "5")
        await see(pilot, "llm: What is word 0?")


async def test_one_key_takes_or_leaves_a_proposal(asked, mock_server):
    def decisions():
        return [q.decision for q in asked.questions(Filter(statuses=())) if q.decision]

    reviewed(asked, mock_server)
    async with Workbench(asked, "ana").run_test() as pilot:
        await pilot.press("P")
        await see(pilot, "The model mock says: [bold]vague[/]\ufffd[31m")
        assert "Reject it." in shown(pilot.app)
        await pilot.press("l")
        await see(pilot, "Reword: Put better?")
        await pilot.press("t", "t")
        await see(pilot, "No proposal is waiting")
        assert decisions() == ["replaced", "reworded"]
        await pilot.press("u", "u")
        await see(pilot, "Proposal 1 of 2")
        assert decisions() == ["withdrawn"]
        await pilot.press("n", "up", "right", "enter")
        await see(pilot, "no call would be made")
        await pilot.press("escape")
        await see(pilot, "Have a language model review")


def test_the_end_of_any_job_is_announced_with_its_remark(store, monkeypatch):
    number, told = store.jobs.create("judge answers", {}), []
    store.jobs.update(number, state="done", summary="It waits for 3 verdicts")
    logs_folder(store).mkdir()
    log_path(store, number).write_text("note: Have requests.jsonl answered\n")
    app = Workbench(store, "ana")
    monkeypatch.setattr(app, "tell", lambda message, **_: told.append(message))
    app._announce(store.jobs.get(number))
    assert told == ["It waits for 3 verdicts: Have requests.jsonl answered. Press J for the log."]
