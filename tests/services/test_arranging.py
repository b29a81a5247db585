"""A teacher's work on a handout: what it prints, that it lasts, and that it can be undone."""

import shutil
from dataclasses import replace

import pytest

from tests.conftest import HOSTILE, STORES
from tests.corrections import opened, with_role
from tests.quiz_readers import moodle
from workbench import pipeline
from workbench.competence import Options
from workbench.corpus import Reference, WorkbenchError
from workbench.corpus.handout import Setup
from workbench.quiz.typed import Typed
from workbench.services.arranging import Arranging
from workbench.services.exporting import Outcome, exported
from workbench.store import Filter
from workbench.store.store import Tables


@pytest.fixture(scope="module")
def cake(samples):
    document = replace(samples[0], references=(Reference("5-1", "Who taught you this?", "my aunt"),))
    return document, pipeline.generate(document, Options()).questions


@pytest.fixture
def work(store, cake):
    store.library.add(cake[0])
    store.asked.replace({cake[0].id: cake[1]})
    return Arranging(store, cake[0].id, "ana")


def shown(work):
    return [(slot.item.form, slot.item.with_steps, slot.item.answer, slot.item.choices) for slot in work.handout.slots]


def picked(work):
    return [slot.pick.question for slot in work.handout.slots]


def export(store, outcome=None, chosen=None, **wishes):
    return moodle("".join(exported(store, "moodle", chosen or Filter(), wishes, outcome)).encode())[1:]


def with_a_choice(work):
    slot = next(
        slot
        for slot in work.handout.slots
        if (choice := work.handout.picker.slot(slot.candidate, slot.pick, "choice"))
        and choice.item.question == slot.item.question
    )
    work.next_form(slot.pick.question)
    return work.rows[slot.pick.question]


def changes(work):
    """Makes one of each, and yields after it."""
    yield work.toggle(picked(work)[0])
    yield work.move(picked(work)[-1], -1)
    choice = with_a_choice(work)
    yield
    yield work.reword(choice.pick.question, Typed("Which is it?", choice.item.answer, wrong=("a spade", "a hoe")))
    yield work.toggle(next(name for name, slot in work.rows.items() if slot.item.status == "human"))
    yield work.reword(picked(work)[-1], Typed("Who showed you?", "my aunt"))
    yield work.add(Typed("The plums are ___.", "ripe", ("soft",)))
    yield work.reject(next(slot.pick.question for slot in work.handout.slots if slot.pick.is_suggested))
    yield work.set_up(Setup(title="Quiz 1", form="mixed", versions=2, count=11))


def test_every_change_is_undone_in_turn_even_on_a_later_day(work, store):
    states = [shown(work), *(shown(work) for _ in changes(work))]
    later = Arranging(store, work.handout.document.id, "ana")
    assert Arranging(store, work.handout.document.id, "bo").undo() == ""
    for state in states[-2::-1]:
        assert shown(later) != state and later.undo() and shown(later) == state
    assert later.undo() == "" and later.handout.setup == Setup()
    assert not [question for question in store.questions() if question.decision]


def test_the_export_is_the_screens_sheet_and_outlives_its_questions(work, store):
    list(changes(work))
    before, quiz = shown(work), export(store)
    assert [read.wording for read in quiz[:11]] == [slot.item.question for slot in work.handout.slots]
    assert quiz[10][:2] == ("short", "The plums are _____.") and quiz[9].wording == "Who showed you?"
    assert {"a spade", "a hoe"} in [set(read.wrong) for read in quiz]
    assert [question.question for question in store.questions(Filter(statuses=("human",)))] == ["Who taught you this?"]
    for questions in (pipeline.generate(work.handout.document, Options(style="paper")).questions, []):
        store.asked.replace({work.handout.document.id: questions}, store.asked.begin_generation({"style": "paper"}))
        work.read()
        assert [item[:2] for item in shown(work)] == [item[:2] for item in before]


def test_a_rewording_lies_over_the_forms_and_a_new_answer_takes_away_those_that_rest_on_the_old(work):
    slot = next(slot for slot in work.handout.slots if {"choice", "gap", "true_false"} <= set(work.forms_of(slot)))
    name = work.reword(slot.pick.question, Typed("Well?", slot.item.answer, slot.item.answers[1:]))
    assert work.forms_of(work.rows[name]) == work.forms_of(slot)
    name = work.reword(name, Typed("Well?", "a unicorn", slot.item.answers[1:]))
    assert not {"gap", "true_false"} & set(work.forms_of(work.rows[name]))
    assert work.rows[name].item.answers == ("a unicorn",)
    work.next_form(name)
    choice = work.rows[name].item
    assert choice.question == "Well?" and "a unicorn" in choice.choices and slot.item.answer not in choice.choices


def test_a_new_setup_keeps_what_a_teacher_touched_and_leaves_out_what_they_took_out(work):
    gone, moved = picked(work)[0], picked(work)[-1]
    work.toggle(gone)
    work.move(moved, -1)
    work.set_up(Setup(level="harder", count=3))
    assert moved in picked(work) and len(picked(work)) == 3
    work.set_up(Setup(count=50))
    assert gone not in picked(work)


def test_filters_and_forms_apply_to_picks_and_say_so(work, store):
    work.move(picked(work)[1], -1)
    line = sorted(slot.item.quality for slot in work.handout.slots)[3]
    assert len(export(store, outcome := Outcome(), Filter(min_quality=line))) == 7
    assert outcome.warnings == [f"{work.title}: the filters left out 3 picked questions"]
    assert {read.kind for read in export(store, form="true_false")[1:]} <= {"true_false", "short", "choice", "essay"}
    assert "true_false" in {read.kind for read in export(store, form="true_false")}


@pytest.mark.parametrize("is_picked", [False, True])
def test_an_accepted_question_takes_the_answer_that_a_correction_gives_it(store, is_picked):
    correcting = opened(store)
    question = next(question for question in store.questions() if question.answer == "a knife")
    store.decisions.accept(question.id, "ana")
    if is_picked:
        Arranging(store, question.document, "ana").accept(question.id)
    correcting.edit(with_role(correcting.document, 0, "Tool", "knife", "cleaver"), "cleaver")
    quiz = export(store, outcome := Outcome())
    assert [read.right[0] for read in quiz if read.wording == question.question] == ["a cleaver"]
    assert (
        f"{correcting.document.title}: “{question.question}” now has the answer “a cleaver”, not “a knife”"
        in outcome.warnings
    )


def test_one_that_a_correction_took_away_is_left_off_by_name(work, store):
    question = work.handout.slots[0].item
    store.decisions.accept(question.id, "ana")
    others = [q for q in store.questions() if q.question != question.question]
    store.asked.replace({question.document: others}, reasons={question.id: "a correction took it away"})
    quiz = export(store, outcome := Outcome())
    assert question.question not in [read.wording for read in quiz]
    assert [line for line in outcome.warnings if question.question in line and work.title in line]


def test_a_question_with_one_form_says_how_to_give_it_another(work):
    with pytest.raises(WorkbenchError, match="no other form"):
        work.next_form(work.add(Typed("Did you like it?", "yes")))


def test_the_picks_of_an_older_store_are_still_there(tmp_path):
    with Tables(shutil.copy(STORES / "format-7.sqlite", tmp_path)) as store:
        work = Arranging(store, "gold", "ana")
        assert shown(work) == [("open", HOSTILE, HOSTILE, ())]
        work.set_up(replace(work.handout.setup, form="mixed"))
        assert len(shown(work)) == 1
