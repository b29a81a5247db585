"""Reading prose."""

import io
import json

import docx
import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from tests.formats.examples import MARKDOWN, read
from tests.prose import ASKED, FIRST, PORTUGUESE, SECOND, TITLE
from workbench.formats.reading import read_numbered


def word_file():
    document, file = docx.Document(), io.BytesIO()
    document.add_heading(TITLE, 1)
    for text in (FIRST, SECOND):
        document.add_paragraph(text)
    document.save(file)
    return file.getvalue()


def pdf_file(*lines):
    writer, file, stream = PdfWriter(), io.BytesIO(), DecodedStreamObject()
    page = writer.add_blank_page(600, 800)
    names = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in names.items()})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject({NameObject("/F"): font})})
    stream.set_data(f"BT /F 12 Tf 14 TL 50 750 Td {' '.join(f'({line}) Tj T*' for line in lines)} ET".encode())
    page.replace_contents(stream)
    writer.write(file)
    return file.getvalue()


SAME_PASSAGE = {
    "text": f"{TITLE}\n\n{FIRST}\n\n{SECOND}\n",
    "wrapped text from Windows": f"\ufeff{TITLE}\n\n{FIRST}\n\n{SECOND}".replace("beside ", "beside\n").replace(
        "\n", "\r\n"
    ),
    "markdown": f"# {TITLE}\n\n{FIRST.replace('mill', '**mill**')}\n\n## Later\n\n{SECOND}\n",
    "word": word_file(),
    "pdf": pdf_file(
        TITLE,
        "In 1820, Martha Quill built a mill beside the river. The wheel was de-",
        "signed by Samuel Finch.",
        SECOND,
    ),
    "json lines": json.dumps({"title": TITLE, "text": f"{FIRST}\n\n{SECOND}"}),
}


@pytest.mark.parametrize("name", SAME_PASSAGE)
def test_every_format_gives_the_same_passage(name):
    (document,) = read(SAME_PASSAGE[name])
    assert (document.kind, document.language, document.title) == ("passage", "en", TITLE)
    assert [paragraph.sentences[0].text for paragraph in document.steps] == [FIRST, SECOND]


def test_peoples_questions_are_kept_from_json_lines_and_squad():
    asked = [{"id": q["answer"], "question": q["question"], "answers": [{"text": q["answer"]}]} for q in ASKED]
    squad = {"data": [{"title": TITLE, "paragraphs": [{"context": FIRST, "qas": asked}]}]}
    for content in (squad, {"id": "mill", "text": FIRST, "questions": ASKED}):
        (document,) = read(json.dumps(content))
        assert [(r.question, r.answer) for r in document.references] == [tuple(q.values()) for q in ASKED]


def test_a_squad_paragraph_with_no_context_is_reported():
    paragraph = {"qas": [{"question": "When?", "answers": [{"text": "1820", "answer_start": 3}]}]}
    (error,) = read(json.dumps({"data": [{"title": TITLE, "paragraphs": [paragraph]}]}))
    assert "The Mill: it has no text" in str(error)


def test_kind_and_language_are_detected_and_can_be_overridden():
    def first(content, **overrides):
        return next(read_numbered(content.encode(), "x.txt", **overrides))[1]

    assert (first(PORTUGUESE).kind, first(PORTUGUESE).language) == ("passage", "pt")
    assert first(PORTUGUESE, language="en").language == "en"
    assert (first(MARKDOWN).kind, first(MARKDOWN, kind="passage").kind) == ("recipe", "passage")
    assert (first(FIRST).kind, first(FIRST, kind="recipe").kind) == ("passage", "recipe")
    assert "in French" in str(first("Le moulin a fermé parce que la rivière était à sec depuis des années."))


@pytest.mark.parametrize(
    ("content", "message"),
    [(pdf_file(), "no text layer"), (word_file()[:900], "damaged"), (b"\xd0\xcf\x11\xe0 old", "save it as .docx")],
)
def test_an_unreadable_office_file_says_why(content, message):
    (error,) = read(content, "story.bin")
    assert str(error).startswith("story.bin") and message in str(error)
