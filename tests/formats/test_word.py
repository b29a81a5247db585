import pytest

from tests.formats.examples import INGREDIENTS, STEPS, TITLE
from tests.formats.files import grid, paragraph, parts, run, told, word

START, END = run("The flood did "), run("destroy the wheel.")
NOT, WHOLE = run("not "), "The flood did not destroy the wheel."
HEADING = paragraph("The Mill", "Heading1")
BODIES = {
    "insertion": paragraph(f"{START}<w:ins>{NOT}</w:ins>{END}"),
    "deletion": paragraph(f"{START}{NOT}<w:del><w:r><w:delText>quite </w:delText></w:r></w:del>{END}"),
    "move": paragraph(f"<w:moveFrom>{NOT}</w:moveFrom>{START}<w:moveTo>{NOT}</w:moveTo>{END}"),
    "struck out": paragraph(f"{START}{NOT}<w:r><w:rPr><w:strike/></w:rPr><w:t>quite</w:t></w:r>{END}"),
    "content control": paragraph(f"{START}<w:sdt><w:sdtContent>{NOT}</w:sdtContent></w:sdt>{END}"),
    "paragraph in a control": f"<w:sdt><w:sdtContent>{paragraph(WHOLE)}</w:sdtContent></w:sdt>",
    "smart tag": paragraph(f"{START}<w:smartTag>{NOT}</w:smartTag>{END}"),
    "field": paragraph(f'{START}<w:fldSimple w:instr="REF a">{NOT}</w:fldSimple>{END}'),
    "custom XML": paragraph(f"{START}<w:customXml>{NOT}</w:customXml>{END}"),
    "direction of writing": paragraph(f'{START}<w:dir w:val="ltr">{NOT}</w:dir>{END}'),
    "line break": paragraph(f"{START}<w:r><w:br/></w:r>{NOT}{END}"),
    "table": grid([WHOLE]),
}


@pytest.mark.parametrize("name", BODIES)
def test_the_text_is_what_word_shows_with_changes_accepted(name):
    (document,), account = told(word(HEADING, BODIES[name]))
    assert parts(document) == ("The Mill", [], [WHOLE])
    assert account == "file.dat: read as a Word document, 1 passage"


def test_a_line_for_the_pupils_name_is_not_the_title():
    (document,), _ = told(word(paragraph("Name: ________ Class: ____"), HEADING, paragraph(WHOLE)))
    assert document.title == "The Mill"


def test_ingredients_may_be_a_table():
    listed = grid(["Amount", "Ingredient"], ["2", "leeks"], ["½ cup", "cream"], ["", "salt and pepper"])
    method = [paragraph("Method", "Heading2"), *(paragraph(step, "ListNumber") for step in STEPS)]
    (document,), _ = told(word(paragraph(TITLE, "Title"), paragraph("Ingredients", "Heading2"), listed, *method))
    assert parts(document) == (TITLE, INGREDIENTS, STEPS)


def test_an_equation_is_said_to_be_left_out():
    _, account = told(word(paragraph(WHOLE), paragraph("<m:oMath><m:r><m:t>x=1</m:t></m:r></m:oMath>")))
    assert account.endswith("left out equations")
