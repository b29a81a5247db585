"""What the writers of questions are given."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from workbench.corpus import ASPECTS, Document, Question
from workbench.corpus.generators import generator_of

# Each with its empty value. An open question has none of them.
FIELDS_OF_FORMS = {"made_from": "", "choices": (), "why_false": (), "steps": ()}


@dataclass(frozen=True)
class Entry:
    """A document with the questions to write for it."""

    document: Document
    title: str
    split: str
    questions: Sequence[Question]


def _chance(judged: float | None, question: Question) -> float:
    """A person's word counts as certain. -1 stands for a question that nobody has judged."""
    return 1.0 if question.is_vouched_for else -1.0 if judged is None else judged


def _answer_start(question: Question, document: Document) -> int:
    if not question.evidence.spans or document.kind != "passage":
        return -1
    start = question.evidence.spans[0][0]
    return (
        start
        if question.family in ASPECTS or (question.answer and document.text.startswith(question.answer, start))
        else -1
    )


def records(entries: Iterable[Entry]) -> Iterable[dict[str, Any]]:
    """No field is null, or a list that is mostly empty: Arrow takes a field's type from the first rows."""
    for entry in entries:
        for question in entry.questions:
            yield {
                "id": question.id,
                "document": question.document,
                "title": entry.title,
                "split": entry.split,
                "family": question.family,
                "subset": question.subset,
                "rule": question.rule,
                "question": question.with_steps,
                "answer": question.answer,
                "answers": question.answers,
                "unordered": question.unordered,
                "status": question.status,
                "reason": question.reason,
                "language": entry.document.language,
                "evidence": {key: value for key, value in question.evidence.as_dict().items() if key != "doubts"},
                "context": entry.document.text,
                "confidence": question.confidence,
                "doubts": "; ".join(question.evidence.doubts),
                "answer_start": _answer_start(question, entry.document),
                "quality": _chance(question.quality, question),
                "worthwhile": _chance(question.worth, question),
                "weaknesses": "; ".join(question.evidence.weaknesses),
                "decision": question.decision,
                "generator": generator_of(question),
                "form": question.form,
                **of_its_form(question),
            }


def of_its_form(question: Question) -> dict[str, Any]:
    return {name: value for name in FIELDS_OF_FORMS if (value := getattr(question, name))}
