"""Moodle XML. Its ordering questions need Moodle 4.4, or the Ordering plugin."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from workbench.formats.handouts import online
from workbench.formats.handouts.online import ESSAY, SHORT, Exercise, child
from workbench.formats.handouts.sheet import Sheet

_TYPES = {
    "choice": "multichoice",
    "true_false": "truefalse",
    "ordering": "ordering",
    SHORT: "shortanswer",
    ESSAY: "essay",
}
_SETTINGS = {
    "choice": {"single": "true", "shuffleanswers": "true", "answernumbering": "ABCD"},
    "true_false": {"penalty": "1"},
    "ordering": {"layouttype": "VERTICAL", "selecttype": "ALL", "gradingtype": "LONGEST_ORDERED_SUBSET"},
    SHORT: {"usecase": "0"},
    ESSAY: {"responseformat": "plain", "responserequired": "1", "responsefieldlines": "5", "attachments": "0"},
}


def write(sheets: Sequence[Sheet]) -> Iterator[str]:
    quiz = Element("quiz")
    for sheet in sheets:
        _add_text(child(quiz, "question", type="category"), "category", f"$course$/top/{online.category(sheet)}")
        _add_question(quiz, "description", online.passage_name(sheet), online.passage(sheet))
        for exercise in online.exercises(sheet):
            _add_exercise(quiz, exercise)
    yield online.as_xml(quiz)


def _add_question(quiz: Element, kind: str, name: str, wording: str) -> Element:
    question = child(quiz, "question", type=kind)
    _add_text(question, "name", online.without_tags(name))
    _add_text(question, "questiontext", wording, format="html")
    return question


def _add_exercise(quiz: Element, exercise: Exercise) -> None:
    question = _add_question(quiz, _TYPES[exercise.kind], exercise.name, exercise.wording)
    _add_text(question, "generalfeedback", exercise.feedback, format="html")
    child(question, "defaultgrade", "1")
    for setting, value in _SETTINGS[exercise.kind].items():
        child(question, setting, value)
    if exercise.kind == ESSAY:
        _add_text(question, "graderinfo", exercise.feedback, format="html")
    if exercise.kind == "ordering":
        child(question, "selectcount", str(len(exercise.answers)))
    for number, answer in enumerate(exercise.answers):
        text, text_format, fraction = online.html(answer.text), "html", 100 if answer.is_right else 0
        if exercise.kind == "true_false":
            text, text_format = ("true", "false")[number], "moodle_auto_format"
        elif exercise.kind == SHORT:
            text, text_format = online.without_wildcards(answer.text), "moodle_auto_format"
        elif exercise.kind == "ordering":
            fraction = number + 1  # its place
        element = _add_text(question, "answer", text, fraction=str(fraction), format=text_format)
        _add_text(element, "feedback", answer.feedback, format="html")


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = child(parent, tag, **attributes)
    child(element, "text", text)
    return element
