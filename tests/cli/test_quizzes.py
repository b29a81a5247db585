"""Forms and handouts from the command line."""

import csv
import io
import json
import sys
from pathlib import Path

import docx
import pytest
from click.testing import CliRunner

from tests import quiz_readers
from tests.conftest import SAMPLES, as_r2vq
from tests.terminal import Terminal
from workbench import api
from workbench.asset_files import asset_path
from workbench.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, samples):
    monkeypatch.chdir(tmp_path)
    Path("cake.txt").write_text(as_r2vq(samples[0]), "utf-8")

    def invoke(*arguments, expect=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == expect, result.stderr
        return result

    return invoke


def test_a_word_chapter_becomes_a_mixed_quiz_in_one_command(run, parser):
    chapter = docx.Document()
    for paragraph in asset_path("lighthouse.md").read_text("utf-8").split("\n\n")[1:]:
        chapter.add_paragraph(paragraph.replace("\n", " "))
    chapter.save("chapter.docx")
    said = run("ask", "chapter.docx", "--form", "mixed", "--title", "Quiz 1", "--best", 8, "-o", "quiz.docx").stderr
    sheet, key = quiz_readers.docx(Path("quiz.docx").read_bytes()).split("Answer key: Quiz 1")
    assert "Mixed 8 questions" in said and all(sign in sheet for sign in ("Martha Quill", "A)", "☐", "____"))
    assert key.count("Paragraph") == 8
    assert "is the text" in run("ask", "chapter.docx", "-o", "chapter.docx", expect=1).stderr


def test_plain_text_letters_the_options_and_says_why_each_is_false(run):
    result = run("ask", "cake.txt", "--form", "choice", "--why")
    assert "    A) " in result.stdout and "    answer: " in result.stdout and "    why not " in result.stdout
    (line,) = (line for line in result.stderr.splitlines() if "form" in line)
    assert "can take the form choice; left open the other" in line


def test_every_data_format_has_the_same_mixed_questions(run, full_store, samples):
    def export(name):
        return run("export", "--form", "mixed", "--document", samples[0].id, "--format", name).stdout

    records = [json.loads(line) for line in export("jsonl").splitlines()]
    rows, (article,) = list(csv.DictReader(io.StringIO(export("csv")))), json.loads(export("squad"))["data"]
    assert len({record["form"] for record in records}) == 5
    for record, row, qa in zip(records, rows, article["paragraphs"][0]["qas"], strict=True):
        assert record["id"] == row["id"] == qa["id"] and record["question"] == qa["question"]
        assert record.get("choices", []) == json.loads(row["choices"]) == qa.get("choices", [])


@pytest.mark.parametrize(
    ("file", "start"),
    [
        ("a.DOCX", b"PK"),
        ("a.zip", b"PK"),
        ("a.xml", b"<?xml"),
        ("a.gift", b"$CAT"),
        ("a.html", b"<!DOC"),
        ("a.csv", b"id,"),
        ("a.json", b'{"id"'),
    ],
)
def test_a_files_ending_chooses_the_format(run, file, start):
    run("ask", "cake.txt", "-o", file)
    assert Path(file).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["export", "--format", "worksheet", "-o", "a.docx"], "holds the format docx"),
        (["ask", SAMPLES, "-o", "a.pdf"], "no format ends in .pdf"),
        (["ask", SAMPLES, "--versions", 2], "--versions is for a handout"),
        (["export", "--format", "r2vq", "--form", "gap"], "r2vq holds none of our questions"),
    ],
)
def test_a_wrong_call_names_its_remedy(run, arguments, message):
    assert message in run(*arguments, expect=2).stderr and not list(Path().glob("a.*"))


def test_no_file_is_written_without_a_question(run):
    assert "not written" in run("ask", "cake.txt", "--min-quality", 1, "-o", "a.docx", expect=1).stderr
    assert not Path("a.docx").exists()


def test_a_terminal_is_not_sent_a_word_file(tmp_path):
    with Terminal([sys.executable, "-m", "workbench", "export", "--format", "docx"], tmp_path) as terminal:
        terminal.see("add -o worksheet.docx")


def test_a_document_is_found_by_its_title_or_part_of_it(run, full_store, samples):
    for document, title in zip(samples, ("Pão doce", "Pão doce com passas", "Soup"), strict=False):
        full_store.library.rename(document.id, title)

    def found(name):
        return {json.loads(line)["document"] for line in run("export", "--document", name).stdout.splitlines()}

    assert (found("pao DOCE"), found("passas"), found(samples[1].id)) == (
        {samples[0].id},
        {samples[1].id},
        {samples[1].id},
    )
    said = run("export", "--document", "pão", expect=1).stderr
    assert "fits 2 documents" in said and f"Pão doce com passas ({samples[1].id})" in said
    assert "Soup" in run("export", "--document", "Suop", expect=1).stderr


def test_a_program_makes_forms_and_handouts(samples, tmp_path):
    questions = api.generate(samples[0])
    assert {question.form for question in api.in_form(samples[0], questions, "gap")} == {"gap"}
    api.write_handout(tmp_path / "quiz.zip", samples[0], questions, api.Setup(form="choice", count=3))
    assert [read.kind for read in quiz_readers.qti((tmp_path / "quiz.zip").read_bytes())] == [
        "passage",
        *["choice"] * 3,
    ]
    with pytest.raises(api.WorkbenchError, match="docx"):
        api.write_handout(tmp_path / "quiz.txt", samples[0], questions)
