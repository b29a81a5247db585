"""What a person decides holds, whatever is generated afterwards."""

import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.conftest import HOSTILE, SAMPLES
from workbench.corpus import WorkbenchError
from workbench.services.exporting import exported
from workbench.store import Filter


@pytest.fixture
def decided(full_store, samples):
    """With the ids of a rejected one, one brought back, a reworded one, its new wording, and an added one."""
    store, document = full_store, samples[0].id
    first, second, *_ = store.questions(Filter(documents=(document,)))
    dropped = next(store.questions(Filter(documents=(document,), statuses=("dropped",))))
    store.decisions.reject(first.id, "ana")
    store.decisions.accept(dropped.id, "ana")
    new = store.decisions.reword(second.id, "What is reworded?", "a new answer", "ana")
    added = store.decisions.add(document, f"Is this {HOSTILE} mine?", "it is mine", "ana")
    return first.id, dropped.id, second.id, new, added


def statuses(store, ids):
    return [store.asked.get(question).status for question in ids]


AS_DECIDED = ["dropped", "kept", "dropped", "kept", "kept"]


def test_decisions_outlive_generation_and_import(command, full_store, decided):
    for arguments in (["generate"], ["import", SAMPLES], ["generate", "--style", "paper", "--cap", 2], ["generate"]):
        command(*arguments)
        assert statuses(full_store, decided) == AS_DECIDED
    for listing in full_store.library.page(Filter()):
        assert listing.questions == full_store.asked.count(Filter(documents=(listing.id,)))


@pytest.mark.parametrize("name", ["jsonl", "csv", "squad", "worksheet", "gift", "moodle"])
def test_every_export_honours_them(full_store, decided, samples, name):
    text = "".join(exported(full_store, name, Filter(documents=(samples[0].id,), min_quality=0.99), {"count": 100}))
    assert "What is reworded?" in text and "it is mine" in text
    for gone in decided[0], decided[2]:
        assert full_store.asked.get(gone).question not in text


def test_undo_takes_back_ones_own_steps_in_turn(full_store, decided, sample_questions):
    assert full_store.decisions.undo("bo") is None
    while full_store.decisions.undo("ana"):
        pass
    proposed = [q for questions in sample_questions.values() for q in questions if q.status == "kept"]
    assert list(full_store.questions()) == proposed


def test_a_rating_stays_with_the_wording_that_was_rated(full_store):
    question = next(full_store.questions())
    full_store.ratings.set(question.id, "ana", "relevance", 2)
    new = full_store.decisions.reword(question.id, "Better?", question.answer, "ana")
    assert next(full_store.questions()).id == new and full_store.ratings.of(new, "ana") == {}
    assert full_store.ratings.of(question.id, "ana") == {"relevance": 2}


def test_a_decision_follows_its_wording_into_another_subset(full_store):
    question = next(full_store.questions())
    full_store.decisions.reject(question.id, "ana")
    moved = replace(question, subset="extra")
    full_store.asked.replace({question.document: [moved]})
    assert full_store.asked.get(moved.id).decision == "rejected"
    assert full_store.decisions.undo("ana") == moved


def test_an_accepted_question_that_is_no_longer_asked_stays_and_is_counted(full_store):
    question = next(full_store.questions())
    full_store.decisions.accept(question.id, "ana")
    full_store.asked.replace({question.document: []})
    assert statuses(full_store, [question.id]) == ["kept"]
    assert [wording for _, wording in full_store.decisions.outdated(Filter())] == [question.question]
    assert full_store.decisions.undo("ana").status == "retired"


def test_a_decision_survives_sigkill(full_store):
    question = next(full_store.questions())
    program = """import os, sys; from workbench.store.store import Tables
Tables(sys.argv[1]).decisions.reject(sys.argv[2], "ana"); os.kill(os.getpid(), 9)"""
    assert subprocess.run([sys.executable, "-c", program, full_store.path, question.id]).returncode == -signal.SIGKILL
    assert full_store.asked.get(question.id).decision == "rejected"


@pytest.mark.parametrize(("wording", "answer"), [(" ", "yes"), ("Why?", ""), ("Why?" * 600, "yes")])
def test_an_empty_or_endless_question_is_refused(full_store, samples, wording, answer):
    with pytest.raises(WorkbenchError, match="answer"):
        full_store.decisions.add(samples[0].id, wording, answer, "ana")
