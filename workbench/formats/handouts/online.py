"""What the quizzes for learning platforms share. All that it gives is HTML, unless it says otherwise."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple
from xml.etree import ElementTree

from workbench.corpus import Question
from workbench.formats.handouts.layout import source
from workbench.formats.handouts.numbering import NumberedText
from workbench.formats.handouts.sheet import Sheet, one_line

SHORT, ESSAY = "short", "essay"


class Answer(NamedTuple):
    text: str  # plain
    is_right: bool = True
    feedback: str = ""


class Exercise(NamedTuple):
    """An ordering's `answers` are its steps, in their right order; those of true_false are true and then false."""

    name: str  # plain
    kind: str  # choice, true_false, ordering, SHORT or ESSAY
    wording: str
    answers: list[Answer]
    feedback: str
    question: Question


def html(text: str) -> str:
    return escape(one_line(text), quote=False)


def passage(sheet: Sheet) -> str:
    """Lines break elsewhere on every screen, so it is paragraphs that are numbered."""
    parts = [f"<h3>{html(sheet.title)}</h3>"]
    for block in NumberedText(sheet.document, "paragraphs").blocks:
        text = "<br>".join(map(html, block.text.split("\n")))
        if block.kind == "heading":
            parts.append(f"<h4>{text}</h4>")
        elif block.kind == "ingredient":
            parts.append(f"<ul><li>{text}</li></ul>")
        else:
            parts.append(f"<p><strong>{block.number}</strong> {text}</p>")
    return "".join(parts).replace("</ul><ul>", "")


def passage_name(sheet: Sheet) -> str:
    """It sorts before the questions."""
    return _name(sheet, 0)


def _name(sheet: Sheet, number: int) -> str:
    return f"{sheet.name} {number:0{max(len(str(len(sheet.questions))), 2)}}"


def exercises(sheet: Sheet) -> Iterator[Exercise]:
    text = NumberedText(sheet.document, "paragraphs")
    for number, question in enumerate(sheet.questions, 1):
        kind, answers = _answers(question)
        model = f"{sheet.words['answer']}: {question.answer}" if kind == ESSAY and question.answer else ""
        feedback = "<br>".join(html(part) for part in (model, source(question, sheet.document, text)) if part)
        yield Exercise(_name(sheet, number), kind, html(question.question), answers, feedback, question)


def _answers(question: Question) -> tuple[str, list[Answer]]:
    if question.choices:
        reasons = question.why_false or [""] * len(question.choices)
        options = zip(question.choices, reasons, strict=True)
        return question.form, [Answer(one_line(text), text == question.answer, html(why)) for text, why in options]
    if question.steps:
        return question.form, [Answer(one_line(step)) for step in question.steps_in_order]
    return SHORT if question.answers else ESSAY, [Answer(one_line(spelling)) for spelling in question.answers]


def as_matching(exercise: Exercise, sheet: Sheet) -> tuple[str, list[tuple[str, int]]]:
    """For a format with no ordering: its wording, and each step as shown, in plain text, with its place from 1."""
    question = exercise.question
    places = [(one_line(step), question.steps_in_order.index(step) + 1) for step in question.steps]
    return f"{exercise.wording} {html(sheet.words['give_places'])}", places


def without_tags(name: str) -> str:
    """Moodle takes tags out of a name, and shows entities in it as characters."""
    return name.replace("<", "&lt;").replace(">", "&gt;")


def category(sheet: Sheet) -> str:
    """To Moodle, a single slash opens a subcategory."""
    return without_tags(sheet.name).replace("/", "//")


def child(parent: ElementTree.Element, tag: str, text: str = "", **attributes: str) -> ElementTree.Element:
    element = ElementTree.SubElement(parent, tag, attributes)
    element.text = text or None
    return element


def as_xml(root: ElementTree.Element) -> str:
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def without_wildcards(spelling: str) -> str:
    """In Moodle's short answers, a bare asterisk stands for anything."""
    return spelling.replace("*", "\\*")
