import pytest

from tests.formats.examples import INGREDIENTS, STEPS, TITLE
from tests.formats.files import column, parts, pdf, told
from workbench.formats.hyphens import mended

LEFT = [
    "The mill was built by Martha Quill in",
    "1820, and it stood beside the river for",
    "a hundred years before the",
]
RIGHT = [
    "great flood came down the valley and",
    "carried the wheel away to the sea, where",
    "it was never found again.",
]
STORY = " ".join(LEFT + RIGHT)
NAME = "The long and wholly true story of the riverside mill"
HEADING = column(NAME, y=780, size=16)
PAGES = {
    "one column": column(*LEFT, *RIGHT),
    "two columns": column(*LEFT) + column(*RIGHT, x=320),
    "two columns, drawn row by row": [
        line for row in zip(column(*LEFT), column(*RIGHT, x=320), strict=True) for line in row
    ],
    "a second column of one line": column(*LEFT, *RIGHT[:2]) + column(RIGHT[2], x=320),
    "three columns": column(*LEFT, size=8)
    + column("great flood came", "down the valley and", RIGHT[1], x=220, size=8)
    + column(RIGHT[2], x=400, size=8),
    "justified with wide spaces": column(*LEFT[:2], "[(a) -2600 (hundred) -2600 (years before the)] TJ")
    + column(*RIGHT, x=320),
    "kerned with a space of no width": column(*LEFT[:2], "[(a hundred y ) 278 (ears before the)] TJ", *RIGHT),
    "a ligature of no known width": column(*LEFT, r"[(great \003ood came do) -500 (wn the valley and)] TJ", *RIGHT[1:]),
    "a footnote mark": column(
        *LEFT[:2], "(a hundred years) Tj /F 7 Tf 5 Ts (2) Tj /F 12 Tf 0 Ts ( before the) Tj", *RIGHT
    ),
    "line numbers": column(*LEFT, *RIGHT, x=80) + column("5", x=20) + column("10", x=20, y=694),
    "a watermark": [*column(*LEFT, *RIGHT), "BT /F 40 Tf .7 .7 -.7 .7 100 660 Tm (DRAFT) Tj ET"],
}


@pytest.mark.parametrize("layout", PAGES)
def test_a_page_is_read_in_order(layout):
    (document,), _ = told(pdf(HEADING + PAGES[layout]))
    assert parts(document) == (NAME, [], [STORY])


def test_running_heads_and_page_numbers_are_left_out_of_a_sentence():
    pages = [
        column("Year 7 Reading", y=785) + column(*lines) + column(f"Page {number} of 2", y=30)
        for number, lines in enumerate((LEFT, RIGHT), 1)
    ]
    (document,), account = told(pdf(*pages))
    assert document.text == STORY and "left out running heads, such as “Year 7 Reading”" in account


def test_a_heading_is_no_part_of_the_sentence_below_it():
    page = HEADING + column(*LEFT, *RIGHT) + column("Later years", y=650, size=14) + column("The mill closed.", y=630)
    (document,), _ = told(pdf(page))
    assert parts(document)[2] == [STORY, "The mill closed."] and "Later years" in document.as_written


def test_amounts_and_step_numbers_stay_with_their_rows():
    page = column(TITLE, "Ingredients") + column("2", "½ cup", y=722) + column("Method", "1.", "2.", "3.", y=680)
    page += column("leeks", "cream", INGREDIENTS[2], x=110, y=722) + column(*STEPS, x=90, y=666)
    (document,), _ = told(pdf(page))
    assert parts(document) == (TITLE, INGREDIENTS, STEPS)


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("The wheel was de-|signed by the miller.", "designed"),
        ("The miller was a well-|known man in the town.", "well-known"),
        ("The mill had a water-|driven wheel at the back.", "water-driven"),
        ("The miller sent an e-|mail to the council.", "e-mail"),
        ("The miller and his mother-in-|law ran the mill.", "mother-in-law"),
        ("The mill stood on the Anglo-|Scottish border.", "Anglo-Scottish"),
        (r"The miller built the \001rst|wheel in the town.", "first"),
        ("O rei não vol-|tou ao palácio em Lisboa.", "voltou"),
        ("O rei não quis ouvir os The Cure e foi matá-|los em Lisboa.", "matá-los"),
        ("O rei não foi ao palácio na segunda-|feira de manhã.", "segunda-feira"),
    ],
)
def test_a_word_is_whole_with_only_its_own_hyphens(broken, whole):
    (document,), _ = told(pdf(column(*broken.split("|"))))
    assert whole in document.text.split()


def test_another_language_does_not_get_the_hyphens_of_portuguese():
    assert [mended("matar-\nlos", language) for language in ("pt", "es")] == ["matar-los", "matarlos"]


def test_pages_with_no_text_layer_are_named():
    (document,), account = told(pdf(PAGES["one column"], [], []))
    assert document.text == STORY and "found no text layer on pages 2 and 3" in account


def test_an_unmapped_glyph_is_named_with_its_page_and_sentence():
    (document,), account = told(pdf(column(r"The \002shermen built the pier. The mill closed in May.")))
    assert document.text == "The \ufffdshermen built the pier. The mill closed in May."
    assert "what some letters are on page 1; 1 sentence will get no question" in account
