"""From what the rules propose to what is kept."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from workbench.corpus import Document, Question
from workbench.corpus.question import UNDER_THE_LINE
from workbench.corpus.text import counted
from workbench.formats.doubts import why_unaskable
from workbench.selection.judge import group_of, judge_in, settings
from workbench.selection.sets import choose


class Wishes(Protocol):
    @property
    def style(self) -> str: ...
    @property
    def min_quality(self) -> float | None: ...
    @property
    def cap(self) -> int | None: ...
    @property
    def samples_recipes(self) -> bool: ...
    @property
    def models(self) -> str: ...
    @property
    def reader(self) -> str: ...


def line_for(document: Document, wishes: Wishes) -> float:
    if wishes.min_quality is not None:
        return wishes.min_quality
    return 0.0 if wishes.style == "paper" else float(settings()["lines"].get(group_of(document), 0))


def selected(document: Document, proposed: Iterable[Question], wishes: Wishes) -> list[Question]:
    """All of them: with their qualities, and dropped if they are illegible, under the line or over the cap."""
    judge, line = judge_in(wishes.models), line_for(document, wishes)
    legible = _legible(document, list(proposed))
    questions = [judge.assessed(q, document, line) if q.status == "kept" else q for q in legible]
    if wishes.reader:
        from workbench.selection.reader import read_again  # late, since scipy would delay every command

        questions = read_again(document, questions, wishes.reader)
    questions = [q.dropped(UNDER_THE_LINE) if (q.quality or 0) < line else q for q in questions]
    if wishes.cap and not (wishes.samples_recipes and document.kind == "recipe"):
        within = {question.id for question in choose(questions, wishes.cap)}
        questions = [q if q.id in within else q.dropped(f"over the cap for its {document.kind}") for q in questions]
    if document.kind == "passage":
        questions.sort(key=lambda question: question.status != "kept")
    return questions


def _legible(document: Document, questions: list[Question]) -> list[Question]:
    """With those dropped that rest on a sentence that is garbled, or in another language."""
    for _, start, sentence in document.step_sentences():
        if cause := why_unaskable(sentence.surface, document.language):
            within = range(start, start + len(sentence.surface))
            questions = [
                q.dropped(f"its sentence {cause}") if any(at in within for at, _ in q.evidence.spans) else q
                for q in questions
            ]
    return questions


def selected_of_a_rival(document: Document, proposed: Iterable[Question], wishes: Wishes) -> list[Question]:
    """They have a quality only from a judge that was fitted on their like, and no line unless one is given."""
    judge, line = judge_in(wishes.models), wishes.min_quality or 0
    questions = [judge.assessed(q, document) if q.status == "kept" else q for q in proposed]
    return [q.dropped(UNDER_THE_LINE) if q.quality is not None and q.quality < line else q for q in questions]


def is_left_without(questions: Iterable[Question]) -> bool:
    """Whether the line took all that the rules proposed."""
    reasons = {question.reason for question in questions}
    return UNDER_THE_LINE in reasons and "" not in reasons


def none_above_the_line(document: str) -> str:
    return f"{document}: no question reaches the least quality; a lower --min-quality gives some, and 0 all"


@dataclass
class Tally:
    """Of a run."""

    counts: Counter[str] = field(default_factory=Counter)
    usable: float = 0  # expected, of those kept

    def add(self, questions: Iterable[Question]) -> None:
        for question in questions:
            self.counts[question.status] += question.quality is not None
            self.usable += (question.quality or 0) * (question.status == "kept")

    def take_in(self, other: "Tally") -> None:
        self.counts += other.counts
        self.usable += other.usable

    def in_words(self, source: str = "") -> str:
        kept = self.counts["kept"]
        line = f"Kept {counted(kept, 'question')} of {self.counts.total():,}{source}"
        return f"{line}; expect {self.usable / kept:.0%} to be usable" if kept else line
