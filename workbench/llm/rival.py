"""A language model as a generator of questions. Each must quote the words that support its answer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from workbench.corpus import Document, Evidence, Question, Span
from workbench.corpus.chat import Reply, Request
from workbench.corpus.document import LANGUAGES
from workbench.corpus.generators import rival_name
from workbench.corpus.question import RIVAL
from workbench.corpus.text import folded, one_line
from workbench.llm.parts import parts_of
from workbench.llm.prompts import Template
from workbench.llm.quoting import place_of
from workbench.llm.wording import object_of, why_unfit

NOT_QUOTED = "its quotation is not in the text"
# About as many as the rules keep.
_FOR_A_RECIPE, _WORDS_FOR_ONE, _FEWEST = 15, 50, 3
_TEXT = {"type": "string"}
_WRITTEN = object_of(evidence={"type": "array", "items": _TEXT}, question=_TEXT, answer=_TEXT)
_SCHEMA = object_of(questions={"type": "array", "items": _WRITTEN})


class _Order(NamedTuple):
    """How many questions are wanted of one part of a text."""

    id: str
    part: Span
    wanted: int


def requests(document: Document, prompt: Template, count: int | None = None) -> list[Request]:
    fields = {"kind": document.kind, "language": LANGUAGES[document.language]}
    return [
        Request(name, prompt.messages(text=document.text[slice(*part)], count=wanted, **fields), _SCHEMA)
        for name, part, wanted in _orders(document, count)
    ]


def propose(document: Document, model: str, replies: Mapping[str, Reply], count: int | None = None) -> list[Question]:
    """All that the answered replies hold, the kept ones first."""
    by_id: dict[str, Question] = {}
    asked: set[str] = set()
    for name, part, wanted in _orders(document, count):
        room = wanted
        for written in replies[name].data["questions"] if replies[name].is_answered else ():
            question = _question(document, model, written, part)
            if question.status == "kept" and folded(question.question) in asked:
                question = question.dropped("it repeats an earlier question")
            elif question.status == "kept" and not room:
                question = question.dropped("the model wrote more than it was asked for")
            if question.status == "kept":
                by_id[question.id], room = question, room - 1
                asked.add(folded(question.question))
            by_id.setdefault(question.id, question)
    return sorted(by_id.values(), key=lambda question: question.status != "kept")


def _orders(document: Document, count: int | None) -> list[_Order]:
    """The count is shared out by length."""
    usual = _FOR_A_RECIPE if document.kind == "recipe" else max(len(document.text.split()) // _WORDS_FOR_ONE, _FEWEST)
    orders, given = [], 0
    for start, end in parts_of(document):
        due = round((count or usual) * end / max(len(document.text), 1))
        if due > given:
            orders.append(_Order(f"{document.id}@{start}", (start, end), due - given))
        given = due
    return orders


def _question(document: Document, model: str, written: Mapping[str, Any], part: Span) -> Question:
    wording, answer = one_line(written["question"]), one_line(written["answer"])
    quotations = [one_line(quotation) for quotation in written["evidence"] if quotation.strip()]
    places = [place_of(quotation, document.text, part) for quotation in quotations]
    reasoning = tuple(
        f"{model} quotes “{quotation}”{'' if place else ', which the text does not have'}"
        for quotation, place in zip(quotations, places, strict=True)
    )
    evidence = replace(_evidence(document, answer, [place for place in places if place]), reasoning=reasoning)
    question = Question(document.id, RIVAL, model, rival_name(model), wording, answer, (answer,), False, evidence)
    if fault := why_unfit(wording, "question") or why_unfit(answer, "answer"):
        return question.dropped(fault)
    if not quotations:
        return question.dropped("it quotes nothing")
    return question if all(places) else question.dropped(NOT_QUOTED)


def _evidence(document: Document, answer: str, quoted: Sequence[Span]) -> Evidence:
    """As with our own questions on prose, the answer's span comes first, and its sentence is named."""
    if document.kind == "recipe" or not quoted:
        return Evidence(spans=tuple(quoted))
    answer_places = [place for span in quoted if (place := place_of(answer, document.text, span))]
    spans = (*answer_places[:1], *quoted)
    sentence = sum(start <= spans[0][0] for _, start, _ in document.step_sentences()) - 1
    return Evidence((sentence,), spans)
