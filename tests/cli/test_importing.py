"""What `import` says about files, and what it keeps of them."""

import json
import os

import pytest

from tests.formats.examples import LISTED, MARKDOWN, NUMBERED, TITLE
from tests.prose import PORTUGUESE, SECOND
from workbench.store import Filter
from workbench.study.similarity import with_references
from workbench.wh import generate


def test_a_dry_run_shows_the_text_and_stores_nothing(command, tmp_path):
    (tmp_path / "leek.md").write_text(MARKDOWN, "utf-8")
    (tmp_path / "paper.tex").write_text("\\documentclass{article}")
    result = command("import", "--dry-run", "leek.md", "paper.tex", "-", stdin=f"The Mill\n\n{SECOND}[1]", expect=1)
    assert result.stdout == f"# {TITLE} (recipe, en)\n\n{LISTED}\n{NUMBERED}\n# The Mill (passage, en)\n\n{SECOND}\n\n"
    assert result.stderr.splitlines() == [
        "leek.md: read as Markdown, 1 recipe",
        "paper.tex:1: LaTeX is not read; give the PDF, or plain text",
        "standard input: read as text, 1 passage; left out 1 footnote mark",
    ]
    assert not (tmp_path / "store.sqlite").exists()


def test_an_article_brings_no_librarys_warning(command):
    result = command("import", "--dry-run", "-", stdin=f"<html><main><p>{SECOND}</p></main>")
    assert result.stderr == "standard input: read as a web page, 1 passage\n"


def test_the_encoding_may_be_stated(command, store, tmp_path):
    (tmp_path / "old.txt").write_bytes(PORTUGUESE.encode("mac_roman"))
    assert "no encoding is called 'mac'" in command("import", "old.txt", "--encoding", "mac", expect=2).stderr
    assert "old.txt: read as text, 1 passage" in command("import", "old.txt", "--encoding", "mac_roman").stderr
    assert [document.text for document in store.documents()] == [PORTUGUESE]


@pytest.mark.parametrize("given", ["texts", os.fsdecode(b"texts/caf\xe9.txt")])
def test_a_file_name_need_not_be_utf_8(command, store, tmp_path, given):
    (tmp_path / "texts").mkdir()
    (tmp_path / os.fsdecode(b"texts/caf\xe9.txt")).write_text(SECOND)
    assert "caf\\xe9.txt: read as text" in command("import", given).stderr
    assert [document.text for document in store.documents()] == [SECOND]


TWICE = "Martha Quill was born in Faro.  In 1820, Martha Quill built a mill."


@pytest.fixture
def repeated_answer(command, tmp_path):
    answer = {"text": "Martha Quill", "answer_start": TWICE.rindex("Martha")}
    paragraph = {"context": TWICE, "qas": [{"question": "Who was it?", "answers": [answer]}]}
    (tmp_path / "squad.json").write_text(json.dumps({"data": [{"title": "Mill", "paragraphs": [paragraph]}]}))
    command("import", "squad.json")


def test_an_imported_answer_is_exported_at_its_own_place(repeated_answer, command):
    record = json.loads(command("export", "--status", "human").stdout)
    assert record["context"][record["answer_start"] :] == "Martha Quill built a mill."
    (article,) = json.loads(command("export", "--status", "human", "--format", "squad").stdout)["data"]
    assert article["paragraphs"][0]["qas"][0]["answers"][0]["answer_start"] == record["answer_start"]


@pytest.mark.slow
def test_an_imported_answer_is_compared_with_the_questions_of_its_own_sentence(repeated_answer, store, annotator):
    (document,) = annotator.annotate(list(store.documents()))
    compared = with_references(document, generate(document), list(store.questions(Filter(statuses=("human",)))))
    assert {item.question.evidence.events for item in compared} == {(1,)}
