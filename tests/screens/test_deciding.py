"""The same keys decide on every list of questions, and in review."""

import pytest

from tests.screens.driving import finish_jobs, see, shown
from workbench import api, pipeline
from workbench.config import load_config
from workbench.screens.app import Workbench
from workbench.screens.keymap import check
from workbench.store import Filter


@pytest.fixture
def judged(store, samples):
    store.library.add(samples[0])
    store.asked.replace({samples[0].id: pipeline.generate(samples[0], api.Options(min_quality=0)).questions})
    return store


def decisions(store):
    return sorted(q.decision for q in store.questions(Filter(statuses=())) if q.decision)


@pytest.mark.parametrize("way_there", [["Q"], ["enter", "5"], ["o"], ["R"]], ids=["all", "recipe", "handout", "review"])
async def test_accept_reject_reword_add_and_undo(judged, way_there):
    async with Workbench(judged, "ana").run_test(notifications=True) as pilot:
        await see(pilot, "Recipe 1 of 1")
        await pilot.press(*way_there)
        await see(pilot, "Pick" if way_there == ["o"] else "Reject")
        await pilot.press("a", "x", "i", "end", "!", "enter", "n", *"Why?", "tab", *"so", "enter")
        assert decisions(judged) == ["accepted", "added", "rejected", "replaced", "reworded"]
        assert any(question.question.endswith("?!") for question in judged.questions())
        await pilot.press("u", "u", "u")
        await pilot.pause()
        assert decisions(judged) == ["accepted", "withdrawn", "withdrawn"]


async def test_a_passages_list_takes_the_keys_too(store, parsed):
    document = parsed("The mill closed because the river had dried up. The miller sold his boat in 1920.")
    store.library.add(document)
    store.asked.replace({document.id: api.generate(document, api.Options(min_quality=0))})
    async with Workbench(store, "ana").run_test() as pilot:
        await see(pilot, "1 of 1")
        await pilot.press("enter", "n", *"Why?", "tab", *"so", "enter")
        await see(pilot, "✓ Why?")
        await pilot.press("enter", "enter", "j", "x")
        assert decisions(store) == ["added", "rejected"]


@pytest.mark.parametrize("keys", [["Q", "s", "r"], ["R", "o"]])
async def test_review_goes_from_the_least_sure_upward(judged, keys):
    worst = sorted(judged.questions(), key=lambda question: question.quality)[:2]
    async with Workbench(judged, "ana").run_test() as pilot:
        await see(pilot, "Recipe 1 of 1")
        await pilot.press(*keys)
        await see(pilot, "to score")
        await pilot.press("x", "x")
        await pilot.press("b", "x", "u")  # it is rejected already, so there is nothing to take back
    assert {q.id for q in judged.questions(Filter(statuses=(), decisions=("rejected",)))} == {q.id for q in worst}


async def test_a_list_is_filtered_by_decision(judged):
    async with Workbench(judged, "ana").run_test() as pilot:
        await see(pilot, "Recipe 1 of 1")
        await pilot.press("Q", "x")
        pilot.app.screen._choose(Filter(statuses=("kept", "dropped"), decisions=("rejected",)))
        await see(pilot, "Question 1 of 1 · rejected")
        assert "a person rejected it" in shown(pilot.app)


@pytest.mark.slow
async def test_the_judges_evaluation_is_a_job_with_a_plot(judged):
    async with Workbench(judged, "ana").run_test() as pilot:
        await see(pilot, "Recipe 1 of 1")
        await pilot.press("V", "e")
        await finish_jobs(pilot, 1)
        await see(pilot, "only the surest")
        await pilot.press("l")
        await see(pilot, "English prose:")


async def test_a_key_that_a_user_has_given_to_another_action_stays_theirs(judged, tmp_path, monkeypatch):
    (tmp_path / "config.toml").write_text('[keys]\nquestions.search = "x"\n')
    monkeypatch.setenv("QG_WORKBENCH_CONFIG", str(tmp_path / "config.toml"))
    check(config := load_config())
    app = Workbench(judged, "ana")
    app.own_keys = config.keys
    async with app.run_test() as pilot:
        await see(pilot, "Recipe 1 of 1")
        await pilot.press("Q", "x")
        await see(pilot, "Search")
    assert decisions(judged) == []
