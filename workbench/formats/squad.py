"""SQuAD 2.0. A question's spans come first; an answer that is no span of the text has an `answer_start` of -1."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from workbench.corpus import Question, Span
from workbench.corpus.references import REFERENCE
from workbench.corpus.text import counted
from workbench.formats.answer_spans import SpanFinder
from workbench.formats.records import Entry, of_its_form


@dataclass
class SpanTally:
    """Of an export, once all of it has been taken."""

    answerable: int = 0
    without_span: int = 0
    written: int = 0

    def in_words(self, spans_only: bool) -> list[str]:
        if not self.answerable:
            return []
        share = f"{self.without_span:,} of {counted(self.answerable, 'answerable question')}"
        if not self.without_span:
            return ["Every answerable question has a span in the text"]
        if spans_only:
            return [f"Left out, with no span in the text: {share}"]
        return [f"With no span in the text, and an answer_start of -1: {share}; --spans-only leaves them out"]


def write(entries: Iterable[Entry], spans_only: bool = False, tally: SpanTally | None = None) -> Iterator[str]:
    """With `spans_only`, no answer has an offset of -1, and only an unanswerable question has no answer."""
    tally, separator = tally or SpanTally(), ""
    yield '{\n"version": "v2.0", "data": ['  # with more on its first line, a file of one article passes for JSON Lines
    for entry in entries:
        if qas := list(_qas(entry, spans_only, tally)):
            paragraph = {"context": entry.document.text, "qas": qas}
            article = {"title": entry.title, "document": entry.document.id, "paragraphs": [paragraph]}
            yield f"{separator}\n{json.dumps(article, ensure_ascii=False)}"
            separator = ","
    yield "\n]}\n"


def _qas(entry: Entry, spans_only: bool, tally: SpanTally) -> Iterator[dict[str, Any]]:
    finder = SpanFinder(entry.document)
    for question in filter(_has_outcome, entry.questions):
        spans = finder.spans(question)
        is_impossible = question.family == "unanswerable" and question.form == "open"
        lacks_a_span = not is_impossible and not spans
        tally.answerable += not is_impossible
        tally.without_span += lacks_a_span
        if spans_only and lacks_a_span:
            continue
        tally.written += 1
        yield {
            "id": question.id,
            "question": question.with_steps,
            "answers": [] if is_impossible else _answers(question, spans, entry.document.text, spans_only),
            "is_impossible": is_impossible,
            "family": question.family,
            "subset": question.subset,
        } | _form_fields(question)


def _has_outcome(question: Question) -> bool:
    """A reference that was written for `compare` has no answer, yet is not unanswerable."""
    return bool(question.answers) or question.family != REFERENCE


def _answers(question: Question, spans: list[Span], context: str, spans_only: bool) -> list[dict[str, Any]]:
    placed = [(context[start:end], start) for start, end in spans]
    texts = {text for text, _ in placed}
    others = [] if spans_only else [(answer, -1) for answer in question.answers if answer not in texts]
    return [{"text": text, "answer_start": start} for text, start in (*placed, *others)]


def _form_fields(question: Question) -> dict[str, Any]:
    return {"form": question.form, **of_its_form(question)} if question.form != "open" else {}
