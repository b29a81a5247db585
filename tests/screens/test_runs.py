"""Runs in the app, and their reports."""

import json

import pytest

from tests.conftest import HOSTILE
from tests.runs import add_finished, add_recipes, ended, replies
from tests.screens.driving import see, shown
from workbench.corpus.run import Clue, Settings
from workbench.corpus.text import without_its_middle
from workbench.jobs import runs as run_jobs
from workbench.qa.tables import tables
from workbench.screens.app import Workbench
from workbench.services.runs import planning, reporting
from workbench.store import Filter


@pytest.fixture
def scored(full_store, tmp_path):
    """Two runs from files of predictions. One is wrong on every tenth question, and the other on every fifth."""
    questions = list(full_store.questions(Filter(subsets=("hidden",))))
    for name, every in (("good", 10), ("poor", 5)):
        answers = {q.id: q.answer if n % every else HOSTILE for n, q in enumerate(questions)}
        (tmp_path / name).write_text(json.dumps(answers))
        settings = Settings(model="", predictions=str(tmp_path / name), subsets=("hidden",))
        run_jobs.create(full_store, name, "", {"": settings})
        run_jobs.start(full_store, name)
    assert [ended(full_store, name).state for name in ("good", "poor")] == ["done", "done"]
    return questions


@pytest.mark.slow
@pytest.mark.long
async def test_a_run_is_checked_started_and_found_again(store, tiny):
    add_recipes(store)
    async with Workbench(store, "ana").run_test() as pilot:
        await pilot.press("U", "n", "down", "down")
        pilot.app.focused.value = tiny
        await pilot.press("down", "down", "0", "enter")
        await see(pilot, "Examples must be 1 or more.")
        await pilot.press("backspace", "down", "down", "down", "down", "left", "enter")
        await see(pilot, "Press s to start")
        await see(pilot, "4 examples to train on and 4 to test; 0.0% are truncated")
        await pilot.press("s")
    async with Workbench(store, "ana").run_test() as pilot:
        await pilot.press("U")
        await see(pilot, "at step 3 of 3")
        await see(pilot, "on 4 questions")
        assert "examples a second" in shown(pilot.app) and "█" in shown(pilot.app)
        await pilot.press("x", "enter")
        await see(pilot, "There is no run yet")
    assert not list((store.path.parent / "store.sqlite.runs").glob("[0-9]*"))


@pytest.mark.slow
async def test_tables_wrong_answers_and_their_evidence(full_store, scored):
    for size in ((80, 24), (160, 48)):
        async with Workbench(full_store, "ana").run_test(size=size) as pilot:
            await pilot.press("U", "t")
            await see(pilot, "Exact match and F1 by family")
            assert "paper, all" not in shown(pilot.app)
            await pilot.press("escape", "w")
            await see(pilot, f"Wrong: 1 of {len(scored[::5])}")
            await see(pilot, "✗ =cmd() [bold]x[/]")
            await pilot.press("enter")
            await see(pilot, "Why:")
            assert pilot.app.screen.proven == scored[0]
            await pilot.press("escape", "escape", "v", "enter", "o")
            await see(pilot, f"Only good right: 1 of {len(scored[5::10])}")
            await pilot.press("t")
            await see(pilot, "good less poor")


async def test_the_leaderboard_and_an_explained_failure(store):
    wok = Clue("wok", ("wok",), ("wok",), "earlier_place", 2, is_place=True)
    add_finished(store, "elsewhere", replies(range(40)), release="v2")
    add_finished(store, "good", replies(range(30), clues=(wok,)))
    async with Workbench(store, "ana").run_test(size=(80, 24)) as pilot:
        await pilot.press("U")
        await see(pilot, "Release")
        assert " v2 " in shown(pilot.app)
        await pilot.press("b")
        await see(pilot, "v1, test, open: 40 questions")
        await pilot.press("escape", "w")
        await see(pilot, "It gave an earlier place, the wok, where the food was in step 2.")
        assert shown(pilot.app).count("earlier place") > 1


async def test_the_form_for_testing_shows_and_takes_only_the_fields_that_apply(store, monkeypatch):
    made = []
    monkeypatch.setattr(run_jobs, "create", lambda *arguments: made.append(arguments[-1][""]))
    async with Workbench(store, "ana").run_test() as pilot:
        await pilot.press("U", "e", "m", "down")
        await see(pilot, "Test size")
        assert not any(label in shown(pilot.app) for label in ("Endpoint", "Answers", "Device"))
        await pilot.press("right", "down", "x", "up")
        await see(pilot, "Endpoint")
        await pilot.press("right", "enter")
        await see(pilot, "Name the file of answers.")
        await pilot.press("right", "enter")
    assert made == [Settings(model="m")]


def test_long_names_of_runs_stay_apart_and_no_heading_of_a_report_comes_twice(store):
    assert planning.stem_of(Settings(model="hub/distilbert-base-cased-distilled-squad")) == "distilbert-base-eval"
    assert without_its_middle("distilbert-base-eval-2", 14) == "distilb…eval-2"
    add_finished(store, "good", replies(range(30), blindly=range(4)), subsets=("hidden",))
    laid_out = tables(reporting.figures(store))
    assert all(len(set(table.rows[0])) == len(table.rows[0]) for table in laid_out)
    assert any("hidden (left unsaid)" in table.note for table in laid_out)


@pytest.mark.slow
def test_reports_in_each_format(scored, command):
    figures = json.loads(command("qa", "report", "--json").stdout)["good"]["all"]
    assert figures["exact"] == pytest.approx(100 - 100 * len(scored[::10]) / len(scored))
    assert figures["ci"]["exact"][0] < figures["exact"] < figures["ci"]["exact"][1]
    for form, mark in (("csv", "EM / F1,good,poor"), ("markdown", "| EM / F1 | good |"), ("latex", "EM / F1 & good &")):
        assert mark in command("qa", "report", "--format", form).stdout
    assert json.loads(command("qa", "compare", "good", "poor", "--json").stdout)["ci"]["exact"][1] < 0
    assert command("qa", "answers", "good", "--wrong").stdout.count("\n") == len(scored[::10])
