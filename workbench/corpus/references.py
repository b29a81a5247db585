"""The questions that came with a document, in the shape of generated ones."""

import re

from workbench.corpus.document import Document, Reference
from workbench.corpus.question import Evidence, Question

REFERENCE = "reference"  # the family of a question that someone wrote for a passage
# R2VQ numbers its kinds of question; 5 to 16 are the semantic roles.
_FAMILY_OF_KIND = {
    "0": "cardinality",
    "1": "elision",
    "2": "implicit",
    "3": "lifespan",
    "4": "event_order",
    "17": "location_change",
    "18": "unanswerable",
}


def reference_questions(document: Document) -> list[Question]:
    questions, is_a_recipe = {}, document.kind == "recipe"
    for reference in document.references:
        if reference.question:
            answer = "" if reference.answer in (None, "N/A") else reference.answer
            question = Question(
                document.id,
                family=_family(reference, is_a_recipe),
                subset="",
                rule=f"{'r2vq' if is_a_recipe else REFERENCE}.{reference.id}",
                question=reference.question,
                answer=answer,
                answers=(answer, *reference.other_answers) if answer else (),
                evidence=_place(reference, document),
                status="human",
            )
            questions[question.id] = question
    return list(questions.values())


def _place(reference: Reference, document: Document) -> Evidence:
    if reference.answer is None or reference.occurrence is None:
        return Evidence()
    spans = [found.span() for found in re.finditer(re.escape(reference.answer), document.text)]
    return Evidence(spans=tuple(spans[reference.occurrence : reference.occurrence + 1]))


def _family(reference: Reference, is_a_recipe: bool) -> str:
    if is_a_recipe:
        return _FAMILY_OF_KIND.get(reference.id.partition("-")[0], "semantic_role")
    return "unanswerable" if reference.answer == "N/A" else REFERENCE
