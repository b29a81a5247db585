"""A document's stored questions, each joined to the one that the rules now make of it."""

from dataclasses import replace
from functools import cached_property

from workbench.corpus import Document, Question
from workbench.corpus.question import changed_by_a_correction
from workbench.quiz.candidates import Candidate, Shapes
from workbench.services.provenance import generated_with
from workbench.store import Filter
from workbench.store.store import Tables
from workbench.store.transactions import StoreError


class Candidates:
    def __init__(self, store: Tables, document: Document, shapes: Shapes | None = None) -> None:
        self._store, self.document = store, document
        self.shapes = shapes or Shapes(document, generated_with(store, document.id))
        self._rewordings, self._retired = store.decisions.rewordings(document.id), store.decisions.retired(document.id)

    def with_id(self, question: str) -> Candidate:
        return self.of(self._stored(question))

    def of(self, question: Question) -> Candidate:
        """If the rules have put another in its place, it has that one's words, but for those that a person wrote."""
        origin = self._origin(question)
        if origin.id not in self._retired:
            return Candidate(question, question, origin)
        if (successor := self._successor(origin)) is None:
            return Candidate(question, question, origin, self._retired[origin.id])
        current = replace(question, evidence=successor.evidence)
        if question.question == origin.question:
            current = replace(current, question=successor.question)
        if question.answer == origin.answer:
            current = replace(
                current, answer=successor.answer, answers=successor.answers, unordered=successor.unordered
            )
        return Candidate(question, current, successor)

    def _stored(self, question: str) -> Question:
        if (stored := self._store.asked.get(question)) is None:
            raise StoreError("That question was just generated anew; try again.")
        return stored

    def _origin(self, question: Question) -> Question:
        wordings = [question.id]
        while (earlier := self._rewordings.get(wordings[-1])) and earlier not in wordings:
            wordings.append(earlier)
        return self._stored(wordings[-1]) if len(wordings) > 1 else question

    def _successor(self, retired: Question) -> Question | None:
        """The one that a correction changed it to, or one with the same words."""
        if retired.is_rival:
            return None
        reason = self._retired[retired.id]
        named = [question for question in self._asked_now if changed_by_a_correction(question) == reason]
        alike = [question for question in self._asked_now if question.question == retired.question]
        return next(iter(named + sorted(alike, key=lambda question: question.answer != retired.answer)), None)

    @cached_property
    def _asked_now(self) -> list[Question]:
        chosen = Filter(documents=(self.document.id,), archived=None, min_quality=0)
        return [q for q in self._store.questions(chosen) if q.id not in self._retired and q.id not in self._rewordings]
