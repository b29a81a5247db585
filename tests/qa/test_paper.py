"""The paper's figures stand only beside a run that is comparable with them."""

from dataclasses import replace

import pytest

from tests.runs import add_finished, replies
from workbench.competence.options import Options
from workbench.corpus.run import Answered, Example
from workbench.qa.tables import tables
from workbench.services.runs import reporting
from workbench.services.runs.styles import style_of_run

HIDDEN = ("semantic_role", "elision", "implicit", "lifespan", "cardinality")
ENHANCED = (*HIDDEN[:4], "location_change", "habitat_state")
LIKE_THE_PAPERS = {"release": "", "epochs": 2, "subsets": ("hidden",), "facts": {"style": "paper", "train": 900}}


def reported(store, name="r", families=HIDDEN, **changes):
    settings = LIKE_THE_PAPERS | changes
    add_finished(store, name, replies(range(9), families=families, subset=settings["subsets"][0]), **settings)
    return reporting.figures(store, [name])[name]


def test_a_comparable_run_has_the_figures_and_a_note_of_what_differs(store):
    run = reported(store, max_eval=40)
    assert run["paper"]["all"] == {"exact": 64.79, "f1": 74.86}
    assert "t5-small for 2 epochs on 900" in run["paper_note"] and "a sample of 40" in run["paper_note"]
    overview, scores, *_ = tables({"r": run})
    assert overview.rows[-1] == ["paper, all", "64.8 / 74.9"] and run["paper_note"] in scores.note
    roles = reported(store, "roles", ENHANCED, subsets=("enhanced",), context="roles")
    assert roles["paper"]["all"]["exact"] == 44.59


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"families": ("implicit",)}, "this run lacks cardinality, elision, lifespan, semantic_role"),
        ({"families": (*HIDDEN, "event_order")}, "its hidden subset has no event_order"),
        ({"facts": {"style": "natural"}}, "generate --style paper"),
        ({"facts": {}}, "no longer known"),
        ({"subsets": ("hidden", "explicit")}, "several"),
        ({"epochs": 0}, "only tested"),
        ({"context": "none"}, "reads the recipe"),
        ({"context": "roles"}, "none for the hidden subset with hidden roles"),
        ({"release": "v1"}, "balanced"),
        ({"questions": "imported"}, ""),
        ({"form": "gap"}, ""),
    ],
)
def test_any_other_run_has_none_and_one_that_is_close_says_why(store, changes, reason):
    run = reported(store, **changes)
    assert run["paper"] == {} and reason in run["paper_note"] and bool(reason) == bool(run["paper_note"])


def test_a_trained_run_that_is_tested_again_must_keep_to_its_task(store):
    reported(store, "hidden")
    again = {"epochs": 0, "trained_by": "hidden"}
    assert reported(store, "again", **again)["paper"]
    assert "trained on" in reported(store, "seen", eval_split="train", **again)["paper_note"]
    assert "other questions" in reported(store, "other", ENHANCED, subsets=("enhanced",), **again)["paper_note"]
    store.runs.remove(store.runs.get("hidden").number)
    assert "has been removed" in reporting.figures(store, ["again"])["again"]["paper_note"]


def test_an_older_runs_style_is_known_while_its_questions_are_asked(full_store):
    question = next(full_store.questions())
    example = Example(question.id, question.document, question.question, question.answers)
    add_finished(full_store, "old", [Answered(example, "", None, "")], release="", facts={})
    assert style_of_run(full_store, full_store.runs.get("old")) == Options().style
    full_store.asked.replace({question.document: [replace(question, answer="another")]})
    assert style_of_run(full_store, full_store.runs.get("old")) == ""
