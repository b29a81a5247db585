"""A language model goes over kept questions. It can change neither an answer nor its evidence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from workbench.corpus import Document, Question
from workbench.corpus.chat import Reply, Request
from workbench.corpus.document import LANGUAGES
from workbench.corpus.review import VERDICTS, ModelReview
from workbench.corpus.text import one_line
from workbench.llm.parts import parts_of
from workbench.llm.prompts import Template
from workbench.llm.quoting import place_of
from workbench.llm.wording import object_of, why_unfit

_AT_ONCE = 20  # questions
_LONGEST_REASON = 300
_TEXT = {"type": "string"}
# The reason comes first, so that the verdict is written after it.
_REVIEW = object_of(n={"type": "integer"}, reason=_TEXT, verdict=_TEXT | {"enum": list(VERDICTS)}, wording=_TEXT)
_SCHEMA = object_of(reviews={"type": "array", "items": _REVIEW})


class Round(NamedTuple):
    """One call, and the questions that it numbers from 1."""

    request: Request
    questions: Sequence[Question]


def rounds(document: Document, questions: Sequence[Question], prompt: Template) -> Iterator[Round]:
    parts, by_part = parts_of(document), defaultdict[int, list[Question]](list)
    for question in questions:
        start = question.evidence.spans[0][0] if question.evidence.spans else 0
        by_part[sum(first <= start for first, _ in parts) - 1].append(question)
    fields = {"kind": document.kind, "language": LANGUAGES[document.language]}
    for part, of_the_part in sorted(by_part.items()):
        for first in range(0, len(of_the_part), _AT_ONCE):
            together = of_the_part[first : first + _AT_ONCE]
            listed = "\n".join(_listed(n, question) for n, question in enumerate(together, 1))
            messages = prompt.messages(text=document.text[slice(*parts[part])], questions=listed, **fields)
            yield Round(Request(together[0].id, messages, _SCHEMA), together)


def _listed(number: int, question: Question) -> str:
    answer = one_line(question.answer) or "(unanswerable)"
    return (
        f"{number}. {one_line(question.question)}\n   Answer: {answer}{' (in any order)' if question.unordered else ''}"
    )


def reviews(questions: Sequence[Question], reply: Reply) -> Iterator[ModelReview | str]:
    """For each question of an answered round: its review, or why none can be had from the reply."""
    for number, question in enumerate(questions, 1):
        given = [written for written in reply.data["reviews"] if written["n"] == number]
        if len(given) == 1:
            yield _review(question, given[0])
        else:
            yield "the reply gives it several verdicts" if given else "the reply leaves it out"


def _review(question: Question, written: Mapping[str, Any]) -> ModelReview | str:
    reason, wording = one_line(written["reason"]), one_line(written["wording"])
    if len(reason) > _LONGEST_REASON:
        reason = f"{reason[:_LONGEST_REASON]}…"
    if written["verdict"] != "reword":
        return ModelReview(question.id, written["verdict"], reason)
    if fault := why_unfit(wording, "rewording"):
        return fault
    if wording == question.question:
        return "its rewording changes nothing"
    if place_of(question.answer, wording) and not place_of(question.answer, question.question):
        return "its rewording gives the answer away"
    return ModelReview(question.id, "reword", reason, wording)
