"""Forms in studies and runs."""

import json

import pytest

from tests.studies import RATERS, rate_all, start
from workbench.corpus import WorkbenchError
from workbench.qa.choosing import chosen


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize(
    ("reply", "choice"),
    [
        ("12 cups", "12 cups"),
        ("B", "1/2 cup"),
        ("(c)", "a pan"),
        ("Answer: D.", "the frying pan"),
        ("**A) 12 cups**", "12 cups"),
        ("A pan", "a pan"),
        ("It goes in the frying pan.", "the frying pan"),
        ("frying", "the frying pan"),
        ("2 cups", None),
        ("12 cups or 1/2 cup", None),
        ("E", None),
        ("", None),
    ],
)
def test_a_reply_names_a_choice_by_its_letter_or_its_words(reply, choice):
    assert chosen(["12 cups", "1/2 cup", "a pan", "the frying pan"], reply) == choice


def test_choices_are_scored_by_accuracy_beside_chance(full_store, command, tmp_path):
    choices = [row for row in rows(command("export", "--form", "choice").stdout) if row["form"] == "choice"]
    replies = [
        {"id": row["id"], "prediction": "ABCD"[row["choices"].index(row["answer"])] if n % 2 else "no idea"}
        for n, row in enumerate(choices)
    ]
    (tmp_path / "replies.jsonl").write_text("".join(json.dumps(reply) + "\n" for reply in replies))
    printed = command("qa", "eval", "--predictions", "replies.jsonl", "--form", "choice", "--name", "r").stdout
    figures = json.loads(command("qa", "report", "r", "--json").stdout)["r"]["all"]
    assert "accuracy" in printed and "chance" in printed
    assert (figures["questions"], figures["unread"]) == (len(choices), len(choices) - len(choices) // 2)
    assert figures["accuracy"] == pytest.approx(100 * (len(choices) // 2) / len(choices))
    assert figures["chance"] == pytest.approx(sum(100 / len(row["choices"]) for row in choices) / len(choices))


def test_a_study_of_choices_shows_them_and_passes_them_on(full_store, command):
    study = start(full_store, form="choice", size=6, per_item=3)
    assert list(study.rubric["criteria"]) == ["wording", "key", "challenge"] and len(study.items) == 6
    for rater in RATERS:
        rate_all(full_store, "s", rater, lambda item, criterion: 1 if criterion == "key" else 3)
    passed = {row["id"]: row for row in rows(command("study", "export", "s", "--passed").stdout)}
    for item in study.items:
        row = passed[item.provenance.original]
        assert row["form"] == "choice" and row["answer"] in row["choices"]
        assert item.question.startswith(f"{row['question']} (A) {row['choices'][0]} (B) ")
    with pytest.raises(WorkbenchError, match="only open questions can be paired"):
        start(full_store, "paired", form="gap", with_human=True)
