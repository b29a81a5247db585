"""What goes on a sheet, and in what form and order."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from tests.conftest import passage
from workbench import api
from workbench.asset_files import asset_path
from workbench.corpus import Evidence, Question, WorkbenchError
from workbench.corpus.handout import Setup
from workbench.corpus.question import FORMS
from workbench.quiz import items
from workbench.quiz.candidates import Candidate, Shapes
from workbench.quiz.difficulty import Difficulty
from workbench.quiz.giveaways import clues, is_the_title
from workbench.quiz.mixing import each_in
from workbench.quiz.offers import Distractor
from workbench.quiz.picking import Picker
from workbench.quiz.typed import Typed, made_from
from workbench.quiz.versions import versions


@pytest.fixture(scope="module", params=["lasagna.md", "lighthouse.md", "farol.md"])
def offer(request, annotator, parsed):
    (document,) = annotator.annotate(list(api.read(asset_path(request.param))))
    return Picker(document, Shapes(document, api.Options())), list(map(Candidate.of, api.generate(document)))


def sheet_of(offer, **wishes):
    return offer[0].suggested([], offer[1], Setup(**wishes))


@pytest.mark.parametrize("form", [*FORMS, "mixed"])
def test_a_sheet_has_its_form_and_gives_nothing_away(offer, form):
    sheet = sheet_of(offer, form=form)
    forms = Counter(slot.item.form for slot in sheet)
    assert len(forms) >= 4 if form == "mixed" else set(forms) <= {form}
    truths = [slot.item.answer for slot in sheet if slot.item.form == "true_false"]
    assert len(set(truths)) == min(len(truths), 2)
    assert [offer[0].as_picked(slot.candidate, slot.saved()).item for slot in sheet] == [slot.item for slot in sheet]
    for one, other in permutations(sheet, 2):
        assert len(set(one.item.steps) & set(other.item.steps)) < 2
        if other.item.form not in ("true_false", "ordering"):
            assert f" {other.item.answer.lower()} " not in f" {one.item.with_steps.lower()} ".replace(".", " ")


@pytest.mark.parametrize(
    ("answer", "title", "is_told"),
    [
        ("the Great Fire of London", "The Great Fire of London", True),
        ("the Great Fire", "The Great Fire of London", True),
        ("in London", "The Great Fire of London", False),
        ("the potatoes", "Cheesy Potato Bake", False),
        ("a fire in a bakery", "Fire", False),
    ],
)
def test_a_title_gives_away_the_answer_that_it_is(answer, title, is_told):
    assert is_the_title(answer, title) == is_told


def test_no_answer_on_a_sheet_is_its_title(offer):
    picker, candidates = offer
    answer = sheet_of(offer)[0].item.answer
    titled = Picker(replace(picker._document, metadata=(("title", answer),)), picker.shapes)
    assert answer not in [slot.item.answer for slot in sheet_of((titled, candidates))]


def test_levels_move_the_estimate(offer):
    def mean(level):
        sheet = sheet_of(offer, level=level, count=5)
        return sum(offer[0].difficulty.of(slot.open_form) for slot in sheet) / len(sheet)

    assert mean("easier") <= mean("any") <= mean("harder") and mean("easier") < mean("harder")


def test_a_mixed_data_set_has_each_ordering_once(offer):
    mixed = each_in("mixed", offer[1], offer[0].shapes)
    orderings = [frozenset(question.steps) for question in mixed if question.steps]
    assert len(mixed) == len(offer[1]) and len(set(orderings)) == len(orderings)


def test_versions_have_the_same_questions_in_other_places_with_other_keys(offer):
    questions = [slot.item for slot in sheet_of(offer, form="mixed")]
    first, second = versions(questions, 2).values()
    assert first == questions and versions(questions, 2)["B"] == second
    assert not any(a.made_from == b.made_from and a.question == b.question for a, b in zip(first, second, strict=True))
    for a in first:
        (b,) = (b for b in second if (b.question, b.steps_in_order) == (a.question, a.steps_in_order))
        assert set(a.choices) == set(b.choices) and (a.answer != b.answer) == bool(a.steps)
        assert a.form != "choice" or a.choices.index(a.answer) != b.choices.index(b.answer)


def asked(wording, answer, text=""):
    evidence = Evidence((0,), ((text.find(answer), text.find(answer) + len(answer)),))
    return Question("d", "semantic", "own", "r", wording, answer, (answer,), evidence=evidence)


def test_an_answer_far_from_the_questions_words_is_harder():
    text = f"Ada rang the bell. {'The wind blew on and on. ' * 8}It had been cast in Bremen."
    difficulty = Difficulty(passage(text))
    near, far = (
        asked("Who rang the bell?", "Ada", text),
        asked("Where was the bell that Ada rang made?", "Bremen", text),
    )
    assert difficulty.of(near) < 0.1 and difficulty.of(far) > 0.9


def test_a_gap_or_a_step_gives_away_what_it_states():
    who, what = asked("Who rang the bell?", "Ada"), asked("What turned?", "the tide")
    gap = items.formed(what, "gap", "When Ada rang, _____ turned.", ["the tide"])
    ordering = items.ordering(what, "Order them.", ["Ada rang.", "It rained.", "Night fell."])
    assert [clues(item, what).gives_away(clues(who, who)) for item in (what, gap, ordering)] == [False, True, True]
    deed, when = asked("What did she do?", "waited as night fell"), asked("When did Ada ring the bell?", "at noon")
    choice = items.choice(what, "What did Bo do?", "slept", [Distractor("rang Ada's bell at noon", "")])
    assert clues(ordering, what).gives_away(clues(deed, deed))
    assert clues(choice, what).gives_away(clues(when, when))


@pytest.mark.parametrize(
    ("typed", "form", "wording"),
    [
        (Typed("Who rang?", "Ada"), "open", "Who rang?"),
        (Typed("Who rang?", "Ada", wrong=("Bo", " ", "Cy")), "choice", "Who rang?"),
        (Typed("___ rang.", "Ada"), "gap", "_____ rang."),
        (Typed("Ada rang.", "false"), "true_false", "True or false: Ada rang."),
        (Typed("Order them.", "dawn > noon > dusk"), "ordering", "Order them."),
    ],
)
def test_what_a_teacher_fills_in_decides_the_form(typed, form, wording):
    item = made_from(typed, asked("", ""), "en")
    assert (item.form, item.question) == (form, wording) and made_from(Typed.of(item), item, "en") == item


@pytest.mark.parametrize(
    "typed",
    [Typed(" ", "Ada"), Typed("Who?", "Ada", wrong=("ada",)), Typed("___ and ___", "x"), Typed("?", "a > b > a")],
)
def test_what_cannot_be_marked_is_refused(typed):
    with pytest.raises(WorkbenchError):
        made_from(typed, asked("", ""), "en")
