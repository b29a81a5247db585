"""What every screen shares: sorting, details, the menu, the palette and the bars."""

from dataclasses import replace

import pytest
from textual.color import Color

from tests.screens.driving import see, shown
from workbench.corpus.plain_names import plain_name
from workbench.corpus.question import ALL_FAMILIES
from workbench.screens.app import Workbench
from workbench.screens.theme import THEMES, meanings
from workbench.store import Filter
from workbench.store.filter import ORDERS


@pytest.fixture
def few(store, samples, sample_questions):
    """Three recipes. The first has a question that the judge has not seen."""
    for document in samples[:3]:
        store.library.add(document)
        kept = [question for question in sample_questions[document.id] if question.status == "kept"][:6]
        store.asked.replace({document.id: [replace(q, quality=(n + 1) / 10) for n, q in enumerate(kept)]})
    store.decisions.add(samples[0].id, "Why?", "so", "ana")
    return store


def test_unjudged_questions_come_last_in_both_orders_of_sureness(few):
    for order in ("least sure first", "surest first"):
        assert list(few.questions(Filter(order=order)))[-1].quality is None


@pytest.mark.parametrize("order", ORDERS)
def test_the_last_page_is_the_same_when_read_from_the_end(few, order):
    listed = list(few.questions(chosen := Filter(order=order)))
    assert few.asked.browse(chosen, len(listed) - 4, 4, total=len(listed)) == listed[-4:]


async def test_one_key_sorts_a_paged_table_and_a_held_one(few):
    async with Workbench(few, "ana").run_test() as pilot:
        await pilot.press("z")
        library = pilot.app.screen
        titles = [library.table.row(n).title for n in range(3)]
        assert titles == sorted(titles) and "Title▲" in shown(pilot.app)
        assert {question.document for question in library.best.questions} == {library.table.current.id}
        await pilot.press("o", "z", "z")
        table = pilot.app.screen.table
        wordings = [table.row(n).item.question for n in range(table.count)]
        assert table.order == "from A to Z" and wordings == sorted(wordings)
        await pilot.press("Q", "z", "r")
        assert pilot.app.screen.question.quality == 0.1
        assert "least sure first" in pilot.app.screen.status()


async def test_rules_and_ids_are_shown_only_on_request(few):
    question = next(few.questions())
    async with Workbench(few, "ana").run_test(size=(160, 48)) as pilot:
        await pilot.press("Q")
        await see(pilot, question.question)
        assert question.rule not in shown(pilot.app) and question.id not in shown(pilot.app)
        await pilot.press("I")
        await see(pilot, question.id)
        assert question.rule in shown(pilot.app)


async def test_the_menu_and_the_palette_run_what_is_chosen(few, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with Workbench(few, "ana").run_test() as pilot:
        await pilot.press("colon", *"quiz")
        assert (pilot.app.screen.table.count > 0, pilot.app.screen.table.current.key) == (True, "o")
        await pilot.press("enter")
        await see(pilot, "picked")
        await pilot.press("N", "V")
        await see(pilot, "The judge of quality")
        await pilot.press("N", "down", "enter")
        await see(pilot, "to score")
        await pilot.press("colon", *"screens", "enter")
        await see(pilot, "to score")
        await pilot.pause()
    (picture,) = tmp_path.glob("*.svg")
    assert "Rater" in picture.read_text("utf-8") and "Commands" not in picture.read_text("utf-8")


async def test_a_narrow_footer_keeps_back_and_help(few):
    async with Workbench(few, "ana").run_test(size=(40, 24)) as pilot:
        await pilot.press("R")
        await see(pilot, "Esc Back")
        assert shown(pilot.app).rstrip().endswith("? Help")


def test_every_family_has_a_plain_name_of_its_own():
    names = {plain_name(family) for family in ALL_FAMILIES}
    assert len(names) == len(ALL_FAMILIES) and names & set(ALL_FAMILIES) == {"unanswerable"}


def luminance(colour):
    linear = [c / 12.92 if c <= 0.03928 else ((c + 0.055) / 1.055) ** 2.4 for c in Color.parse(colour).normalized]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_every_colour_of_text_has_the_contrast_that_wcag_asks(theme):
    inks = {name: colour for name, colour in meanings(theme.dark).items() if name not in ("frame", "row")}
    for name, ink in (inks | {"focus": theme.primary}).items():
        darker, lighter = sorted((luminance(ink), luminance(theme.surface)))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, name
