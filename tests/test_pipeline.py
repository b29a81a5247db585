import pytest

from tests.conftest import plain, shared
from workbench import pipeline
from workbench.competence import Options


def test_a_recipe_with_no_ingredient_list_gets_questions(annotator):
    recipe = plain("Whisk the eggs in a bowl. Stir in the remaining ingredients. Bake for 35 minutes.")
    (asked,) = pipeline.ask([recipe], annotator, Options())
    kept = [question for question in asked.questions if question.status == "kept"]
    assert "for 35 minutes" in {question.answer for question in kept}
    assert [q.question for q in kept if q.question.startswith("What is in") and "ingredients" in q.question] == []


def test_what_cannot_be_read_or_asked_is_named_and_the_rest_arrives(tmp_path, annotator):
    (tmp_path / "a.json").write_text('{"steps": [\n1,,')
    (tmp_path / "b.jsonl").write_text('{"id": "soup", "ingredients": ["2 leeks"], "steps": ["Slice the leeks."]}')
    broken, asked = pipeline.ask(pipeline.read([tmp_path]), annotator, Options())
    assert "a.json:2: not valid JSON" in broken.message
    assert asked.document.id == "soup" and asked.questions


def test_instructions_that_were_read_as_prose_get_a_reason(parsed):
    skipped = pipeline.generate(parsed("Place it all in the container.\nPour into glasses."), Options())
    assert skipped.message.endswith("give --kind recipe")


@pytest.mark.slow
def test_every_risec_recipe_gets_questions_or_a_reason(annotator):
    files = sorted(shared("data/risec").glob("*.txt"))
    outcomes = list(pipeline.ask(pipeline.read(files), annotator, Options()))
    skipped = [outcome.message for outcome in outcomes if isinstance(outcome, pipeline.Skipped)]
    assert len(outcomes) == len(files)
    assert [message for message in skipped if "internal error" in message] == []
    assert all(outcome.questions for outcome in outcomes if isinstance(outcome, pipeline.Asked))
