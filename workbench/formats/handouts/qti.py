"""A QTI 1.2 package, in the shape that Canvas itself exports. Canvas has no ordering, so steps are matched."""

import hashlib
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from workbench.formats.handouts import online
from workbench.formats.handouts.online import ESSAY, SHORT, Exercise, child
from workbench.formats.handouts.sheet import Sheet
from workbench.formats.handouts.zipping import zipped

_TYPES = {
    "choice": "multiple_choice_question",
    "true_false": "true_false_question",
    "ordering": "matching_question",
    SHORT: "short_answer_question",
    ESSAY: "essay_question",
}
_RESPONSE = "response1"


def write(sheets: Sequence[Sheet]) -> Iterator[bytes]:
    quizzes = {_identifier(sheet): sheet for sheet in sheets}
    files = {"imsmanifest.xml": _manifest(list(quizzes))}
    for name, sheet in quizzes.items():
        files[f"{name}/{name}.xml"] = _assessment(name, sheet)
        files[f"{name}/assessment_meta.xml"] = _settings(name, sheet)
    yield zipped({path: online.as_xml(root).encode() for path, root in files.items()})


def _identifier(sheet: Sheet) -> str:
    """Canvas overwrites a quiz that it has imported under the same one, so it changes with the content."""
    content = ascii((sheet.document.id, sheet.name, [(q.with_steps, q.answers, q.choices) for q in sheet.questions]))
    return f"q{hashlib.blake2b(content.encode(), digest_size=12).hexdigest()}"


def _manifest(names: list[str]) -> Element:
    manifest = Element("manifest", identifier=f"m{''.join(names[:1])}")
    manifest.set("xmlns", "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1")
    metadata = child(manifest, "metadata")
    child(metadata, "schema", "IMS Content")
    child(metadata, "schemaversion", "1.1.3")
    child(manifest, "organizations")
    resources = child(manifest, "resources")
    for name in names:
        quiz = child(resources, "resource", identifier=name, type="imsqti_xmlv1p2")
        child(quiz, "file", href=f"{name}/{name}.xml")
        child(quiz, "dependency", identifierref=f"{name}_meta")
        path, kind = f"{name}/assessment_meta.xml", "associatedcontent/imscc_xmlv1p1/learning-application-resource"
        child(child(resources, "resource", identifier=f"{name}_meta", type=kind, href=path), "file", href=path)
    return manifest


def _settings(name: str, sheet: Sheet) -> Element:
    quiz = Element("quiz", identifier=name, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    child(quiz, "title", sheet.name)
    child(quiz, "description")
    child(quiz, "shuffle_answers", "false")
    child(quiz, "quiz_type", "assignment")
    child(quiz, "points_possible", str(len(sheet.questions)))
    child(quiz, "show_correct_answers", "true")
    child(quiz, "allowed_attempts", "1")
    return quiz


def _assessment(name: str, sheet: Sheet) -> Element:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    section = child(child(root, "assessment", ident=name, title=sheet.name), "section", ident="root_section")
    _add_item(section, f"{name}_0", online.passage_name(sheet), "text_only_question", online.passage(sheet))
    for number, exercise in enumerate(online.exercises(sheet), 1):
        _add_exercise(section, f"{name}_{number}", exercise, sheet)
    return root


def _add_item(section: Element, name: str, title: str, kind: str, wording: str) -> tuple[Element, Element]:
    """The item and its presentation."""
    item = child(section, "item", ident=name, title=title)
    metadata = child(child(item, "itemmetadata"), "qtimetadata")
    for label, entry in (("question_type", kind), ("points_possible", "0" if kind == "text_only_question" else "1")):
        field = child(metadata, "qtimetadatafield")
        child(field, "fieldlabel", label)
        child(field, "fieldentry", entry)
    presentation = child(item, "presentation")
    _add_material(presentation, f"<div>{wording}</div>", "text/html")
    return item, presentation


def _add_exercise(section: Element, name: str, exercise: Exercise, sheet: Sheet) -> None:
    wording, places = online.as_matching(exercise, sheet) if exercise.kind == "ordering" else (exercise.wording, [])
    item, presentation = _add_item(section, name, exercise.name, _TYPES[exercise.kind], wording)
    marking = child(item, "resprocessing")
    child(child(marking, "outcomes"), "decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    if exercise.feedback:
        _add_feedback(item, _add_condition(marking, "Yes"), "general_fb", exercise.feedback)
    if exercise.kind == "ordering":
        _add_matches(presentation, marking, places)
    elif exercise.kind in (SHORT, ESSAY):
        _add_written(presentation, marking, [answer.text for answer in exercise.answers])
    else:
        _add_choices(item, presentation, marking, exercise)


def _add_choices(item: Element, presentation: Element, marking: Element, exercise: Exercise) -> None:
    options = child(child(presentation, "response_lid", ident=_RESPONSE, rcardinality="Single"), "render_choice")
    labelled = {f"a{number}": answer for number, answer in enumerate(exercise.answers, 1)}
    for label, answer in labelled.items():
        _add_material(child(options, "response_label", ident=label), answer.text)
        if answer.feedback:
            _add_feedback(item, _add_condition(marking, "Yes", [label]), f"{label}_fb", answer.feedback)
    right = [label for label, answer in labelled.items() if answer.is_right]
    child(_add_condition(marking, "No", right), "setvar", "100", action="Set", varname="SCORE")


def _add_written(presentation: Element, marking: Element, spellings: list[str]) -> None:
    field = child(child(presentation, "response_str", ident=_RESPONSE, rcardinality="Single"), "render_fib")
    child(field, "response_label", ident="answer1", rshuffle="No")
    condition = _add_condition(marking, "No", spellings)
    if spellings:
        child(condition, "setvar", "100", action="Set", varname="SCORE")


def _add_matches(presentation: Element, marking: Element, places: list[tuple[str, int]]) -> None:
    for number, (step, place) in enumerate(places, 1):
        response = child(presentation, "response_lid", ident=f"response_{number}")
        _add_material(response, step)
        options = child(response, "render_choice")
        for offered in range(1, len(places) + 1):
            _add_material(child(options, "response_label", ident=f"p{offered}"), str(offered))
        condition = _add_condition(marking, "Yes", [f"p{place}"], f"response_{number}")
        child(condition, "setvar", f"{100 / len(places):.2f}", action="Add", varname="SCORE")


def _add_condition(marking: Element, goes_on: str, values: Sequence[str] = (), response: str = _RESPONSE) -> Element:
    """That the response is one of the values; with none, that it is anything."""
    condition = child(marking, "respcondition", **{"continue": goes_on})
    tests = child(condition, "conditionvar")
    if len(values) > 1:  # side by side, they would all have to hold
        tests = child(tests, "or")
    for value in values:
        child(tests, "varequal", value, respident=response)
    if not values:
        child(tests, "other")
    return condition


def _add_feedback(item: Element, condition: Element, name: str, text: str) -> None:
    child(condition, "displayfeedback", feedbacktype="Response", linkrefid=name)
    _add_material(child(child(item, "itemfeedback", ident=name), "flow_mat"), f"<div>{text}</div>", "text/html")


def _add_material(parent: Element, text: str, kind: str = "text/plain") -> None:
    child(child(parent, "material"), "mattext", text, texttype=kind)
