"""Documents and questions as they are stored. Changing either form needs a migration."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from sqlite3 import Cursor
from typing import Any

from workbench.corpus import Document, Evidence, Paragraph, Prediction, Question, Reference, Sentence, Token, Word
from workbench.corpus.states import state_of

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def dump_document(document: Document) -> str:
    return to_json(
        {
            "id": document.id,
            "kind": document.kind,
            "language": document.language,
            "metadata": document.metadata,
            "comments": document.comments,
            "references": [(r.id, r.question, r.answer, *r.other_answers) for r in document.references],
            "paragraphs": [(p.id, [_dump_sentence(s) for s in p.sentences]) for p in document.paragraphs],
        }
        | _filled(parser=document.parser, predicted=document.predicted)
        | _filled(corrected=document.corrected, verified=document.verified, states=document.states)
        | _filled(groups=document.groups, as_written=document.as_written, licence=document.licence)
        | _filled(occurrences={r.id: r.occurrence for r in document.references if r.occurrence is not None})
    )


def _filled(**fields: object) -> dict[str, object]:
    """Keys that the first format lacked are left out when empty, so a file keeps the digest that it had then."""
    return {key: value for key, value in fields.items() if value}


def _dump_sentence(sentence: Sentence) -> dict[str, Any]:
    tokens = [
        (
            t.form,
            t.lemma,
            t.upos,
            t.entity,
            t.participant_of,
            t.result_of,
            t.hidden,
            t.chain,
            t.frame,
            *t.roles,
        )
        for t in sentence.tokens
    ]
    stored = {"id": sentence.id, "text": sentence.text, "comments": sentence.comments, "tokens": tokens}
    return stored | _filled(syntax=sentence.syntax, predictions=sentence.predictions)


def load_document(body: str) -> Document:
    stored = json.loads(body)
    return Document(
        stored["id"],
        tuple(Paragraph(name, tuple(map(_load_sentence, sentences))) for name, sentences in stored["paragraphs"]),
        tuple(
            Reference(name, text, answer, tuple(others), stored.get("occurrences", {}).get(name))
            for name, text, answer, *others in stored["references"]
        ),
        tuple((key, value) for key, value in stored["metadata"]),
        tuple(stored["comments"]),
        stored["kind"],
        stored["language"],
        stored.get("parser", ""),
        tuple(stored.get("predicted", ())),
        tuple(stored.get("corrected", ())),
        stored.get("verified", ""),
        tuple(map(state_of, stored.get("states", ()))),
        tuple(stored.get("groups", ())),
        tuple(stored.get("as_written", ())),
        stored.get("licence", ""),
    )


def _load_sentence(stored: dict[str, Any]) -> Sentence:
    tokens = tuple(_load_token(*columns) for columns in stored["tokens"])
    syntax = tuple(Word(*word) for word in stored.get("syntax", ()))
    predictions = tuple(Prediction(*prediction) for prediction in stored.get("predictions", ()))
    return Sentence(stored["id"], stored["text"], tokens, tuple(stored["comments"]), syntax, predictions)


@lru_cache(maxsize=4096)
def _load_token(*columns: Any) -> Token:
    form, lemma, upos, entity, participant_of, result_of, hidden, chain, frame, *roles = columns
    return Token(form, lemma, upos, entity, participant_of, result_of, hidden, chain, frame, tuple(roles))


QUESTION_COLUMNS = (
    "family",
    "subset",
    "rule",
    "status",
    "reason",
    "question",
    "answer",
    "unordered",
    "answers",
    "evidence",
    "confidence",
    "quality",
    "worth",
)


QuestionRow = tuple[object, ...]  # the id, the position, then those columns


def dump_questions(questions: Sequence[Question]) -> list[QuestionRow]:
    rows: list[QuestionRow] = []
    previous, details = None, ("", "")
    for position, q in enumerate(questions):
        # The variants of one question follow each other, and share their answers and evidence.
        if previous is None or previous.answers is not q.answers or previous.evidence is not q.evidence:
            previous, details = (
                q,
                (to_json(q.answers), to_json(q.evidence.as_dict() | _filled(weaknesses=q.evidence.weaknesses))),
            )
        rows.append(
            (
                q.id,
                position,
                q.family,
                q.subset,
                q.rule,
                q.status,
                q.reason,
                q.question,
                q.answer,
                q.unordered,
                *details,
                q.confidence,
                q.quality,
                q.worth,
            )
        )
    return rows


def load_question(document: str, *columns: Any) -> Question:
    """From `QUESTION_COLUMNS`, and then the decision."""
    family, subset, rule, status, reason, question, answer, unordered, answers, evidence, *judged = columns
    stored = json.loads(evidence)
    spans = tuple((start, end) for start, end in stored["spans"])
    doubts, weaknesses = tuple(stored.get("doubts", ())), tuple(stored.get("weaknesses", ()))
    proof = Evidence(tuple(stored["events"]), spans, tuple(stored["reasoning"]), stored["reach"], doubts, weaknesses)
    forms = tuple(json.loads(answers))
    return Question(
        document, family, subset, rule, question, answer, forms, bool(unordered), proof, status, reason, *judged
    )


def named_rows(cursor: Cursor) -> list[dict[str, Any]]:
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
