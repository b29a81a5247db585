"""A document's handout as the store has it, or as it would be suggested."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from workbench.corpus import Question
from workbench.corpus.handout import BEST, Pick, Setup
from workbench.corpus.question import UNDER_THE_LINE
from workbench.quiz.candidates import Candidate
from workbench.quiz.picking import Picker, Slot, merged
from workbench.services.candidates import Candidates
from workbench.store import Filter
from workbench.store.store import Tables


class Handout:
    """As it is when it is read. `chosen` narrows what is suggested."""

    def __init__(self, store: Tables, candidates: Candidates, chosen: Filter) -> None:
        self._store, self._chosen, self.candidates = store, chosen, candidates
        self.document = candidates.document
        self.picker = Picker(self.document, candidates.shapes)
        self.picks = {pick.question: pick for pick in store.picks.of(self.document.id)}
        self._picked = {name: candidates.with_id(name) for name, pick in self.picks.items() if pick.is_picked}
        self.setup = store.picks.setup(self.document.id) or Setup(count=len(self._picked) or BEST)

    @cached_property
    def questions(self) -> list[Question]:
        """Those that the filter lets through."""
        return list(self._store.questions(replace(self._chosen, documents=(self.document.id,))))

    @cached_property
    def offered(self) -> list[Candidate]:
        """Without those that stand for the same as another, or as a pick."""
        generated = [self.candidates.of(question) for question in self.questions if question.status != "human"]
        standing = [*self._picked.values(), *generated]
        stood_for = {candidate.origin.id for candidate in standing if candidate.origin.id != candidate.id}
        return [candidate for candidate in generated if candidate.id not in stood_for]

    @cached_property
    def slots(self) -> list[Slot]:
        return self.picker.slots(self.picks.values(), self._picked) if self.picks else self.set_up([], self.setup)

    @cached_property
    def rows(self) -> dict[str, Slot]:
        """By id: those on the sheet in its order, then the others that could be."""
        rows = {slot.pick.question: slot for slot in self.slots}
        taken_out = [self.candidates.with_id(name) for name in self.picks if name not in rows]
        came_with_it = [Candidate.of(question) for question in self.questions if question.status == "human"]
        for candidate in (*taken_out, *came_with_it, *(c for c in self.offered if c.question.answer)):
            if candidate.id not in rows and candidate.stored.decision not in ("replaced", "withdrawn"):
                rows[candidate.id] = self.picker.as_picked(candidate, self.pick_of(candidate))
        return rows

    @cached_property
    def rows_with_less_sure(self) -> dict[str, Slot]:
        """After the others come those that were dropped only for their quality, the surest first."""
        chosen = replace(self._chosen, documents=(self.document.id,), statuses=("dropped",), order="surest first")
        dropped = [q for q in self._store.questions(chosen) if q.reason == UNDER_THE_LINE and q.answer]
        unlisted = [Candidate.of(question) for question in dropped if question.id not in self.rows]
        return self.rows | {c.id: self.picker.as_picked(c, c.unpicked()) for c in unlisted}

    def set_up(self, slots: Sequence[Slot], setup: Setup, changes_form: bool = False) -> list[Slot]:
        """The questions that a person has touched stay. The others are suggested anew."""
        fixed = [slot for slot in slots if not slot.pick.is_suggested]
        if changes_form:
            fixed = self.picker.reformed(fixed, setup)
        decided = {pick.question for pick in self.picks.values() if not pick.is_suggested}
        offered = [candidate for candidate in self.offered if candidate.id not in decided]
        return merged(slots, [*fixed, *self.picker.suggested(fixed, offered, setup)])

    def pick_of(self, candidate: Candidate) -> Pick:
        return self.picks.get(candidate.id) or candidate.unpicked()
