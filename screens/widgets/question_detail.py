from collections.abc import Mapping

from textual.content import Content

from workbench.corpus import Question
from workbench.corpus.question import quality_in_words
from workbench.corpus.text import counted

from .table import Column
from .text import MUTED, lines, plain

_STATUS_MARKS = {"kept": "", "dropped": "✗ ", "retired": "† ", "human": "§ "}


def mark_of(question: Question) -> str:
    return "✓ " if question.is_vouched_for else _STATUS_MARKS[question.status]


def _marked(question: Question) -> str:
    doubt = "? " if question.evidence.doubts and not question.is_vouched_for else ""
    return mark_of(question) + doubt + ("llm: " if question.is_rival else "") + question.question


QUALITY_COLUMN = Column[Question]("Sure", 4, lambda q: "" if q.quality is None else f"{q.quality:.0%}", right=True)
QUESTION_COLUMNS: tuple[Column[Question], ...] = (
    Column("Question", -3, _marked),
    Column("Answer", -1, lambda question: question.answer or "–"),
    QUALITY_COLUMN,
    Column("Family", 15, lambda question: question.family, needs=110),
    Column("Subset", 8, lambda question: question.subset, needs=110),
)


def answer_line(question: Question) -> Content:
    missing = "(no answer given)" if question.status == "human" else "(the recipe does not say)"
    line = plain("→ ") + plain(question.answer or missing, "$text-success")
    return line + plain(" (in any order)", MUTED) if question.unordered else line


def question_detail(question: Question | None, scores: Mapping[str, int | str], title: str = "") -> Content:
    if question is None:
        return Content("")
    facts = [title, question.rule, "" if question.is_rival else question.subset, question.decision or question.status]
    if question.evidence.events and not question.is_rival:
        facts.append(f"reach {counted(question.evidence.reach, 'step')}")
    if question.confidence < 1:
        facts.append(f"confidence {question.confidence:.2f}")
    rows = [
        plain(question.question, "bold"),
        answer_line(question),
        plain(" · ".join(filter(None, facts)), MUTED),
    ]
    for label, text in (
        (question.status.capitalize(), question.reason),
        ("Quality", quality_in_words(question)),
        ("Doubtful", "; ".join(question.evidence.doubts)),
        ("Your scores", ", ".join(f"{name} {value}" for name, value in scores.items())),
        ("Why", "; ".join(question.evidence.reasoning)),
        ("Also", " | ".join(question.answers[1:])),
    ):
        if text:
            rows.append(plain(f"{label}: ", MUTED) + plain(text))
    return lines(*rows)
