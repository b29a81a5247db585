"""Passages: reading them, comparing their questions with people's, and handing them out."""

import io
import json
import re

import docx
import pytest
from bs4 import BeautifulSoup
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from tests.conftest import passage
from tests.formats.test_plain_formats import MARKDOWN, read
from tests.screens.test_app import finish_jobs, see, shown
from workbench.corpus import Document
from workbench.formats.reading import read_numbered
from workbench.screens.app import Workbench
from workbench.store import Filter
from workbench.study.similarity import bleu, rouge
from workbench.wh import generate

TITLE = "The Mill"
FIRST = "In 1820, Martha Quill built a mill beside the river. The wheel was designed by Samuel Finch."
SECOND = "The mill closed because the river had dried up."
PORTUGUESE = "Em 1755, um terramoto destruiu a cidade. O rei não voltou ao palácio."
ASKED = [
    {"question": "When was the mill built?", "answer": "1820"},
    {"question": "Who built a mill?", "answer": "Martha"},
]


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


def test_a_gold_tree_is_used_as_it_is_with_its_contractions(parsed, annotator):
    rows = """1 A o DET _ Definite=Def 2 det|2 rainha rainha NOUN _ Number=Sing 3 nsubj
    |3 dormiu dormir VERB _ Mood=Ind;Tense=Past;VerbForm=Fin 0 root|4-5 no _ _ _ _ _ _|4 em em ADP _ _ 6 case
    |5 o o DET _ Definite=Def 6 det|6 castelo castelo NOUN _ _ 3 obl|7 . . PUNCT _ _ 3 punct"""
    lines = ["\t".join([*row.split(), "_", "_"]).replace(";", "|") for row in rows.split("|")]
    (document,) = [item for _, item in read_numbered("\n".join(lines).encode(), "x.conllu", language="pt")]
    assert isinstance(document, Document)

    asked = {(q.question, q.answer) for q in generate(annotator.annotate([document])[0])}
    assert ("Onde é que a rainha dormiu?", "no castelo") in asked


def test_the_metrics_keep_accents():
    same, other = ("Onde é que a avó mora?",) * 2, ("Onde é que a avó mora?", "Onde é que a avô mora?")
    for metric in (bleu, rouge):
        whole, less = metric([same, other])
        assert whole == pytest.approx(100) and less < 90


def test_passages_go_through_the_store_and_are_compared_with_people(parsed, command, tmp_path):
    lines = [{"id": "mill", "text": FIRST, "questions": ASKED}, {"id": "sismo", "text": PORTUGUESE}]
    (tmp_path / "prose.jsonl").write_text("\n".join(map(json.dumps, lines)))
    command("import", "prose.jsonl")
    assert "no sentence has both" in command("compare", expect=1).stderr
    command("generate")
    records = [json.loads(line) for line in command("export").stdout.splitlines()]
    asked = {(r["document"], r["language"], r["question"], r["answer"]) for r in records}
    assert ("sismo", "pt", "Quando é que um terramoto destruiu a cidade?", "Em 1755") in asked
    assert ("mill", "en", "By whom was the wheel designed?", "Samuel Finch") in asked
    squad = json.loads(command("export", "--format", "squad").stdout)
    for paragraph in (p for article in squad["data"] for p in article["paragraphs"]):
        answers = [question["answers"][0] for question in paragraph["qas"]]
        assert all(paragraph["context"][a["answer_start"] :].startswith(a["text"]) for a in answers)
    overall = json.loads(command("compare", "--json", "--bert-model", "distilbert/distilbert-base-uncased").stdout)
    overall = overall["aspects"][-1]
    assert overall["questions"] == sum(r["document"] == "mill" and r["evidence"]["events"] == [0] for r in records)
    for metric in ("bleu_4", "rouge_l", "bertscore"):
        assert 0 <= overall[metric]["worst"] < overall[metric]["best"] <= 100 and overall[metric]["t"] > 0


def test_ask_prints_the_best_first_and_reads_standard_input(parsed, command):
    assert command("ask", "-", stdin=SECOND).stdout.split("\n\n")[1].startswith("Why did the mill close?\n")


def test_a_handout_of_a_recipe(command, full_store, samples):
    page = BeautifulSoup(command("export", "--format", "worksheet", "--document", samples[0].id).stdout, "html.parser")
    assert len(page.select(".questions li")) == len(page.select("section + section li b")) == 10
    assert page.h1.text == samples[0].title


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_a_teacher_goes_from_a_passage_to_a_worksheet_and_a_quiz(parsed, store, tmp_path, monkeypatch, size):
    monkeypatch.chdir(tmp_path)
    store.library.add(passage(f"{FIRST}\n{SECOND} It had [b]no <water>."))
    async with Workbench(store, "teacher").run_test(size=size) as pilot:
        await pilot.press("g", "enter")
        await finish_jobs(pilot, 1)
        await pilot.press("enter")
        await see(pilot, "It had [b]no <water>.")
        await pilot.press("3", "enter")
        await see(pilot, "[tmp]-‹a0-v-a1›-loc")
        await see(pilot, "When did Martha Quill build a mill beside the river? → In 1820")
        await pilot.press("p", *"a0-v-[a2]", "enter")
        await see(pilot, "no label 'a2'")
        await pilot.press("backspace", "backspace", *"1]", "enter")
        await see(pilot, "[4 Tried]")
        await see(pilot, "What did Martha Quill build")
        await pilot.press("o", "space", "j", "enter", "ctrl+u", *"Is 1<2 {ok}?", "enter", "e", "enter")
        await finish_jobs(pilot, 2)
        picked = int(re.search(r"(\d+) picked", shown(pilot.app))[1])
        await pilot.press("e", "right", "enter")
        await finish_jobs(pilot, 3)
    page = BeautifulSoup((tmp_path / "worksheet.html").read_text("utf-8"), "html.parser")
    asked = [item.text for item in page.select(".questions li")]
    assert len(asked) == picked and "Is 1<2 {ok}?" in asked and "no <water>" in page.text
    quiz = (tmp_path / "quiz.gift").read_text("utf-8")
    assert r"Is 1&lt;2 \{ok\}? {" in quiz and len(re.findall(r"(?<!\\)\{", quiz)) == picked


async def test_references_are_written_blind_and_compared(parsed, store):
    store.library.add(passage(SECOND))
    async with Workbench(store, "teacher").run_test() as pilot:
        await pilot.press("g", "enter")
        await finish_jobs(pilot, 1)
        await pilot.press("W")
        await see(pilot, SECOND)
        assert not any(question.question in shown(pilot.app) for question in store.questions())
        await pilot.press(*"Oops", "enter", "ctrl+z", "ctrl+u", *"Why did the mill close?", "escape", "C", "n")
        await see(pilot, "1 reference.")
        assert re.search(r"discourse +1 +100.00 +100.00", shown(pilot.app))
    assert [q.question for q in store.questions(Filter(statuses=("human",)))] == ["Why did the mill close?"]
