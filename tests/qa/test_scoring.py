"""What a model reads, how its answers are scored, and the figures that follow."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.corpus.run import Answered, Example, Verdict
from workbench.qa.batching import batches_by_length
from workbench.qa.contexts import model_input, with_hidden_roles
from workbench.qa.matching import as_answer
from workbench.qa.report import bootstrap, comparison, figures
from workbench.qa.scoring import most_frequent, score
from workbench.qa.tables import comparison_tables

WORDS = st.lists(st.sampled_from(["a", "The", "an", "pan", "pan,", "Oil", "1½", "é", "-", "and", "it's"]), max_size=5)


def example(*answers, **fields):
    return Example(**{"id": "q", "document": "d", "question": "What?", "answers": answers} | fields)


@given(WORDS.map(" ".join), WORDS.map(" ".join))
def test_scores_are_symmetric_and_an_exact_match_has_full_f1(gold, answer):
    scores = score(example(gold), answer)
    assert scores == score(example(answer), gold) and 0 <= scores.exact <= scores.f1 <= 1
    assert score(example(gold), f"THE {gold}!").exact == 1


@pytest.mark.parametrize(
    ("asked", "answer", "scores"),
    [
        (example("a knife", "a sharp blade"), "The sharp blade.", (1, 1, 1)),
        (example("in the large pan"), "pan", (0, 0.5, 0)),
        (example("oil oil salt"), "oil", (0, 0.5, 0)),
        (example("half-and-half"), "half and half", (0, 0, 0)),
        (example("the", "pan"), "", (0, 0, 0)),
        (example(), "", (1, 1, 1)),
        (example(), "pan", (0, 0, 0)),
        (example("salt, eggs and flour", unordered=True), "flour, salt and eggs", (0, 1, 1)),
        (example("chop and fry"), "fry and chop", (0, 1, 0)),
    ],
)
def test_an_answer_gets_its_best_score(asked, answer, scores):
    assert score(asked, answer) == scores


def test_the_most_frequent_answer_is_each_familys_own():
    answers = [("a", "A pan"), ("a", "the pan"), ("a", "oil"), ("b", "oil")]
    assert most_frequent(example(answer, family=family) for family, answer in answers) == {"a": "pan", "b": "oil"}


def test_fractions_survive_a_tokenizer_that_lacks_them():
    assert model_input("How much?", "Add 1½\ncups.") == "question: How much? context: Add 1 1/2 cups."
    assert as_answer("1 1/2 cups", "Add 1½ cups.") == "1½ cups"
    assert as_answer("Unanswerable.", "") == ""


def test_hidden_roles_are_written_in_and_the_text_kept(samples):
    written = [with_hidden_roles(document) for document in samples]
    for document, text in zip(samples, written, strict=True):
        assert "".join(re.sub(r"\[.*?\]", "", text).split()) == "".join(document.text.split())
    assert all(words in "".join(written) for words in ("[using knife] ", "[in the ", " [resulting in "))


@given(st.lists(st.integers(1, 512), max_size=300), st.integers(1, 9), st.integers())
def test_batches_hold_each_example_once(lengths, size, seed):
    batches = batches_by_length(lengths, size, seed, 0)
    assert sorted(n for batch in batches for n in batch) == list(range(len(lengths)))
    assert len(batches) == -(-len(lengths) // size)


def test_intervals_resample_documents_not_questions():
    scores = np.repeat([[0.0], [1.0]], 500, axis=0)
    ((low, high),) = bootstrap([str(n // 100) for n in range(1000)], scores)
    ((near_low, near_high),) = bootstrap([str(n) for n in range(1000)], scores)
    assert low < 30 < 45 < near_low < 50 < near_high < 55 < 70 < high
    assert bootstrap(["one"] * 1000, scores) is None


def test_figures_by_family_and_reach_with_floors():
    asked = [example("pan", id=str(n), family="implicit", subset="hidden", reach=n) for n in range(6)]
    answered = [Answered(case, "pan" if case.reach < 3 else "oven", "oven", "pan") for case in asked]
    report = figures(answered)
    implicit = report["families"]["implicit"]
    assert (implicit["exact"], implicit["most_frequent"]["exact"], implicit["without_context"]["exact"]) == (50, 100, 0)
    assert {reach: row["exact"] for reach, row in report["reach"].items() if not row["exact"]} == {
        "3": 0,
        "4 or more": 0,
    }
    better = comparison([(old, old._replace(answer="pan")) for old in answered])
    assert better["right"] == {"both": 3, "first": 0, "second": 3, "neither": 0} and better["gain"]["exact"] == 50
    assert better["verdicts"] is None


def test_a_comparison_also_goes_by_the_verdicts():
    wrong = [Answered(example("pan", id=str(n)), "skillet", None, "") for n in range(4)]
    judged = [answered._replace(by_model=Verdict(True, "judge")) for answered in wrong]
    judged[0] = judged[0]._replace(by_person=Verdict(False, "ana"))
    compared = comparison(list(zip(wrong, judged, strict=True)))
    assert compared["right"]["neither"] == 4 and compared["gain"]["exact"] == 0
    assert compared["verdicts"]["right"]["second"] == 3 and compared["verdicts"]["gain"] == 75
    assert "judge both" in comparison_tables("a", "b", compared)[1].note
