"""What is left out of a text, what is kept for handouts, and what gets no question."""

import json
import sys

import pytest
from bs4 import BeautifulSoup

from tests.formats.examples import MARKDOWN
from tests.formats.files import told
from tests.prose import FIRST, PORTUGUESE, SECOND
from workbench import api
from workbench.asset_files import SAMPLE_PASSAGES, asset_path
from workbench.services.exporting import exported
from workbench.store import Filter

GERMAN = "Die Mühle wurde im Jahr 1820 von einem reichen Bauern gebaut."


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("The mill closed in 1851² after the flood.³", "The mill closed in 1851 after the flood."),
        ("The mill[1][2] closed in May.[citation needed]", "The mill closed in May."),
        ("The yard had 40 m² and 10³ stones.", "The yard had 40 m² and 10³ stones."),
        (
            "The miller said [the wheel] was item [1] of the sale.",
            "The miller said [the wheel] was item [1] of the sale.",
        ),
    ],
)
def test_footnote_marks_are_left_out_and_powers_kept(written, read):
    (document,), account = told(written)
    assert document.text == read and ("footnote mark" in account) == (written != read)


@pytest.mark.parametrize(
    ("text", "sentence", "is_foreign"),
    [
        (FIRST, GERMAN, True),
        (FIRST, "Le moulin a fermé parce que la rivière était à sec.", True),
        (PORTUGUESE, SECOND, True),
        (PORTUGUESE, "El molino fue construido por un hombre muy rico.", True),
        (PORTUGUESE, "Il mulino fu costruito da un uomo molto ricco.", True),
        (FIRST, "Ludwig van Beethoven visited São João da Madeira.", False),
        (FIRST, "Chefs sauté gnocchi al dente.", False),
    ],
)
def test_a_sentence_in_another_language_is_named(text, sentence, is_foreign):
    _, account = told(f"{text} {text} {sentence}")
    assert ("is in another language" in account) == is_foreign


def test_the_samples_are_read_without_the_model_of_languages(monkeypatch):
    monkeypatch.setitem(sys.modules, "py3langid", None)
    assert [document.language for name in SAMPLE_PASSAGES for document in api.read(asset_path(name))] == ["en", "pt"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sentence", "word"), [(GERMAN, "Mühle"), ("The \ufffdshermen built the pier in 1824.", "pier")]
)
def test_a_foreign_or_garbled_sentence_gets_no_question(parser, tmp_path, sentence, word):
    (tmp_path / "a.txt").write_text(f"{FIRST} {sentence} {SECOND}", "utf-8")
    asked = [f"{q.question} {q.answer}" for q in api.ask(tmp_path / "a.txt", api.Options(min_quality=0))]
    assert any("Why did the mill close?" in text for text in asked) and not any(word in text for text in asked)


@pytest.mark.parametrize(
    ("steps", "is_warned_of"),
    [
        (["Add the buffer to the tube.", "Spin it for 5 minutes.", "Wash the pellet with water and salt."], True),
        (["Remove the wheel.", "Pull the tube out of the tyre.", "Press the patch on for a minute."], True),
        (["Boil the rice.", "Drain it."], False),
        (["Put the tea in a pot.", "Pour the water over it."], False),
    ],
)
def test_steps_that_are_not_about_food_get_a_warning(steps, is_warned_of):
    _, account = told(json.dumps({"title": "Monday", "steps": steps}))
    assert ("the models know only cooking" in account) == is_warned_of


def test_a_file_with_nothing_left_out_is_only_named():
    assert told(MARKDOWN, "leek.md")[1] == "leek.md: read as Markdown, 1 recipe"


WRITTEN = {
    "verse": (
        "The Wheel\n\nThe river turns the wheel,\nthe wheel turns the stone.\n\nThe miller sleeps,\nall alone.",
        ["The river turns the wheel,\nthe wheel turns the stone.", "The miller sleeps,\nall alone."],
    ),
    "dialogue": (
        "O corvo\n\nA raposa viu o corvo.\n\n— Que bela voz! — disse ela.\n\nO queijo caiu\n\n- Não é teu, disse ela.",
        ["A raposa viu o corvo.", "— Que bela voz! — disse ela.", "O queijo caiu", "- Não é teu, disse ela."],
    ),
    "a quotation in Markdown": (
        f"# The Mill\n\n{SECOND}\n\n> It was the end of the village.\n",
        [SECOND, "It was the end of the village."],
    ),
}


@pytest.mark.parametrize("name", WRITTEN)
def test_a_worksheet_has_the_text_as_it_was_written(store, name):
    text, paragraphs = WRITTEN[name]
    (document,), _ = told(text)
    store.library.add(document)
    store.asked.replace({document.id: [api.Question(document.id, "", "", "", "Who?", "Ana", ("Ana",))]})
    sheet = BeautifulSoup("".join(exported(store, "worksheet", Filter())), "html.parser")
    assert store.library.get(document.id).as_written == document.as_written
    assert list(document.as_written or document.text.splitlines()) == paragraphs
    assert "\n".join(paragraphs) in sheet.get_text("\n", strip=True)
