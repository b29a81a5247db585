"""Checks against the R2VQ corpus, which is not part of the repository. They skip without it."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.conftest import as_r2vq, shared
from workbench.competence import Options, generate
from workbench.corpus import Document
from workbench.formats import read_file

PAPER_FAMILIES = {"cardinality", "elision", "implicit", "lifespan", "semantic_role", "location_change", "habitat_state"}


@pytest.mark.slow
@pytest.mark.parametrize("style", ["natural", "paper"])
def test_dev_yields_every_family_and_no_mechanical_defect(command, tmp_path, style):
    command("import", shared("data/r2vq/dev.csv"))
    command("generate", "--style", style)
    command("export", "-o", "dev.jsonl")
    records = [json.loads(line) for line in (tmp_path / "dev.jsonl").read_text(encoding="utf-8").splitlines()]
    assert {record["family"] for record in records} >= PAPER_FAMILIES
    linter = [sys.executable, shared("tools/lint_questions.py"), tmp_path / "dev.jsonl"]
    defects = json.loads(subprocess.check_output(linter, text=True).splitlines()[-1])
    assert defects["any"] == 0


def annotated(sentence):
    """Adds what train.csv leaves out: the bowl, the Time role and the links of the second verb in a sentence."""
    tokens = list(sentence.tokens)

    def change(position, **fields):
        tokens[position] = replace(tokens[position], **fields)

    if sentence.text.startswith("Peel and cut"):
        change(2, hidden=f"{tokens[2].hidden}|Drop=apples.1.1.4")
    elif sentence.text.startswith("Sift"):
        change(0, hidden=f"{tokens[0].hidden}|Habitat=bowl.2.1.1")
    elif sentence.text.startswith("Cut in"):
        change(0, hidden=f"{tokens[0].hidden}|Shadow=dry_ingredients.2.1.1")
    elif sentence.text.startswith("Combine egg"):
        change(0, hidden="")
        change(5, hidden="Drop=egg.4.1.2:milk.4.1.4|Result=batter.4.1.1")
        change(7, participant_of=5)
    elif sentence.text.startswith("Bake"):
        for position, tag in {0: "B-V", 4: "B-Time", 5: "I-Time", 6: "I-Time", 7: "I-Time", 8: "I-Time"}.items():
            change(position, roles=(tag,))
    return replace(sentence, tokens=tuple(tokens))


@pytest.fixture(scope="module")
def appelkoek(tmp_path_factory):
    recipes = shared("data/r2vq/train.csv").read_text(encoding="utf-8").split("# newdoc id = ")
    path = tmp_path_factory.mktemp("appelkoek") / "recipe.csv"
    path.write_text("# newdoc id = " + next(r for r in recipes if r.startswith("r-1108\n")), encoding="utf-8")
    (original,) = read_file(path)
    paragraphs = tuple(replace(p, sentences=tuple(map(annotated, p.sentences))) for p in original.paragraphs)
    path.write_text(as_r2vq(Document(original.id, paragraphs)), encoding="utf-8")
    (document,) = read_file(path)
    return [question for question in generate(document, Options(style="paper")) if question.status == "kept"]


@pytest.mark.parametrize(
    ("family", "question", "answer"),
    [
        ("implicit", "How do you cut the peeled apples into eighths?", "by using a knife"),
        ("elision", "What should be sprinkled over the apple wedges?", "the cinnamon sugar"),
        ("semantic_role", "For how long do you bake the appelkoek?", "for 25 to 30 minutes"),
        ("location_change", "Where is the batter when you press the apple wedges into it?", "still in the cake pan"),
        ("lifespan", "What is in the appelkoek?", "the batter, apple wedges and cinnamon sugar"),
        (
            "habitat_state",
            "What is already in the bowl when you add the egg and milk to it?",
            "the dry ingredients and butter or margarine",
        ),
    ],
)
def test_the_six_questions_of_table_1(appelkoek, family, question, answer):
    asked = {q.question: q.answers for q in appelkoek if q.family == family}
    assert answer in asked.get(question, ()), asked
