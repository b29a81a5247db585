"""The editor, by its keys."""

from dataclasses import replace

import pytest

from tests.corrections import CAKE, HOW_MANY, SAUCE, SOUP, opened, with_role
from tests.markup import recipe
from tests.screens.driving import SIZES, see, shown
from workbench.editing.places import sentences_of
from workbench.screens.app import Workbench
from workbench.store import Filter
from workbench.store.store import Tables


@pytest.mark.parametrize("size", SIZES)
async def test_one_habitat_changes_the_answers_of_three_families(store, size):
    steps = "Mix[Habitat=bowl] the [flour] and the [eggs]. Pour the [batter|I] into a [pan|H]. "
    document = recipe(steps + "Whisk the [cream] and the [sugar] in a [bowl|H=bowl#2].")
    before = {q.question: q.answer for q in opened(store, document, style="paper").questions}
    async with Workbench(store, "ana").run_test(size=size) as pilot:
        await pilot.press("Q", "E", "b", *"wok", "enter")
        await see(pilot, "place of “Mix”: bowl → wok")
        await see(pilot, "was: ")
        changed = [change for change in pilot.app.screen.work.changes if change.before and change.after]
        assert len({new.family for old, new in changed if old.answer != new.answer}) >= 3
        for view in "34":
            await pilot.press(view)
            await see(pilot, "wok")
            assert any("wok" in line.plain for line in pilot.app.screen.beside._draw(80)[0])
    async with Workbench(store, "bo").run_test(size=size, notifications=True) as pilot:
        await pilot.press("E", "7", "u")
        await see(pilot, "The last edit is ana's")
        await pilot.press("u")
        await see(pilot, "bo: undid place")
        assert {q.question: q.answer for q in store.questions()} == before
        await pilot.press("ctrl+r")
        await see(pilot, "bo: redid place")


@pytest.mark.slow
async def test_every_kind_of_edit_by_keyboard(store):
    opened(store, recipe("Melt the [butter]. Warm the olive oil in a [pan|T] for a minute. Serve."))
    async with Workbench(store, "ana").run_test() as pilot:
        for keys, outcome in (
            (["E", "l", "a", "enter", "l", "L", "enter"], "“olive oil” as listed ingredient, in “Warm”"),
            (["j", "j", "enter", "down", "right", "enter"], "“pan” as place"),
            (["j", "m", "enter"], "“olive oil” is the butter"),
            (["m", *"olive", "enter"], "“olive oil” is a thing of its own"),
            (["r", *"hot oil", "enter"], "result of “Warm”: hot oil"),
            (["i", *"but", "enter"], "hidden ingredient of “Warm”: butter"),
            (["x"], "removed the hidden ingredient “butter”"),
            (["G", "enter", *"heat", "enter"], "frame of “Warm”: HEAT"),
            (["a", *"sem", "enter", *"llllll", "L", "L", "down", "right", "right", "enter"], "Time of “Warm”: “for a"),
            (["v", "enter"], "verified the recipe"),
        ):
            await pilot.press(*keys)
            await see(pilot, outcome)
    sentence = sentences_of(store.library.get("test"))[1]
    assert [(m.label, m.start, m.end) for m in sentence.mentions] == [("EXPLICITINGREDIENT", 2, 4), ("HABITAT", 6, 7)]
    assert (sentence.events[0].hidden, sentence.predicates[0].frame) == ((("Result", "hot_oil.2.1.1"),), "HEAT")
    assert store.library.listing("test").annotation == "verified"


async def test_an_edit_begun_before_anothers_is_refused(store):
    opened(store)
    async with Workbench(store, "ana").run_test(notifications=True) as pilot:
        await pilot.press("E", "t", *"axe")
        with Tables(store.path) as other:
            opened(other, author="bo").edit(with_role(CAKE, 0, "Tool", "knife", "cleaver"), "a cleaver")
        await pilot.press("enter")
        await see(pilot, "Not saved")
        assert "cleaver" in shown(pilot.app) and len(store.corrections.of(CAKE.id)) == 1


async def test_the_queue_takes_one_key_for_each_doubt(store, annotator):
    (soup,) = annotator.annotate([SOUP])
    soup = soup.with_step_sentences(
        replace(
            sentence,
            predictions=tuple(p._replace(confidence=0.45) if p.layer == "events" else p for p in sentence.predictions),
        )
        for sentence in sentences_of(soup)
    )
    opened(store, soup)
    opened(store, replace(soup, id="another"))
    doubts = store.asked.doubts(Filter())
    assert len(doubts) > 1 and doubts[0][2] == max(count for _, _, count in doubts)
    async with Workbench(store, "ana").run_test(size=(160, 48), notifications=True) as pilot:
        await pilot.press("D")
        await see(pilot, doubts[0][1])
        for _ in range(30):
            if store.asked.doubts(Filter()):
                await pilot.press("y")
        await see(pilot, "No question rests on a doubtful")
    assert all(edit.summary.startswith("confirmed") for edit in store.corrections.of(soup.id))


async def test_tracing_says_when_there_is_no_other_action(store):
    question = next(q for q in opened(store).questions if len(q.evidence.events) == 1)
    async with Workbench(store, "ana").run_test(notifications=True) as pilot:
        pilot.app.edit(question.document, question)
        await see(pilot, "Why: ")
        await pilot.press("e")
        await see(pilot, "rests on no other action")


async def test_a_food_is_added_at_any_action_and_the_question_that_went_is_kept(store):
    question = next(q for q in opened(store, SAUCE).questions if q.question == HOW_MANY)
    async with Workbench(store, "ana").run_test(size=(80, 24)) as pilot:
        await pilot.press("Q")
        pilot.app.edit(question.document, question)
        await see(pilot, "i Add")
        assert "[Q Questions]" in shown(pilot.app)
        await pilot.press("g", "2", "enter", "w", "end", "enter", "enter")
        await see(pilot, "cheese and salt")
        await pilot.press("enter")
        await see(pilot, "→ five  No longer asked")
        await pilot.press("K")
        await see(pilot, "→ five  was: four")
        await pilot.press("u")
        await see(pilot, "K keeps it")
        await pilot.press("i", *"mace", "enter", "K")
        await see(pilot, "Kept “How many")
    assert [q.answer for q in store.questions() if q.question == HOW_MANY] == ["six"]


async def test_what_is_read_or_inferred_can_be_overruled(store):
    opened(store, recipe("Slice the [figs] if they are large."))
    async with Workbench(store, "ana").run_test() as pilot:
        await pilot.press("E")
        await see(pilot, "not done: conditional")
        await pilot.press("enter", "down", "down", "right", "enter")
        await see(pilot, "“Slice” as action, done")
        assert any(question.answer == "a knife" for question in store.questions())
        await pilot.press("t", "escape", "x")
        await see(pilot, "“Slice” has no hidden tool")
        assert not any("knife" in question.answer for question in store.questions())


async def test_a_wrong_answer_is_traced_and_corrected_in_a_small_terminal(store):
    steps = "Mix[Habitat=bowl] the [flour] and the [eggs]. Add the [milk]. Pour the [batter|I] into a [pan|H]."
    questions = opened(store, recipe(steps), style="paper").questions
    wrong = next(q for q in questions if "bowl" in q.answer and q.evidence.events[0] > min(q.evidence.events) == 0)
    async with Workbench(store, "ana").run_test(size=(80, 24)) as pilot:
        pilot.app.edit(wrong.document, wrong)
        await see(pilot, "The answer rests on steps 1")
        assert wrong.question[:60] in shown(pilot.app) and "Why: " in shown(pilot.app)
        await pilot.press(*"e" * (len(wrong.evidence.events) - 1))
        await see(pilot, "Step 1: mix")
        await see(pilot, "Action 1 of the ")
        assert pilot.app.screen.table.current.text == "bowl"
        await pilot.press("enter", *"wok", "enter")
        await see(pilot, f"~ {wrong.question[:60]}")
        assert "wok" in pilot.app.screen._trace.question.answer
        await pilot.press("u")
        await see(pilot, "undid")
        assert pilot.app.screen._trace.question.answer == wrong.answer
