import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.conftest import SAMPLES, passage
from tests.extractive import DISTILBERT, features_of, mislabelled, rows_of_spans_json
from tests.kitchens import written
from workbench.cli import main
from workbench.corpus import Evidence, Question
from workbench.corpus.references import reference_questions
from workbench.formats import read_file, squad
from workbench.formats.answer_spans import SpanFinder
from workbench.formats.records import Entry


def unmarked(text, marks="[]{}"):
    return text.translate(str.maketrans("", "", marks))


def marked_spans(text, marks):
    positions = [len(unmarked(text[:n])) for n, character in enumerate(text) if character in marks]
    return list(zip(positions[::2], positions[1::2], strict=True))


# The evidence is in braces, and the first span in square brackets. An empty line ends the ingredients.
@pytest.mark.parametrize(
    ("text", "rule", "question", "answers"),
    [
        ("1 egg\n{[2 Cup] milk}\n2 cups rice\n\n{Add} it.", "elision.amount", "How much milk?", "2 cups"),
        ("{[60g] butter}\n\n{Melt} it.", "elision.amount", "How much butter?", "60 g"),
        ("{[3-4] bay leaves}\n\n{Add} them.", "cardinality.pieces", "How many?", "3 to 4"),
        ("{[2] eggs}\n\n{Beat} them.", "cardinality.pieces", "How many eggs?", "two|2"),
        ("{Beat two eggs in a bowl}.", "cardinality.things", "How many bowls?", "two|2"),
        ("{4 eggs}\n\nBeat them.", "cardinality.ingredients", "How many ingredients?", "four|4"),
        ("{1 1/2 cups milk}\n\nHeat it.", "elision.amount", "How much milk?", "1/2 cup|2 cups|1"),
        ("{Fry over medium-high heat}.", "implicit.heat", "Over what heat?", "high heat"),
        ("Oil a pan. Heat {a [Skillet]}. {Fry} it.", "implicit.habitat", "Where?", "in the pan|in the skillet"),
        ("{Heat} it {[in a pan]}. Fry it in the pan.", "implicit.habitat", "Where?", "in the pan|pan"),
        ("{Chop} the nuts.\nScore the loaf with a knife.", "implicit.tool", "With what?", "a knife|knife"),
        ("{Fry} {[until onions are soft]}.", "semantic_role.result", "How long?", "until the onions are soft"),
        ("{Mix} [{oil}, {salt}, & {rice}].", "elision.object", "What?", "the oil, salt and rice"),
        ("{Add} 1 tsp oil and [1 tsp] of {salt}.", "semantic_role.quantity", "How much salt?", "1 tsp"),
        ("{Add} 1 tsp oil and {salt}.", "semantic_role.quantity", "How much salt?", "1 tsp"),
        ("Rest it covered. {Simmer} [covered].", "semantic_role.lid", "Covered or uncovered?", "covered"),
        ("1 cup [Milk]\n\n{Melt} the butter.", "habitat_state.not_yet", "What is missing?", "the milk"),
        ("1 cup chicken stock\n\n{Serve}.", "elision.object", "What?", "the chicken"),
        ("1 tsp soy sauce\n\n{Serve}.", "elision.object", "What?", "the sauce"),
        ("{brown sugar}\n{2 big cups [sugar]}\n\nMix.", "cardinality.more", "The brown sugar or?", "the sugar"),
        ("{Add} {the second egg}.", "event_order.first", "Which comes first?", "the second"),
    ],
)
def test_the_span_is_where_the_evidence_points_and_no_coincidence(text, rule, question, answers):
    listed, _, steps = unmarked(text).rpartition("\n\n")
    document = written(listed.replace("\n", "; "), steps)
    assert document.text == unmarked(text)
    valid, evidence = tuple(answers.split("|")), Evidence(spans=tuple(marked_spans(text, "{}")))
    asked = Question("test", rule.partition(".")[0], "", rule, question, valid[0], valid, evidence=evidence)
    assert SpanFinder(document).spans(asked)[:1] == marked_spans(text, "[]")


@pytest.mark.parametrize(
    ("text", "language", "question", "answer"),
    [
        ("Ana was born in Faro.\nThe mill stood in [Faro] then.", "en", "Where was the mill?", "at Faro."),
        ("She had [three] sons.", "en", "How many sons had she?", "Three"),
        ("She had sons.\nIt rained for three days.", "en", "How many sons had she?", "three"),
        ("The mill had no wheel.", "en", "Did the mill turn?", "No"),
        ("A Ana visitou o [Porto].", "pt", "Onde esteve a Ana?", "no Porto"),
    ],
)
def test_a_question_with_no_evidence_goes_by_its_words(text, language, question, answer):
    asked = Question("test", "reference", "", "reference.1", question, answer, (answer,), status="human")
    assert SpanFinder(passage(unmarked(text), language)).spans(asked) == marked_spans(text, "[]")


@pytest.mark.slow
def test_a_verb_is_not_the_tool_of_its_name(annotator):
    (document,) = annotator.annotate([written("2 eggs", "Whisk the eggs in a bowl.")])
    asked = Question("test", "implicit", "", "", "How do you whisk them?", "", ("by using a whisk",), status="human")
    assert SpanFinder(document).spans(asked) == []


def qas_of(text):
    return [qa for article in json.loads(text)["data"] for qa in article["paragraphs"][0]["qas"]]


def test_spans_come_first_and_import_back(tmp_path):
    document = passage("Ana had a Mill. She sold the Mill in May.")
    evidence, answers = Evidence(spans=((29, 33),)), ("her property", "a mill")
    sold = Question(document.id, "elision", "", "", "What did she sell?", answers[0], answers, evidence=evidence)
    unanswerable = replace(sold, family="unanswerable", question="For how much?", answer="", answers=())
    entries = [Entry(document, "Mill", "", [sold, replace(sold, answers=answers[:1], answer="x"), unanswerable])]
    whole, *_ = qas_of("".join(squad.write(entries)))
    assert [tuple(answer.values()) for answer in whole["answers"]] == [("Mill", 29), *((a, -1) for a in answers)]
    (tmp_path / "spans.json").write_text("".join(squad.write(entries, spans_only=True)))
    (read,) = read_file(tmp_path / "spans.json")
    assert [(q.family, q.answers, q.evidence.spans) for q in reference_questions(read)] == [
        ("reference", ("Mill",), ((29, 33),)),
        ("unanswerable", (), ()),
    ]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


def test_the_commands_count_and_leave_out_what_has_no_span(run, full_store, samples, tmp_path):
    whole, only = run("export", "--format", "squad"), run("export", "--format", "squad", "--spans-only")
    answerable = [qa for qa in qas_of(whole.stdout) if not qa["is_impossible"]]
    lacking = [qa["id"] for qa in answerable if qa["answers"][0]["answer_start"] < 0]
    kept = qas_of(only.stdout)
    assert lacking and [qa["id"] for qa in kept] == [qa["id"] for qa in qas_of(whole.stdout) if qa["id"] not in lacking]
    assert all(answer["answer_start"] >= 0 for qa in kept for answer in qa["answers"])
    assert {(qa["is_impossible"], not qa["answers"]) for qa in kept} == {(True, True), (False, False)}
    assert all(f"{len(lacking)} of {len(answerable)} answerable" in result.stderr for result in (whole, only))
    assert f"Exported {len(kept)} questions" in only.stderr
    assert "choose the format squad" in run("export", "--spans-only").stderr
    (tmp_path / "one.csv").write_text("".join(re.split("(?=# newdoc)", SAMPLES.read_text("utf-8"))[:2]), "utf-8")
    asked = run("ask", "one.csv", "--format", "squad", "--spans-only", "-o", "one.json").stderr
    assert "Left out" in asked and f"Wrote {len(qas_of(Path('one.json').read_text('utf-8')))} questions" in asked


@pytest.fixture
def labelled(run, full_store):
    from transformers import AutoTokenizer

    run("export", "--format", "squad", "--spans-only", "-o", "spans.json")
    tokenizer = AutoTokenizer.from_pretrained(DISTILBERT)
    return features_of(rows_of_spans_json(), tokenizer, length=112, stride=32), tokenizer


@pytest.mark.slow
def test_the_usual_preprocessing_labels_the_tokens_of_each_answer(labelled):
    features, tokenizer = labelled
    assert len(features) > len({row["id"] for row, _ in features}) > 100
    assert mislabelled(features, tokenizer) == []


@pytest.mark.slow
@pytest.mark.long
def test_an_extractive_model_learns_from_the_spans(labelled):
    import torch
    from transformers import AutoModelForQuestionAnswering, default_data_collator

    torch.manual_seed(0)
    model = AutoModelForQuestionAnswering.from_pretrained(DISTILBERT).train()
    optimizer, losses = torch.optim.AdamW(model.parameters(), lr=1e-4), []
    examples = [inputs for _, inputs in labelled[0] if inputs["start_positions"]]
    for batch in torch.utils.data.DataLoader(examples[:96], 4, shuffle=True, collate_fn=default_data_collator):
        (loss := model(**batch).loss).backward()
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
    assert sum(losses[-6:]) < 0.9 * sum(losses[:6])


def test_a_file_whose_one_article_has_a_line_of_its_own_is_not_json_lines(tmp_path):
    article = {"title": "Mill", "paragraphs": [{"context": "The mill closed when the river dried up.", "qas": []}]}
    (tmp_path / "one.json").write_text(f'{{"version": "v2.0", "data": [\n{json.dumps(article)}\n]}}\n')
    assert [document.title for document in read_file(tmp_path / "one.json")] == ["Mill"]
