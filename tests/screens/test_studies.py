import json
from types import SimpleNamespace

import pytest
from textual.events import Key
from textual.widgets import Input

from tests.screens.driving import SIZES, finish_jobs, see, shown
from tests.studies import CRITERIA, add_prose, start
from workbench.screens.app import Workbench
from workbench.screens.common.scope import Scope
from workbench.screens.questions.release import release_form
from workbench.screens.rating_app import RatingApp
from workbench.screens.studies.forms import _raters
from workbench.screens.studies.rated_text import laid_out
from workbench.screens.studies.screen import _whose_turn
from workbench.store import Filter


async def test_twenty_items_rated_in_one_burst_of_keys(store, annotator):
    add_prose(store, annotator)
    study = start(store, size=10, with_human=True, per_item=3)
    wanted = {item: (1 + n % 5, 1 + n % 4, 1 + n % 3) for n, item in enumerate(study.queues["ana"])}
    async with RatingApp(store, study, "ana").run_test() as pilot:
        for digit in (str(value) for values in wanted.values() for value in values):
            pilot.app.post_message(Key(digit, digit))
        await see(pilot, "20 of 20 done")
        await see(pilot, "You have rated all your items")
        assert "Press a digit" not in shown(pilot.app) and "Skip" not in shown(pilot.app)
        await pilot.press("b")
        await see(pilot, "Press a digit")
        assert pilot.app.focused is pilot.app.rating.text
    book = store.studies.ratings("s")
    names = list(study.rubric["criteria"])
    assert {item: tuple(book.of(item, "ana")[name] for name in names) for item in wanted} == wanted


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
async def test_the_rating_screen_reveals_no_source_and_leads_nowhere(store, annotator, size):
    add_prose(store, annotator)
    study = start(store, size=4, with_human=True, per_item=3)
    items, seen = {item.id: item for item in study.items}, ""
    store.studies.ratings("s").set(study.queues["ana"][0], "bo", "comment", "zebra")
    async with RatingApp(store, study, "ana").run_test(size=size) as pilot:
        for item in map(items.get, study.queues["ana"]):
            await pilot.press("L", "Q", "T", "M", "S", "C", "R", "w", "colon", "ctrl+p")
            await see(pilot, item.question)
            await see(pilot, item.text[:60])
            seen += shown(pilot.app)
            assert pilot.app.screen is pilot.app.rating and "Answer:" not in seen
            await pilot.press("s")
    secrets = {"zebra"}
    for origin in (item.provenance for item in study.items):
        secrets |= {origin.source, origin.original, origin.document, origin.family, origin.rule}
    assert not [secret for secret in secrets if secret and secret in seen]


async def test_a_rater_comments_skips_undoes_and_resumes(full_store):
    study = start(full_store, size=3, per_item=3)
    async with RatingApp(full_store, study, "ana").run_test() as pilot:
        await pilot.press("g")
        await see(pilot, "5  Correct and natural")
        await pilot.press("escape", "s", "1", "5", "5", "4", "enter")
        await see(pilot, "Say in a few words")
        await pilot.press("backspace", *"no verb", "enter", "3", "u", "4")
        await see(pilot, "1 of 3 done")
        await pilot.press("q")
    async with RatingApp(full_store, study, "ana").run_test() as pilot:
        await see(pilot, "Item 3")
        await see(pilot, ">Relevance")
        await pilot.press("4", "4")
        await see(pilot, "you skipped 1")
        await pilot.press("n")
        await see(pilot, "Item 1")
    book = full_store.studies.ratings("s")
    values = [sorted(map(str, book.of(item, "ana").values())) for item in study.queues["ana"]]
    assert values == [[], ["1", "5", "5", "no verb"], ["4", "4", "4"]]


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
async def test_a_whole_study_in_the_app(full_store, tmp_path, monkeypatch, size):
    monkeypatch.chdir(tmp_path)
    async with Workbench(full_store, "ana").run_test(size=size, notifications=True) as pilot:
        await pilot.press("T", "n", *"[b]x", "enter")
        await see(pilot, "name at least 1 rater")
        await pilot.press("down", *"ana, bo", "down", "down", "3", "enter")
        await see(pilot, "0 of 6")
        await pilot.press("r", *"555", *"333", *"444", "q")
        await see(pilot, "3 of 6")
        await pilot.press("p", "down", "right", "enter", "m", *"b-x-bo.csv", "enter")
        await see(pilot, "Merged 0 ratings")
        await pilot.press("a", "down", *"cy", "enter")
        await see(pilot, f"cy   {'─' * 20}  0 of 3")
        await pilot.press("enter")
        await see(pilot, "Study [b]x")
        await see(pilot, "Worst rated")
        await pilot.press("n", "n", "n")
        await see(pilot, "Family by criterion")
        await pilot.press("n")
        await see(pilot, "4.00  1.00")
        await pilot.press("e", "right", "right", "right", "enter", "escape", "d")
        await see(pilot, "failed")
        await pilot.press("w", "ctrl+u", *"Better?", "enter", "x", "e", "enter")
        await see(pilot, "Exported 2 questions")
    records = [json.loads(line) for line in (tmp_path / "b-x-passed.jsonl").read_text("utf-8").splitlines()]
    assert sorted(record["standing"] for record in records) == ["passed", "reworded"]
    assert "\\toprule" in (tmp_path / "b-x-report.tex").read_text("utf-8")


@pytest.mark.slow
async def test_a_model_rates_from_the_app_and_counts_only_when_chosen(full_store, mock_server):
    start(full_store, size=2)
    mock_server.script = lambda _: {"comment": "[bold]Fine[/nope]"} | dict.fromkeys(CRITERIA, 5)
    async with Workbench(full_store, "ana").run_test(notifications=True) as pilot:
        await pilot.press("T", "b", "enter")
        await see(pilot, "name a model")
        model, endpoint, *_ = pilot.app.screen.query(Input)
        model.value, endpoint.value = "mock", mock_server.url
        await pilot.press("up", "right", "enter")
        await see(pilot, "You are a rater")
        await pilot.press("escape")
        await see(pilot, mock_server.url)
        assert not mock_server.seen
        await pilot.press("enter")
        await finish_jobs(pilot, 1)
        await see(pilot, f"mock (model)  {'━' * 20}  2 of 2")
        await pilot.press("d")
        await see(pilot, "0 pass · by people")
        await pilot.press("m", "right", "enter")
        await see(pilot, "2 pass · by mock (model)")
        await see(pilot, "mock (model): [bold]Fine[/nope]")
        await pilot.press("escape", "enter")
        await see(pilot, "2 unrated")
        await pilot.press("m", "right", "enter")
        await see(pilot, "Study s (model-labelled)")


@pytest.mark.parametrize(
    ("text", "height", "rows", "pinned"),
    [
        ("2 eggs\n1 leek\n\nChop.\nFry.", 8, ["Ingredients: 2 eggs; 1 leek", "1. Chop.", "2. Fry."], 1),
        ("2 eggs\n1 leek\n\nChop.\nFry.", 2, ["Ingredients: 2 eggs; 1 leek", "1. Chop.  2. Fry."], 1),
        ("2 eggs\n200 g brown rice\n1 leek\n\nFry.", 3, ["Ingredients: 1 leek … (t for all)", "1. Fry."], 1),
        ("Ada rang.\n\nBo came.", 8, ["Ada rang.", "", "Bo came."], 0),
    ],
)
def test_a_rater_sees_the_ingredients_without_scrolling(text, height, rows, pinned):
    drawn, at_the_top = laid_out(text, "How many leeks go in?", 36, height)
    assert ([row.plain.replace("\xa0", " ") for row in drawn], at_the_top) == (rows, pinned)


def test_the_choice_of_a_rater_starts_at_one_with_items_left():
    assert _raters(SimpleNamespace(name="s", progress={"ana": (4, 4), "bo": (1, 4)}))[1].value == "bo"


def test_someone_who_is_no_rater_is_told_how_to_rate():
    listing = SimpleNamespace(progress={"ana": (0, 4)})
    assert _whose_turn(listing, "ana") == "You rate as ana"
    assert _whose_turn(listing, "root") == "To rate, press r and choose your name"
    assert _whose_turn(SimpleNamespace(progress={}), "root") == ""


async def test_a_form_counts_the_search_that_it_takes_over_and_offers_all_instead(full_store):
    search = Filter(text="bowl")
    found, kept = full_store.asked.count(search), full_store.asked.count(Filter())
    assert 0 < found < kept and not Scope(full_store, Filter(order="surest first")).shown
    assert Scope(full_store, search).chosen == search
    async with Workbench(full_store, "ana").run_test() as pilot:
        pilot.app.question_filter = search
        await pilot.press("T", "n", "s", "down", "a")
        await see(pilot, "Drawn from")
        text = shown(pilot.app).replace("\xa0", " ")
        assert f"(•) only {found:,}: “bowl”" in text and f"( ) all the kept ones: {kept:,}" in text
        await pilot.press("down", "down", "down", "right", "enter")
        assert full_store.studies.get("s").design["chosen"]["text"] == ""
        await pilot.app.push_screen(release_form(pilot.app, search))
        await see(pilot, "every question will be tested")
        assert "if empty, unknown" in shown(pilot.app) and "“bowl”" in shown(pilot.app)
