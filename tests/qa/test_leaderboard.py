"""Ranking the runs on a release, and its tables and plots."""

import json
import re
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from tests.conftest import HOSTILE
from tests.runs import RELEASED, add_finished, replies
from workbench.cli import main
from workbench.corpus import FAMILIES
from workbench.qa.leaderboard_tables import board_tables
from workbench.qa.report import figures
from workbench.qa.tables import tables
from workbench.services.runs import ranking, reporting

LONG = "distilbert-base-cased-distilled-squad-eval"


def board(store):
    (only,) = ranking.figures(store)["boards"]
    return only


def call(store, *arguments):
    return CliRunner().invoke(main, ["--store", str(store.path), "qa", "leaderboard", *map(str, arguments)])


def test_runs_are_ranked_by_exact_match_and_equals_share_a_rank(store):
    for name, right in (("poor", 10), ("good", 30), ("as good", 30), ("best", 40)):
        add_finished(store, name, replies(range(right)))
    ranked = board(store)["ranked"]
    assert [(run["rank"], run["name"]) for run in ranked] == [(1, "best"), (2, "good"), (2, "as good"), (4, "poor")]
    assert ranked[1]["all"]["ci"]["exact"][0] < ranked[1]["all"]["exact"] == 75
    assert ranked[3]["families"]["implicit"]["exact"] == 25 and list(ranked[3]["reach"])[-1] == "4 or more"


def test_a_pair_is_right_only_if_both_halves_are():
    pairs = figures(replies([0, 1, 2, 5, 30]))["pairs"]
    assert (pairs["pairs"], pairs["exact"], pairs["halves"]) == (10, 10, 20)
    assert figures(replies(range(40))[1:])["pairs"]["pairs"] == 9
    assert figures(replies(range(40))[20:])["pairs"] is None
    assert figures(replies([], choices=("pan", "pot")))["pairs"]["chance"]["exact"] == 25


def test_pairs_have_a_ranking_of_their_own(store):
    add_finished(store, "halves", replies(range(0, 40, 2)))
    add_finished(store, "wholes", replies(range(4)))
    assert [(run["name"], run["pairs"]["rank"]) for run in board(store)["ranked"]] == [("halves", 2), ("wholes", 1)]


def test_a_report_has_the_pairs(store):
    add_finished(store, "r", replies([0, 1, 2]))
    (pairs,) = [table for table in tables(reporting.figures(store)) if table.title == "r: 10 pairs"]
    assert pairs.rows[1][:2] == ["the model", "10.0"]


@pytest.mark.parametrize(
    ("settings", "answered", "reason"),
    [
        ({"families": ("implicit",)}, replies(range(40))[::2], "only implicit"),
        ({"max_eval": 20}, replies(range(40))[:20], "a sample of 20"),
        ({"predictions": "p.json"}, replies(range(40))[:39], "predictions are missing"),
        ({}, [*replies(range(40))[:39], replies([])[39]._replace(outcome="cut_off")], "1 call cut off"),
        ({"trained_by": "t", "train_split": "test"}, replies(range(40)), "tested on the split that it learnt from"),
    ],
)
def test_a_run_that_is_not_comparable_is_listed_but_not_ranked(store, settings, answered, reason):
    add_finished(store, "whole", replies(range(4)))
    add_finished(store, "part", answered, **settings)
    (part,) = board(store)["unranked"]
    assert [run["name"] for run in board(store)["ranked"]] == ["whole"]
    assert (part["reason"], part["all"]["exact"]) == (reason, 100)
    assert part["at_least"] == pytest.approx(100 * sum(result.is_scored for result in answered) / RELEASED)
    assert "part" not in "".join(ranking.rendered(ranking.figures(store), "svg"))


def test_floors_are_the_highest_of_their_kind_and_a_run_without_the_text_is_one(store):
    add_finished(store, "a", replies(range(30), blindly=range(4)))
    add_finished(store, "b", replies(range(20), blindly=range(8)))
    add_finished(store, "blind", replies(range(6)), context="none")
    floors = [(floor["name"], floor.get("run"), floor["all"]["exact"]) for floor in board(store)["floors"]]
    assert floors == [("no context", "b", 20), ("blind", "blind", 15), ("commonest answer", None, 25)]
    assert [run["name"] for run in board(store)["ranked"]] == ["a", "b"]


def test_each_split_and_form_has_its_own_board(store):
    add_finished(store, "on val", replies(range(9)), eval_split="val")
    add_finished(store, "choosing", replies(range(9), choices=("pan", "pot", "wok", "jar")), form="choice")
    add_finished(store, "open", replies(range(9)))
    add_finished(store, "on the store", replies(range(9)), release="")
    boards = ranking.figures(store)["boards"]
    assert [[run["name"] for run in each["ranked"]] for each in boards] == [["open"], ["choosing"], ["on val"]]
    assert [(floor["name"], floor["all"]["exact"]) for floor in boards[1]["floors"]] == [("chance", 25)]


def test_many_runs_and_families_fit_80_columns_and_text_stays_text(store):
    for number, name in enumerate((LONG, f"{LONG}-2", HOSTILE, *"abcdefghi")):
        add_finished(store, name, replies(range(40 - number), blindly=range(3), families=FAMILIES))
    add_finished(store, f"{LONG}-3", replies(range(5))[:9], max_eval=9)
    ranked = ranking.figures(store)
    text = "".join(ranking.rendered(ranked, "text"))
    assert max(map(len, text.splitlines())) <= 80 and not re.search("[\x1b\u202e]", text)
    assert "by family (1 of " in text and "The first 9 of 12 runs" in text
    picture = ElementTree.fromstring("".join(ranking.rendered(ranked, "svg")))
    dashes = [shape.get("stroke-dasharray") for shape in picture.iter() if shape.get("stroke-dasharray")]
    assert len(set(dashes)) == len(dashes) == 10 and LONG in picture.itertext()


def test_the_command_finds_the_release_and_writes_each_format(store, tmp_path):
    assert "no run on a release has finished" in call(store).output
    add_finished(store, "part", replies(range(9))[:9], max_eval=9)
    assert "not ranked" in call(store).stdout and "No run has answered" in call(store, "--format", "svg").stdout
    add_finished(store, "whole", replies(range(9)))
    for name, mark in (("b.tex", r"\toprule"), ("b.md", "| 1 | whole |"), ("b.csv", "1,whole,"), ("b.svg", "<svg")):
        assert call(store, "-o", tmp_path / name).exit_code == 0 and mark in (tmp_path / name).read_text("utf-8")
    add_finished(store, "other", replies(range(9)), release="v2")
    assert "name one of: v1, v2" in call(store).output and "no release is called 'v3'" in call(store, "v3").output
    assert json.loads(call(store, "v2", "--json").stdout)["boards"][0]["ranked"][0]["name"] == "other"


@pytest.mark.parametrize(
    ("families", "words"),
    [([], ""), (["elision"], "questions in 1 of the 2 families, the"), (["elision", "implicit"], "questions, the")],
)
def test_a_floor_that_is_taken_from_the_tested_questions_says_so(store, families, words):
    add_finished(store, "a", replies(range(9)), {"released": RELEASED, "most_frequent_of_tests": families})
    laid_out = [*board_tables("v1", board(store)), *tables(reporting.figures(store))]
    with_the_floor = [table for table in laid_out if any("commonest" in cell for row in table.rows for cell in row)]
    assert len(with_the_floor) == 6
    assert all(("tested ones" in table.note) == bool(families) and words in table.note for table in with_the_floor)
    assert ("from the tested questions)" in "".join(ranking.rendered(ranking.figures(store), "svg"))) == bool(families)


def test_an_older_run_with_no_training_split_took_its_floor_from_the_tested_questions(store):
    add_finished(store, "a", replies(range(9)), {"most_frequent": {"elision": "pan"}}, release="")
    assert reporting.guessed_from_tests(store, store.runs.get("a")) == ["elision"]
