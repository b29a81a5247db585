import csv
import io
import json
from collections import Counter

import pytest
from bs4 import BeautifulSoup

from tests.conftest import SAMPLES, as_r2vq
from tests.markup import recipe
from workbench.store import Filter


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_ask_touches_no_store(command, tmp_path):
    (tmp_path / "figs.csv").write_text(as_r2vq(recipe("Cut[Tool=knife] the [figs].")), encoding="utf-8")
    assert "What do you use to cut the figs?" in command("ask", "figs.csv").stdout
    assert [path.name for path in tmp_path.iterdir()] == ["figs.csv"]


def test_importing_twice_adds_nothing_and_exports_the_same_file(command):
    command("import", SAMPLES)
    again = command("import", SAMPLES)
    assert "Imported 0 recipes, 10 already in the store" in again.stdout + again.stderr
    assert command("export", "--format", "r2vq").stdout == SAMPLES.read_text(encoding="utf-8")


def test_a_malformed_or_conflicting_recipe_is_named_and_the_rest_import(command, store, tmp_path):
    store.library.add(recipe("Fry the [ham].", name="taken"), "first.csv")
    good, bad, taken = (as_r2vq(recipe("Boil the [rice].", name=name)) for name in ("good", "bad", "taken"))
    lines = (bad.replace("B-EVENT", "EVENT?") + taken + good).splitlines()
    (tmp_path / "mixed.csv").write_text("\n".join(lines), encoding="utf-8")
    errors = command("import", "mixed.csv", expect=1).stderr
    bad_line = next(number for number, line in enumerate(lines, 1) if "EVENT?" in line)
    assert f"mixed.csv:{bad_line}:" in errors
    assert "skipped recipe taken" in errors
    assert [(d.id, "ham" in d.text) for d in store.documents()] == [("taken", True), ("good", False)]


@pytest.mark.slow
def test_generate_obeys_its_options_and_reports_each_rule(command):
    command("import", "--samples")
    command("generate", "--family", "elision", "--family", "implicit", "--subset", "hidden", "--cap", 3)
    kept = records(command("export"))
    assert {(r["family"], r["subset"]) for r in kept} == {("elision", "hidden"), ("implicit", "hidden")}
    assert max(Counter(r["document"] for r in kept).values()) == 3
    reasons = {record["reason"] for record in records(command("export", "--status", "dropped"))}
    assert reasons and all(reasons)
    assert "over the cap" in command("stats", "--rules").stdout


def test_regenerating_after_a_rule_change_keeps_every_rating(command, full_store, tmp_path):
    questions = list(full_store.questions())[::7]
    for question in questions:
        full_store.ratings.set(question.id, "rater", "grammaticality", 5)
    (tmp_path / "own").mkdir()
    (tmp_path / "own/templates.toml").write_text('[elision]\nobject = "What must be {passive}?"')
    command("generate", "--min-quality", 0, QG_WORKBENCH_ASSETS="own")
    assert full_store.asked.count(Filter(text="What must be"))
    rows = list(csv.DictReader(io.StringIO(command("export", "--format", "ratings").stdout)))
    assert {(row["id"], row["question"], row["value"]) for row in rows} == {(q.id, q.question, "5") for q in questions}
    assert {row["status"] for row in rows} == {"kept", "retired"}


def test_csv_holds_what_jsonl_holds_and_no_formula(command, full_store, samples):
    full_store.library.rename(samples[0].id, "=1+1")
    rows, expected = (
        list(csv.DictReader(io.StringIO(command("export", "--format", "csv").stdout))),
        records(command("export")),
    )
    assert [(r["question"], json.loads(r["answers"])) for r in rows] == [
        (r["question"], r["answers"]) for r in expected
    ]
    assert (rows[0]["title"], expected[0]["title"]) == ("'=1+1", "=1+1")


def test_squad_offsets_are_true_and_unanswerables_are_impossible(command, full_store):
    articles = json.loads(command("export", "--format", "squad").stdout)["data"]
    asked = [(p["context"], qa) for article in articles for p in article["paragraphs"] for qa in p["qas"]]
    assert len(asked) == full_store.asked.count(Filter())
    assert {(qa["is_impossible"], not qa["answers"]) for _, qa in asked} == {(True, True), (False, False)}
    spans = [(context, answer) for context, qa in asked for answer in qa["answers"] if answer["answer_start"] >= 0]
    assert spans
    assert all(context.startswith(answer["text"], answer["answer_start"]) for context, answer in spans)


def test_stats_count_recipes_and_questions_by_split(command, full_store):
    command("split", "train=7", "test=3", "--seed", 1)
    splits = json.loads(command("stats", "--json").stdout)["splits"]
    assert {name: figures["recipes"] for name, figures in splits.items()} == {"train": 7, "test": 3}
    counts = [n for figures in splits.values() for family in figures["questions"].values() for n in family.values()]
    assert sum(counts) == full_store.asked.count(Filter())
    assert "--force" in command("split", expect=1).stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["import", "missing.csv"], 2, "missing.csv"),
        (["generate", "--family", "riddles"], 2, "riddles"),
        (["split", "train=-1"], 2, "positive number"),
        (["genrate"], 2, "Did you mean 'generate'"),
        (["stats", "--store", "x"], 2, "comes before the command"),
        (["export"], 1, "store.sqlite"),
    ],
)
def test_mistakes_get_a_message_and_leave_nothing_behind(command, tmp_path, arguments, status, message):
    assert message in command(*arguments, expect=status).stderr
    assert not list(tmp_path.iterdir())


def test_a_handout_of_a_recipe(command, full_store, samples):
    page = BeautifulSoup(command("export", "--format", "worksheet", "--document", samples[0].id).stdout, "html.parser")
    assert len(page.select(".questions li")) == len(page.select("section + section li b")) == 10
    assert page.h1.text == samples[0].title
