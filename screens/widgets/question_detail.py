from collections.abc import Mapping

from textual.content import Content

from workbench.corpus import Question
from workbench.corpus.plain_names import answer_in_words, kind_of, plain_name, why_in_words
from workbench.corpus.question import quality_in_words
from workbench.corpus.text import counted

from .table import Column, Order
from .text import ANSWER, DOUBT, MUTED, lines, plain

_STATUS_MARKS = {"kept": "", "dropped": "✗ ", "retired": "† ", "human": "§ "}
_GONE = ("dropped", "retired")
_UNSURE = 0.8


def mark_of(question: Question) -> str:
    return "✓ " if question.is_vouched_for else _STATUS_MARKS[question.status]


def _marked(question: Question) -> str:
    doubt = "? " if question.evidence.doubts and not question.is_vouched_for else ""
    return mark_of(question) + doubt + ("llm: " if question.is_rival else "") + question.question


def quality_style(quality: float | None) -> str:
    return DOUBT if quality is not None and quality < _UNSURE else MUTED


QUALITY_COLUMN = Column[Question](
    "Sure",
    5,
    lambda question: "" if question.quality is None else f"{question.quality:.0%}",
    right=True,
    style=lambda question: quality_style(question.quality),
    orders=(Order("least sure first"), Order("surest first", descends=True)),
)
QUESTION_COLUMNS: tuple[Column[Question], ...] = (
    Column(
        "Question",
        -5,
        _marked,
        style=lambda question: MUTED if question.status in _GONE else "",
        orders=(Order("from A to Z"),),
    ),
    Column("Answer", -2, answer_in_words, style=ANSWER),
    QUALITY_COLUMN,
    Column(" Kind", 16, lambda question: f" {kind_of(question)}", needs=100, style=MUTED, orders=(Order("by kind"),)),
    Column("Rule", 28, lambda question: question.rule, needs=140, style=MUTED, is_detail=True),
)


def answer_line(question: Question) -> Content:
    line = plain("→ ", MUTED) + plain(answer_in_words(question), ANSWER)
    return line + plain(" (in any order)", MUTED) if question.unordered else line


def question_detail(question: Question | None, scores: Mapping[str, int | str], shows_details: bool = False) -> Content:
    if question is None:
        return Content("")
    facts = [kind_of(question), question.decision or ("" if question.status == "kept" else question.status)]
    if shows_details:
        facts += _details(question)
    rows = [
        plain(question.question, "bold"),
        answer_line(question) + plain(f"   {' · '.join(filter(None, facts))}", MUTED),
    ]
    for label, text, style in (
        (question.status.capitalize(), question.reason, ""),
        ("Doubtful", "; ".join(question.evidence.doubts), DOUBT),
        ("Your scores", ", ".join(f"{plain_name(name)} {value}" for name, value in scores.items()), ""),
        ("Why", why_in_words(question, shows_details), ""),
        ("Quality", quality_in_words(question), ""),
        ("Also right", " | ".join(question.answers[1:]), ANSWER),
    ):
        if text:
            rows.append(plain(f"{label}: ", MUTED) + plain(text, style))
    return lines(*rows)


def _details(question: Question) -> list[str]:
    details = [question.rule, "" if question.is_rival else question.subset]
    if question.evidence.events and not question.is_rival:
        details.append(f"reach {counted(question.evidence.reach, 'step')}")
    if question.confidence < 1:
        details.append(f"confidence {question.confidence:.2f}")
    return [*details, question.id]
