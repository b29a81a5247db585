"""Passages: asking about them, and comparing their questions with people's."""

import json

import pytest

from tests.prose import ASKED, FIRST, PORTUGUESE, SECOND


@pytest.mark.slow
@pytest.mark.long
def test_passages_go_through_the_store_and_are_compared_with_people(parsed, command, tmp_path):
    lines = [{"id": "mill", "text": FIRST, "questions": ASKED}, {"id": "sismo", "text": PORTUGUESE}]
    (tmp_path / "prose.jsonl").write_text("\n".join(map(json.dumps, lines)))
    command("import", "prose.jsonl")
    assert "no sentence has both" in command("compare", expect=1).stderr
    command("generate")
    records = [json.loads(line) for line in command("export").stdout.splitlines()]
    asked = {(r["document"], r["language"], r["question"], r["answer"]) for r in records}
    assert ("sismo", "pt", "Quando é que um terramoto destruiu a cidade?", "Em 1755") in asked
    assert ("mill", "en", "Who designed the wheel?", "Samuel Finch") in asked
    squad = json.loads(command("export", "--format", "squad").stdout)
    paragraphs = [paragraph for article in squad["data"] for paragraph in article["paragraphs"]]
    assert sum(len(paragraph["qas"]) for paragraph in paragraphs) == len(records)
    for paragraph in paragraphs:
        answers = [question["answers"][0] for question in paragraph["qas"]]
        assert all(paragraph["context"][a["answer_start"] :].startswith(a["text"]) for a in answers)
    overall = json.loads(command("compare", "--json", "--bert-model", "distilbert/distilbert-base-uncased").stdout)
    overall = overall["aspects"][-1]
    assert overall["questions"] == sum(r["document"] == "mill" and r["evidence"]["events"] == [0] for r in records)
    for metric in ("bleu_4", "rouge_l", "bertscore"):
        assert 0 <= overall[metric]["worst"] < overall[metric]["best"] <= 100 and overall[metric]["t"] > 0


@pytest.mark.slow
def test_ask_prints_the_best_first_and_reads_standard_input(parsed, command):
    assert command("ask", "-", stdin=SECOND).stdout.split("\n\n")[1].startswith("Why did the mill close?\n")
