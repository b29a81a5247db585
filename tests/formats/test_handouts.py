"""What the writers of handouts write, as other people's parsers read it."""

import io
import re
import zipfile
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.conftest import HOSTILE, passage, plain
from tests.quiz_readers import ONLINE, PRINTED, Read
from workbench.corpus import Evidence, Question
from workbench.formats.handouts.numbering import NumberedText
from workbench.formats.handouts.sheet import Sheet, one_line
from workbench.formats.writing import HANDOUTS, as_bytes
from workbench.quiz import items
from workbench.quiz.offers import Distractor

TEXT = "Ada rang the bell at noon.\nThe tide turned. Three boats came home."
STEPS = ("Ada rang the bell.", "The tide turned.", "The boats came home.")


def asked(wording, answer, *others):
    start = TEXT.find(answer)
    evidence = Evidence((0,), ((start, start + len(answer)),)) if start >= 0 else Evidence()
    return Question("d", "semantic", "own", "r", wording, answer, (answer, *others), evidence=evidence)


def statement(wording, answer, why=""):
    item = items.formed(asked("?", "noon"), "true_false", wording, [answer])
    return replace(item, choices=("True", "False"), why_false=(why, "") if answer == "False" else ("", why))


QUESTIONS = (
    asked("How many boats came home?", "Three", "3"),
    items.choice(
        asked("?", "Ada"), "Who rang?", "Ada", [Distractor("50% of them", "not so"), Distractor("[html]", "")]
    ),
    statement("True or false: Ada rang at noon.", "True"),
    statement("True or false: Ada rang at dawn.", "False", "It was noon."),
    items.formed(asked("?", "tide"), "gap", "The _____ turned.", ["tide"]),
    items.ordering(asked("?", "Ada"), "Put these in order.", STEPS),
    replace(asked("Why did Ada ring?", "to call the boats home"), answers=()),
)
SHEET = Sheet(passage(TEXT), "The bell", QUESTIONS)


def written(name, *sheets):
    return b"".join(map(as_bytes, HANDOUTS[name](sheets)))


@pytest.mark.parametrize("name", ONLINE)
def test_every_form_comes_back_with_its_key(name):
    text, short, choice, true, false, gap, ordering, essay = ONLINE[name](written(name, SHEET))
    assert text.kind == "passage" and all(line in text.wording for line in TEXT.splitlines())
    assert short == Read("short", "How many boats came home?", ("Three", "3"))
    assert choice[:3] == ("choice", "Who rang?", ("Ada",)) and set(choice.wrong) == {"50% of them", "[html]"}
    assert (true.kind, true.right, false.right) == ("true_false", ("True",), ("False",))
    assert gap == Read("short", "The _____ turned.", ("tide",))
    assert (ordering.kind, ordering.right) == ("ordering", STEPS)
    assert essay == Read("essay", "Why did Ada ring?")


@pytest.mark.parametrize("name", PRINTED)
def test_a_printed_sheet_has_its_key_last_and_says_where_each_answer_is(name):
    versions = [replace(SHEET, version=letter) for letter in "AB"]
    sheets, *keys = PRINTED[name](written(name, *versions)).replace("\xa0", " ").split("Answer key: The bell")
    assert sheets.count("Name:") == 2 and "Version A" in sheets and "Version B" in sheets
    assert "to call the boats home" not in sheets and "not so" not in sheets and len(keys) == 2
    letter = "ABC"[QUESTIONS[1].choices.index("Ada")]
    for said in ("Paragraph 2: “The tide turned.", f"{letter}) Ada", "It was noon.", QUESTIONS[5].answer):
        assert said in keys[0]


@pytest.mark.parametrize("name", PRINTED)
def test_a_portuguese_sheet_has_portuguese_words(name):
    sheet = Sheet(passage(TEXT, "pt"), "O sino", QUESTIONS, "B", "lines")
    text = PRINTED[name](written(name, sheet))
    assert all(word in text for word in ("Nome:", "Versão", "Perguntas", "Ordem:", "Soluções: O sino", "Linha 2"))


@pytest.mark.parametrize("name", ["docx", "qti"])
def test_a_package_does_not_carry_the_time_and_may_be_empty(name):
    for sheets in ([SHEET], []):
        assert {entry.date_time[0] for entry in zipfile.ZipFile(io.BytesIO(written(name, *sheets))).infolist()} == {
            1980
        }


SYNTAX = [
    *"\\{}~=#:%*[]<>&\"'/\n\t\x00\x1b\u202e\ufffe",
    "<b>",
    "&amp;",
    "->",
    "####",
    "//",
    "]]>",
    "\\n",
    "[html]",
    "é",
]
hostile = st.lists(st.sampled_from(SYNTAX) | st.text(max_size=3), min_size=1, max_size=8).map("".join)


@pytest.mark.parametrize("name", HANDOUTS)
@settings(max_examples=8)
@given(hostile, hostile)
@example(HOSTILE, "".join(SYNTAX))
@example("%50%", "[plain]<script>alert(1)</script> \\")
def test_text_stays_text(name, one, other):
    first, second, third = f"{one} 1", f"{other} 2", f"3 {one}{other}"
    questions = (
        items.choice(asked("?", "Ada"), first, second, [Distractor(first, third), Distractor(third, first)]),
        statement(second, "False", third),
        items.ordering(asked("?", "Ada"), third, [first, second, third]),
        replace(asked(third, first), answers=()),
    )
    document = replace(SHEET.document, as_written=(third.replace("\n", " "),))
    data = written(name, Sheet(document, third, questions))
    first, second, third = map(one_line, (first, second, third))
    if name in PRINTED:
        text = PRINTED[name](data)
        assert text.count(first) >= 4 and text.count(second) >= 4 and text.count(third) >= 6
        return
    text, choice, false, ordering, essay = ONLINE[name](data)
    assert text.wording.count(third) == 2 and essay == Read("essay", third)
    assert (choice.wording, choice.right, set(choice.wrong)) == (first, (second,), {first, third})
    assert false == Read("true_false", second, ("False",)) and ordering.right == (first, second, third)


def span_of(words, document):
    return (start := document.text.index(words)), start + len(words)


def test_lines_are_numbered_as_they_print_whatever_was_left_out_of_the_text():
    words = [f"word{n}" for n in range(120)]
    document = passage(f"{' '.join(words)}.\nRoses are red, violets are blue.")
    noted = " ".join(f"{word}[note 1]" if word == "word3" else word for word in words)
    document = replace(document, as_written=("A heading", f"{noted}.", "Roses are red,\nviolets are blue."))
    text = NumberedText(document)
    lines = [block for block in text.blocks if block.kind == "line"]
    assert text.blocks[0] == ("heading", "A heading", "", True) and max(len(line.text) for line in lines) <= 84
    assert [line.number for line in lines[:6]] == ["1", "", "", "", "5", ""]
    for word in (*words, "red", "violets"):
        (number,) = (n for n, line in enumerate(lines, 1) if re.search(rf"\b{word}\b", line.text))
        assert text.place([span_of(word, document)]) == f"line {number}"
    assert NumberedText(document, "paragraphs").place([span_of("violets", document)]) == "paragraph 2"


def test_a_recipes_places_are_its_list_and_steps():
    recipe = plain("Chop the leeks.", "2 leeks")
    assert NumberedText(recipe).place([(0, 7), span_of("Chop", recipe)]) == "ingredient list, step 1"
