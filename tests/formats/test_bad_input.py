"""Input past a limit, and damaged input."""

import io
import json
import re
import zipfile
from random import Random

import pytest

from tests.conftest import HOSTILE, as_r2vq
from tests.formats.examples import CONLLU, MARKDOWN, SAME_RECIPE, read
from tests.formats.files import column, paragraph, pdf, told, word, workbook
from tests.markup import recipe
from workbench import api
from workbench.asset_files import asset_path
from workbench.config import load_config
from workbench.corpus import InputError
from workbench.formats.predictions import read_predictions
from workbench.formats.question_lists import read_questions
from workbench.formats.rows import read_rows
from workbench.store.serialising import dump_document, load_document
from workbench.study.rubric import read_rubric
from workbench.wh.patterns import load_patterns

MANY = 30_000
ROUNDS = 400
_SCRAPS = [
    *"\n\t\"'[]{}(),;:=#@~|<>-_.\\ 0",
    "\0",
    "\x1b",
    "\\ud800",
    "\u2028",
    "-1",
    "9" * 30,
    "null",
    "1e999",
    "²",
    HOSTILE,
]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param("<html>" + "<div>" * MANY, "nested more than 500 deep", id="deep html"),
        pytest.param("<html>" + "<br>" * 10 * MANY, "more than 200,000 tags", id="wide html"),
        pytest.param('{"a":' * MANY, "nested more than 50 deep", id="deep json"),
        pytest.param(f"{MARKDOWN}{'*' * 3000}a{'*' * 3000}", "nested hundreds deep", id="deep markdown"),
        pytest.param("a\n" * 10 * MANY, "100,000 lines at most", id="many lines"),
        pytest.param("word " * MANY, "longer than 100,000 characters", id="long line"),
        pytest.param(("word " * 100 + "\n") * 5000, "2,000,000 characters at most", id="long text"),
        pytest.param(MARKDOWN + "Stir it. " * 3000, "more than 4,000 words", id="long recipe"),
        pytest.param("Add @salt{1} " + "[-" * MANY, "more than 1,000 words", id="open comments"),
        pytest.param("<!-- a -->\n" * 150, "x.txt", id="only comments"),
    ],
)
def test_input_past_a_limit_is_refused(content, cause):
    (error,) = read(content, "x.txt")
    assert isinstance(error, InputError) and cause in str(error)


@pytest.mark.parametrize(
    ("limit", "content", "cause"),
    [
        ("containers._MAX_UNPACKED", word(), "once unpacked"),
        ("word.MAX_TEXT_LENGTH", word(paragraph("The mill closed. " * 10)), "more than 100 characters"),
        ("pdf.MAX_TEXT_LENGTH", pdf(column(*["The mill closed."] * 10)), "more than 100 characters"),
        ("html.MAX_TEXT_LENGTH", "<html>" + "<p>The mill closed." * 10, "more than 100 characters"),
        ("workbook._MAX_CELLS", workbook(["text"] * 50, ["a"], ["b"]), "more than 100 cells"),
    ],
    ids=["archive", "word", "pdf", "html", "workbook"],
)
def test_a_container_past_a_limit_is_refused(monkeypatch, limit, content, cause):
    monkeypatch.setattr(f"workbench.formats.{limit}", 100)
    (error,) = read(content)
    assert cause in error.cause


def test_an_office_file_of_too_many_tags_is_refused_unparsed():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", "<w:p>" * 600_000)
    (error,) = read(file.getvalue())
    assert "more than 500,000 XML tags" in error.cause


def test_a_huge_page_of_a_pdf_is_named_and_the_rest_read():
    (document,), account = told(pdf(column("The mill closed in May."), [" " * 5_000_000]))
    assert document.text == "The mill closed in May." and "left out page 2, which is over 5 MB" in account


def damaged(texts, seed):
    chance = Random(seed)
    for _ in range(ROUNDS):
        pieces = re.findall(r"\w+|\W", chance.choice(texts))
        for _ in range(chance.randint(1, 4)):
            at, other = chance.randrange(len(pieces) + 1), chance.randrange(len(pieces) + 1)
            new = chance.choice([[], [chance.choice(_SCRAPS)], pieces[other : other + chance.choice([1, 1, 9])]])
            pieces[at : at + chance.choice([0, 1, 1, 5])] = new
        yield "".join(pieces)


DOCUMENTS = {
    "recipes": [*SAME_RECIPE.values(), "---\ntitle: Eggs\n---\nFry @eggs{2} in a #pan{} for ~{2%min}. -- hot"],
    "conllu": [CONLLU],
    "r2vq": [as_r2vq(recipe("Cut[Tool=knife] the [figs] {Time for a minute}. Bake[Drop=figs] in a [dish|H]."))],
    "prose": [
        json.dumps({"text": "The mill closed in May.", "questions": [{"question": "When?", "answer": "May"}]}),
        json.dumps({"title": "T", "paragraphs": [{"context": "It was a cold day.", "qas": [{"question": "How?"}]}]}),
    ],
}


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_a_damaged_file_gives_errors_or_documents_that_can_be_stored(kind):
    stored, questions = 0, []
    for text in damaged(DOCUMENTS[kind], kind):
        items = read(text)
        assert items, text
        for document in (item for item in items if not isinstance(item, InputError)):
            assert load_document(dump_document(document).encode().decode()) == document, text
            stored += 1
            if kind == "r2vq" and document.is_annotated:
                questions += api.generate(document)
    assert stored
    assert all(question.question.endswith("?") for question in questions)
    if kind == "r2vq":
        assert ("What do you use to cut the figs?", "a knife") in {(q.question, q.answer) for q in questions}


OTHERS = {
    "rubric": (lambda path: read_rubric(str(path)), [asset_path("rubrics/competence.toml").read_text("utf-8")]),
    "patterns": (
        lambda path: load_patterns([path]),
        ['[semantic.a]\npattern = "cau-a0?-.*?-v"\nanswer = "cau"\nweight = 1'],
    ),
    "config": (lambda path: load_config(), ['rater = "ana"\n[keys]\nquit = "x"\ngo.jobs = "y"']),
    "rows": (lambda path: list(read_rows(path, ("item", "score"))), ['item,rater,score\n1,ana,4\n2,"bo",3\n']),
    "predictions": (
        read_predictions,
        ['{"a": "x", "b": "y"}', '{"id": "a", "prediction": "x"}\n' * 2, "id,prediction\na,x"],
    ),
    "questions": (
        lambda path: list(read_questions(path)),
        ['{"document": "a", "question": "Why?", "answer": "x"}\n' * 2],
    ),
}


@pytest.mark.parametrize("kind", OTHERS)
def test_any_other_damaged_file_is_read_or_named(tmp_path, monkeypatch, kind):
    (reader, texts), path, refused = OTHERS[kind], tmp_path / "damaged", 0
    monkeypatch.setenv("QG_WORKBENCH_CONFIG", str(path))
    for text in damaged(texts, kind):
        path.write_text(text, "utf-8")
        try:
            content = reader(path)
            json.dumps(content, ensure_ascii=False, default=str, skipkeys=True).encode()
        except InputError as error:
            refused += 1
            assert error.source == str(path), text
    assert 0 < refused < ROUNDS
