"""SQuAD 2.0. Most answers here are not spans of the text; those have an `answer_start` of -1."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from workbench.corpus import ASPECTS, Question
from workbench.corpus.references import REFERENCE
from workbench.formats.records import Entry


def write(entries: Iterable[Entry]) -> Iterator[str]:
    yield '{"version": "v2.0", "data": ['
    for number, entry in enumerate(entry for entry in entries if entry.questions):
        context = entry.document.text
        paragraph = {
            "context": context,
            "qas": [_qa(question, context) for question in entry.questions if _has_outcome(question)],
        }
        article = {"title": entry.title, "document": entry.document.id, "paragraphs": [paragraph]}
        yield ("," if number else "") + "\n" + json.dumps(article, ensure_ascii=False)
    yield "\n]}\n"


def _has_outcome(question: Question) -> bool:
    """A reference that was written for `compare` has no answer, yet is not unanswerable."""
    return bool(question.answers) or question.family != REFERENCE


def _qa(question: Question, context: str) -> dict[str, Any]:
    return {
        "id": question.id,
        "question": question.with_steps,
        "answers": [{"text": text, "answer_start": _start(text, question, context)} for text in question.answers],
        "is_impossible": question.family == "unanswerable" and question.form == "open",
        "family": question.family,
        "subset": question.subset,
    } | _of_its_form(question)


def _of_its_form(question: Question) -> dict[str, Any]:
    names = ("form", "made_from", "choices", "why_false", "steps") if question.form != "open" else ()
    return {name: getattr(question, name) for name in names if getattr(question, name)}


def _start(answer: str, question: Question, context: str) -> int:
    """Where the evidence holds the answer. The same words elsewhere are a coincidence."""
    if question.form in ("true_false", "ordering"):
        return -1
    is_placed = question.evidence.spans and (question.family in ASPECTS or question.family == REFERENCE)
    if is_placed and context.startswith(answer, question.evidence.spans[0][0]):
        return question.evidence.spans[0][0]
    spans = (
        question.evidence.spans if question.status != "human" and question.family != REFERENCE else [(0, len(context))]
    )
    start = context.find(answer) if question.family != "cardinality" else -1
    while start >= 0:
        end = start + len(answer)
        whole_words = not re.search(r"\w", context[max(start - 1, 0) : start] + context[end : end + 1])
        if whole_words and any(start < last and first < end for first, last in spans):
            return start
        start = context.find(answer, start + 1)
    return -1
