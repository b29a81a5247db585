"""The app, driven by its keys and judged by what is on the screen."""

import shutil

import pytest
from textual.events import Key, Paste

from tests.conftest import SAMPLES, plain
from tests.markup import recipe
from tests.screens.driving import SIZES, finish_jobs, see, shown
from workbench.corpus.plain_names import plain_name
from workbench.screens.app import Workbench
from workbench.services.exporting import Outcome, exported
from workbench.store import Filter, StoreError
from workbench.store.store import Tables


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
async def test_the_whole_path_by_keyboard(tmp_path, monkeypatch, size):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLES, "mine.csv")
    with Tables("store.sqlite") as store:
        async with Workbench(store, "rater").run_test(size=size) as pilot:
            await see(pilot, "This store is empty")
            await see(pilot, "store.sqlite")
            await pilot.press("i", *"mine", "enter", *"val", "enter")
            await finish_jobs(pilot, 2)
            await see(pilot, "Recipe 1 of 10")
            await see(pilot, "make a quiz")
            await pilot.press("enter", "j", "j")
            views = []
            for key, name in enumerate(("Text", "Graph", "Grid", "Index", "Questions"), 1):
                await pilot.press(str(key))
                await see(pilot, f"[{key} {name}]")
                assert pilot.app.screen.cursor == 2
                views.append(shown(pilot.app).split("\n", 3)[3])
            assert len(set(views[1:])) == 4
            await pilot.press("Q", "R")
            first = next(store.questions())
            await see(pilot, first.question)
            await pilot.press("5", "4", "c", *"odd", "enter", "1", "u", "3")
            await see(pilot, "2 of")
            await pilot.press("escape", "e", "enter")
            await finish_jobs(pilot, 3)
            await pilot.press("q")
            assert pilot.app.return_code == 0
    with Tables("store.sqlite") as store:
        assert sorted(map(str, store.ratings.of(first.id, "rater").values())) == ["3", "4", "5", "odd"]
        lines = (tmp_path / "questions.jsonl").read_text(encoding="utf-8").splitlines()
        assert len(lines) == store.asked.count(Filter(splits=("val",))) > 0
        async with Workbench(store, "rater").run_test(size=size) as pilot:
            await pilot.press("M")
            await see(pilot, plain_name(first.family))
            row = next(line for line in shown(pilot.app).splitlines() if plain_name(first.family) in line)
            assert row.index("5.00") < row.index("4.00") < row.index("3.00")


async def test_one_key_loads_the_samples_and_the_jobs_outlive_the_app(store, command):
    async with Workbench(store, "rater").run_test() as pilot:
        await pilot.press("s", "q")
    command("jobs", "--wait", 2)
    assert len({question.document for question in store.questions()}) == 10


async def test_a_question_leads_to_its_event_and_back(full_store):
    question = next(full_store.questions(Filter(text="still in")))
    async with Workbench(full_store, "rater").run_test(size=(160, 48)) as pilot:
        await pilot.press("Q", "slash", *"still in", "enter", "enter")
        await see(pilot, "[1 Text]")
        assert pilot.app.screen.cursor == question.evidence.events[0]
        await pilot.press("enter")
        await see(pilot, "[5 Questions]")
        assert pilot.app.screen.table.current == question


async def test_rename_search_and_archive(full_store):
    async with Workbench(full_store, "rater").run_test() as pilot:
        await pilot.press("n", *"Zesty", "enter", "slash", *"zest", "enter")
        await see(pilot, "Recipe 1 of 1 ")
        await pilot.press("a")
        await see(pilot, "Nothing matches")
        await pilot.press("escape")
        await see(pilot, "Recipe 1 of 9")
        await pilot.press("f", "right", "enter")
        await see(pilot, "(archived) Zesty")


async def test_a_form_shows_its_error_and_starts_nothing(full_store):
    async with Workbench(full_store, "rater").run_test() as pilot:
        await pilot.press("g", "up", "up", "x", "enter")
        await see(pilot, "The seed must be a whole number.")
    assert not full_store.jobs.latest()


async def test_keys_that_arrive_in_one_burst_act_in_order(full_store, samples):
    title = "The quick brown fox jumps over the dog"
    async with Workbench(full_store, "rater").run_test() as pilot:
        await see(pilot, "Recipe 1 of 10")
        keys = [Key(letter, letter) for letter in f"n{title}x"] + [Key("backspace", None), Key("enter", None)]
        for key in [*keys, Key("slash", "/"), *(Key(letter, letter) for letter in "quick")]:
            pilot.app.post_message(key)
        await see(pilot, "Recipe 1 of 1 ")
    assert full_store.library.listing(samples[0].id).title == title


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
async def test_a_pasted_recipe_is_annotated_and_shown_as_predicted(store, parser, size):
    async with Workbench(store, "rater").run_test(size=size) as pilot:
        await pilot.press("p", *"hello", "ctrl+s")
        await see(pilot, "it has neither a recipe's steps")
        await pilot.press("escape")
        pilot.app.post_message(Paste("Leek [b]soup\r2 leeks\r1 l stock\r\rSlice the leeks. Simmer in the stock."))
        await see(pilot, "Paste a recipe")
        await pilot.press("ctrl+s")
        await finish_jobs(pilot, 1)
        await see(pilot, "predicted")
        await pilot.press("enter")
        await see(pilot, "↳ slice using a knife")
        await see(pilot, "Leek [b]soup")
        await pilot.press("Q", "f", "up", "up", "up", *"0.99", "enter")
        await see(pilot, f"Question 1 of {store.asked.count(Filter(min_confidence=0.99))} · confidence ≥ 0.99")
        assert store.asked.count(Filter(min_confidence=0.99)) < store.asked.count(Filter())


@pytest.mark.slow
async def test_both_parsers_are_offered_on_first_use(store, tmp_path, monkeypatch):
    for variable in ("QG_WORKBENCH_MODELS", "STANZA_RESOURCES_DIR"):
        monkeypatch.setenv(variable, str(tmp_path / "models"))
    store.library.add(plain("Slice the leeks.", "2 leeks"))
    async with Workbench(store, "rater").run_test(size=(80, 24)) as pilot:
        await pilot.press("enter")
        await see(pilot, "Press g to annotate")
        await pilot.press("g", "enter")
        await see(pilot, "need a parser")
        assert "spacy, download 30 MB  ( ) stanza, download about 500 MB" in shown(pilot.app).replace("\xa0", " ")
        await pilot.press("enter")
        await finish_jobs(pilot, 1)
        await see(pilot, "↳ slice using a knife")
    assert (tmp_path / "models" / "en_core_web_md" / "config.cfg").exists()


@pytest.mark.slow
async def test_annotating_adds_to_gold_and_keeps_it(store, parser):
    store.library.add(recipe("Cut[Tool=cleaver] the [leeks] into rings."))
    async with Workbench(store, "rater").run_test(size=(80, 24)) as pilot:
        await pilot.press("A", "enter")
        await finish_jobs(pilot, 1)
        await see(pilot, "mixed")
        await pilot.press("enter")
        await see(pilot, "↳ cut using a cleaver")
        await see(pilot, "frames, roles predicted")


async def test_a_long_list_is_shown_before_it_is_counted(full_store):
    *_, last = questions = list(full_store.questions(chosen := Filter(min_confidence=0.01)))
    async with Workbench(full_store, "rater").run_test() as pilot:
        pilot.app.question_filter = chosen
        await pilot.press("Q")
        await see(pilot, f"Question 1 of {len(questions):,} ")
        await pilot.press("G")
        await see(pilot, last.question[:40])


async def test_a_handout_keeps_what_someone_else_has_reworded(full_store, samples):
    async with Workbench(full_store, "ana").run_test() as pilot:
        await pilot.press("o", "space")
        theirs = full_store.picks.of(samples[0].id)[-1]._replace(wording="Theirs?")
        full_store.picks.save([theirs])
        await pilot.press("space", "e", "down", *"~nobody/x", "enter")
        await see(pilot, "existing folder")
    assert theirs[:4] in [pick[:4] for pick in full_store.picks.of(samples[0].id)]
    full_store.asked.replace({samples[0].id: []})
    exported(full_store, "gift", Filter(), outcome=(outcome := Outcome()))
    assert len(outcome.warnings) == 10 and any("check the answer to “Theirs?”" in line for line in outcome.warnings)
    with pytest.raises(StoreError, match="not saved"):
        full_store.picks.save([theirs._replace(question="gone")])
