"""The scales of an imported study, its intervals, and the export of what passed."""

import json
from dataclasses import replace

import pytest

from tests.studies import RATERS, add_prose, rate_all, start
from workbench.corpus import WorkbenchError
from workbench.corpus.study import Decision
from workbench.services.exporting import exported
from workbench.services.studies import reporting
from workbench.services.studies.importing import import_study
from workbench.store import Filter
from workbench.study.tables import tables


@pytest.fixture
def imported(store, tmp_path):
    """The report of a study with one score for each item."""

    def load(criterion, scores):
        items, ratings = tmp_path / "items.csv", tmp_path / "ratings.csv"
        items.write_text("item,system,question\n" + "".join(f"{n},t5,Why {n}?\n" for n in range(len(scores))))
        rows = (f"{n},jo,{criterion},{score}\n" for n, score in enumerate(scores))
        ratings.write_text("item,rater,criterion,score\n" + "".join(rows))
        import_study(store, "old", items, ratings)
        return reporting.figures(store, "old")

    return load


@pytest.mark.parametrize(
    ("criterion", "scores", "points", "passed"),
    [
        ("grammaticality", "555", "12345", 3),
        ("Well-formedness", "444", "12345", 3),
        ("relevance", "234", "12345", 1),
        ("relevance", "123", "123", 1),
        ("relevance", "567", "1234567", 3),
        ("tone", "455", "12345", 3),
        ("answerability", "011", "01", 2),
        ("correctness", "144", "1234", 2),
    ],
)
def test_a_scale_is_guessed_without_a_point_above_the_best(imported, criterion, scores, points, passed):
    report = imported(criterion, scores)
    assert ("".join(report["criteria"][criterion]["points"]), report["standings"].get("passed")) == (points, passed)


@pytest.mark.parametrize(("criterion", "scores"), [("tone", "555"), ("grammaticality", "111"), ("relevance", "777")])
def test_one_score_throughout_tells_no_scale(imported, store, criterion, scores):
    with pytest.raises(WorkbenchError, match=f"ratings.csv: every score for {criterion} is .*give --rubric"):
        imported(criterion, scores)
    assert store.studies.names() == []


@pytest.mark.parametrize(("scores", "interval"), [("55551", [1.98, 5]), ("11115", [1, 4.02])])
def test_an_interval_stays_on_the_scale(imported, scores, interval):
    figures = imported("tone", scores)["criteria"]["tone"]
    assert figures["overall"]["ci"] == figures["by"]["source"]["t5"]["ci"] == pytest.approx(interval, abs=0.01)


def ordinary(store):
    return {record["id"]: record for record in map(json.loads, exported(store, "jsonl", Filter()))}


def passed(store, name="s"):
    return [json.loads(line) for line in reporting.records_as(reporting.passed(store, name), ".jsonl")]


def test_what_passed_has_all_that_an_ordinary_export_has(full_store, annotator):
    add_prose(full_store, annotator)
    study, usual = start(full_store, size=24), ordinary(full_store)
    for rater in RATERS:
        rate_all(full_store, "s", rater)
    records = passed(full_store)
    assert len(records) == 24 and {record["generator"] for record in records} == {"wh", "competence"}
    for record, item in zip(records, study.items, strict=True):
        assert record.items() >= usual[record["id"]].items() and record["rated_context"] == item.text


def test_a_reworded_answer_and_a_question_that_has_left_claim_no_offset(store, annotator):
    add_prose(store, annotator)
    first, second = start(store, size=2, per_item=3).items
    usual = ordinary(store)
    store.studies.decide("s", first.id, Decision("reworded", "", "A teacher"), "ana")
    store.studies.decide("s", second.id, Decision("accepted"), "ana")
    document = second.provenance.document
    others = [
        q for q in store.questions(replace(Filter(), documents=(document,))) if q.id != second.provenance.original
    ]
    store.asked.replace({document: others})
    reworded, left = passed(store)
    assert list(reworded) == list(left) and reworded.keys() >= usual[reworded["id"]].keys()
    assert (reworded["answers"], reworded["answer_start"], reworded["decision"]) == (["A teacher"], -1, "reworded")
    assert (left["family"], left["context"], left["generator"]) == (second.provenance.family, second.text, "wh")


def test_what_passed_an_imported_study_has_the_same_fields(imported, full_store):
    imported("grammaticality", "52")
    (record,) = passed(full_store, "old")
    assert record.keys() >= next(iter(ordinary(full_store).values())).keys()
    assert (record["id"], record["question"], record["generator"]) == ("0", "Why 0?", "t5")


def family_tables(store, tmp_path, items, ratings):
    (tmp_path / "items.csv").write_text("item,system,family,subset,question\n" + ",Why?\n".join([*items, ""]))
    (tmp_path / "ratings.csv").write_text("item,rater,criterion,score\n" + "\n".join(ratings))
    import_study(store, "old", tmp_path / "items.csv", tmp_path / "ratings.csv")
    return {table.title: table.rows for table in tables(reporting.figures(store, "old")) if "by crit" in table.title}


def test_families_are_set_against_criteria_with_each_item_counted_once(store, tmp_path):
    items = ["1,,implicit,hidden", "2,,elision,hidden", "3,,elision,enhanced", "4,,lifespan,hidden", "5,human,,"]
    ratings = ["1,jo,relevance,5", "1,al,relevance,4", "2,jo,relevance,2", "3,jo,relevance,4", "5,jo,relevance,1"]
    assert family_tables(store, tmp_path, items, [*ratings, "1,jo,grammaticality,3"]) == {
        "Family by criterion": [
            ["family", "n", "Relevance", "Grammaticality"],
            ["elision", "2", "3.00", "n/a"],
            ["implicit", "1", "4.50", "3.00"],
            ["all", "3", "3.50", "3.00"],
        ],
        "Family by criterion, in each subset": [
            ["subset", "family", "n", "Relevance", "Grammaticality"],
            ["hidden", "elision", "1", "2.00", "n/a"],
            ["hidden", "implicit", "1", "4.50", "3.00"],
            ["hidden", "all", "2", "3.25", "3.00"],
            ["enhanced", "elision", "1", "4.00", "n/a"],
            ["enhanced", "all", "1", "4.00", "n/a"],
        ],
    }


def test_sources_stay_apart_and_options_in_no_order_give_a_share(store, tmp_path):
    items = ["1,a,semantic,", "2,a,semantic,", "3,b,semantic,"]
    scores = {"well_formedness": "543", "answerability": "121", "author": "111"}
    ratings = [f"{n},jo,{name},{score}" for name in scores for n, score in enumerate(scores[name], 1)]
    assert family_tables(store, tmp_path, items, ratings) == {
        "Aspect by criterion": [
            ["source", "aspect", "n", "Well-formedness", "Answerability"],
            ["a", "semantic", "2", "4.50", "50%"],
            ["a", "all", "2", "4.50", "50%"],
            ["b", "semantic", "1", "3.00", "100%"],
            ["b", "all", "1", "3.00", "100%"],
        ]
    }
