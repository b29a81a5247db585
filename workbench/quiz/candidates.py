"""The questions that a handout can take, in any form, with people's rewordings laid over what the rules make."""

from dataclasses import replace
from threading import Lock
from typing import NamedTuple

from workbench.competence.options import Options
from workbench.corpus import Document, Question, WorkbenchError
from workbench.corpus.handout import Item, Pick
from workbench.corpus.question import BY_A_CORRECTION
from workbench.quiz.forms import Forms
from workbench.quiz.items import formed
from workbench.quiz.offers import FEWEST
from workbench.selection.sets import stems


class Candidate(NamedTuple):
    stored: Question
    question: Question  # as it should be printed: the same, unless the rules have changed it since
    origin: Question  # the generator's own, which forms are made from
    retired: str = ""  # why the rules no longer ask it, nor any in its place

    @classmethod
    def of(cls, question: Question) -> "Candidate":
        return cls(question, question, question)

    @property
    def id(self) -> str:
        return self.stored.id

    @property
    def is_doubtful(self) -> bool:
        return self.retired.startswith(BY_A_CORRECTION)

    @property
    def has_a_new_answer(self) -> bool:
        return self.question.answer != self.stored.answer

    def unpicked(self) -> Pick:
        return Pick(self.id, False, self.stored.question, self.stored.answer)


class Shapes:
    def __init__(self, document: Document, options: Options) -> None:
        self.forms = Forms(document, options)
        self._made: dict[tuple[Question, str], Question | None] = {}
        self._lock = Lock()  # the app reads a long document in a thread

    def open_form(self, candidate: Candidate, pick: Pick | None = None) -> Question:
        question = candidate.question
        if pick is None:
            return question
        if pick.wording != candidate.stored.question:
            question = replace(question, question=pick.wording)
        if pick.answer != candidate.stored.answer:
            question = replace(question, answer=pick.answer, answers=(pick.answer,) if pick.answer else ())
        if (own := pick.item("open")) and own.answers[:1] == (question.answer,):
            question = replace(question, answers=own.answers)
        return question

    def of(self, candidate: Candidate, form: str, pick: Pick | None = None) -> Question | None:
        """None if it cannot take that form."""
        question = self.open_form(candidate, pick)
        if form == "open":
            return question
        saved = pick.item(form) if pick else None
        if saved and saved.is_own:
            return from_item(saved, question)
        try:
            made = self._made_from(replace(candidate.origin, decision=question.decision), form)
        except WorkbenchError:  # as when a file of patterns is gone
            if saved:
                return from_item(saved, question)
            raise
        if made and saved and form == "true_false" and saved.answers != made.answers:  # its sheet reversed it
            made = self.reversed_statement(candidate)
        if made:
            return _reworded(made, candidate.origin, question)
        return from_item(saved, question) if saved and candidate.retired else None

    def reversed_statement(self, candidate: Candidate) -> Question | None:
        with self._lock:
            return self.forms.reversed_statement(candidate.origin)

    def _made_from(self, origin: Question, form: str) -> Question | None:
        with self._lock:
            if (origin, form) not in self._made:
                self._made[origin, form] = self.forms.of(origin, form)
            return self._made[origin, form]


def _reworded(made: Question, origin: Question, question: Question) -> Question | None:
    """A form that rests on an answer which a person has changed is not to be had."""
    has_own_answer = question.answer.casefold() not in {answer.casefold() for answer in origin.answers}
    item = replace(made, made_from=question.id, status=question.status, decision=question.decision)
    if made.form != "choice" or made.question != origin.question:
        return None if has_own_answer else item
    item = replace(item, question=question.question)
    if not has_own_answer:
        return item
    options = [
        (question.answer, "") if text == made.answer else (text, why)
        for text, why in zip(made.choices, made.why_false, strict=True)
        if not _overlap(text, question.answer) or text == made.answer
    ]
    if len(options) <= FEWEST:
        return None
    choices, why_false = zip(*options, strict=True)
    return replace(item, answer=question.answer, answers=(question.answer,), choices=choices, why_false=why_false)


def _overlap(option: str, answer: str) -> bool:
    return stems(option) <= stems(answer) or stems(answer) <= stems(option)


def as_item(question: Question, is_own: bool = False) -> Item:
    shown = question.choices, question.why_false, question.steps
    return Item(question.form, question.question, question.answers, *shown, is_own)


def from_item(item: Item, open_form: Question) -> Question:
    question = formed(open_form, item.form, item.question, item.answers)
    return replace(question, choices=item.choices, why_false=item.why_false, steps=item.steps)
