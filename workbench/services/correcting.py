"""One person at work on one recipe. Each edit commits with its questions, or not at all."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.competence.generation import questions_of
from workbench.competence.remembered_prepositions import without_a_model
from workbench.corpus import Document, Question, WorkbenchError
from workbench.corpus.question import BY_A_CORRECTION, changed_by_a_correction
from workbench.editing.difference import Change, difference
from workbench.editing.losses import Loss, losses
from workbench.editing.patches import patch_between, patched, reverse
from workbench.editing.state import released
from workbench.recipes.kitchen.simulation import Kitchen, cook
from workbench.selection.keeping import selected
from workbench.services.provenance import generated_with
from workbench.store import Filter
from workbench.store.corrections import Correction
from workbench.store.serialising import now
from workbench.store.store import Tables


class OvertakenError(WorkbenchError):
    """The recipe changed after the edit was begun."""


class _Asked(NamedTuple):
    """What the rules make of one state of the recipe. One that a person has accepted counts as kept."""

    kitchen: Kitchen
    kept: list[Question]
    dropped: list[Question]


class _Keeping(NamedTuple):
    question: Question
    steps: list[int]  # of decisions
    revision: int


class Correcting:
    def __init__(self, store: Tables, name: str, author: str) -> None:
        self._store, self._name, self.author = store, name, author
        self.changes: list[Change] = []  # by the last edit, whoever made it
        self.losses: dict[str, Loss] = {}  # why each of those that went did, by its id
        self.retired: set[str] = set()  # the ids of those that stay for their ratings
        self.outdated: set[str] = set()  # and of those that stay because someone accepted them
        self._keepings: list[_Keeping] = []
        self._load()
        self._before = self._asked
        if self.document.kind != "recipe" or not self.document.is_annotated:
            remedy = "press g to annotate it first" if self.document.kind == "recipe" else "this is a passage"
            raise WorkbenchError(f"Only a recipe's annotation can be corrected: {remedy}.")

    @property
    def document(self) -> Document:
        return self.kitchen.document

    @property
    def kitchen(self) -> Kitchen:
        return self._asked.kitchen

    @property
    def questions(self) -> list[Question]:
        return self._asked.kept

    @property
    def dropped(self) -> list[Question]:
        return self._asked.dropped

    def _load(self) -> None:
        store, name = self._store, self._name
        self._seen = self._state()  # first, so that a change during the reading is noticed
        self._options = generated_with(store, name)
        kitchen, self.history = cook(store.library.get(name), self._options.models), store.corrections.of(name)
        self._asked = self._as_stored(kitchen)
        self._prepositions = without_a_model(self._options)

    def _stored(self, statuses: tuple[str, ...], decision: str) -> list[Question]:
        chosen = Filter(documents=(self._name,), archived=None, statuses=statuses, decisions=(decision,))
        return list(self._store.asked.page(chosen))

    def _as_stored(self, kitchen: Kitchen) -> _Asked:
        kept = self._store.asked.kept_by_the_rules(self._name)
        others = {question.id for question in kept}.union(self._store.decisions.retired(self._name))
        kept += [replace(q, decision="") for q in self._stored(("kept",), "accepted") if q.id not in others]
        return _Asked(kitchen, kept, self._stored(("dropped",), ""))

    def _accepted(self) -> set[str]:
        return {question.id for question in self._stored(("kept",), "accepted")}

    def _as_proposed(self, kitchen: Kitchen, questions: Sequence[Question]) -> _Asked:
        accepted = self._accepted()
        questions = [replace(q, status="kept", reason="") if q.id in accepted else q for q in questions]
        return _Asked(kitchen, *([q for q in questions if q.status == status] for status in ("kept", "dropped")))

    def _compare(self, changes: list[Change] | None = None) -> None:
        """With the recipe as it was before the last edit."""
        before, now = self._before, self._asked
        self.changes = difference(before.kept, before.kitchen, now.kept, now.kitchen) if changes is None else changes
        gone = [old for old, new in self.changes if old and not new]
        self.losses = losses(gone, before.kitchen, before.dropped, now.dropped, now.kitchen) if gone else {}
        self.outdated = self._accepted() & {old.id for old, _ in self.changes if old}

    def _state(self) -> tuple[int, int | None]:
        """The recipe's revision, and the generation of its questions."""
        return self._store.library.revisions([self._name])[self._name], self._store.asked.generation_of(self._name)

    def catch_up(self) -> str:
        """What others have done to the annotation since it was last read, in words."""
        if self._state() == self._seen:
            return ""
        revision, before = self._seen[0], self._asked
        self._load()
        if revision == self._seen[0]:
            return ""
        self._before, self.retired = before, set()
        self._compare()
        their_edits = [in_words(correction) for correction in self.history if correction.revision > revision]
        return "; ".join(their_edits[-3:]) or "A job annotated this recipe"

    def edit(self, document: Document, summary: str) -> None:
        if document != self.document:
            self._commit("edit", self._with_states(document) if document.verified else document, summary)

    def _with_states(self, document: Document) -> Document:
        """A verified recipe keeps the state that its verifier saw, as labels; a later edit brings them up to date."""
        is_verification = not self.document.verified or document.predicted != self.document.predicted
        kitchen = self.kitchen if is_verification else cook(released(document, self.document), self._options.models)
        return replace(
            document, states=tuple(state._replace(confidence=1.0, confidences=()) for state in kitchen.states())
        )

    def keep(self, proposal: Question) -> None:
        """Accept a dropped question. It takes the place of an accepted one that the last edit made out of date."""
        decisions, steps = self._store.decisions, list[int]()
        replaced = [old for old, loss in self.losses.items() if loss.proposal == proposal and old in self.outdated]
        with self._store.transaction():
            for decide, question in [(decisions.accept, proposal.id), *((decisions.reject, old) for old in replaced)]:
                earlier = decisions.last_step(self.author)
                decide(question, self.author)
                steps += {decisions.last_step(self.author)} - {earlier}
        self._keepings.append(_Keeping(proposal, steps, self._seen[0]))
        self._asked = self._as_stored(self.kitchen)
        self._compare()

    def undo_keeping(self) -> Question | None:
        """The last, if no edit has come since."""
        if not self._keepings or self._keepings[-1].revision != self._seen[0]:
            return None
        with self._store.transaction():
            for step in self._keepings[-1].steps:
                self._store.decisions.undo_step(step)
        self._asked = self._as_stored(self.kitchen)
        question = self._keepings.pop().question
        self._compare()
        return question

    def stacks(self) -> tuple[list[Correction], list[Correction]]:
        """The edits that can be undone, and redone; the next is the last."""
        done, undone = list[Correction](), list[Correction]()
        for correction in self.history:
            if correction.kind == "undo":
                undone.append(done.pop())
            elif correction.kind == "redo":
                done.append(undone.pop())
            else:
                done.append(correction)
                undone = []
        return done, undone

    def undo(self) -> None:
        if not (done := self.stacks()[0]):
            raise WorkbenchError("There is nothing to undo.")
        self._commit("undo", patched(self.document, reverse(done[-1].patch)), done[-1].summary)

    def redo(self) -> None:
        if not (undone := self.stacks()[1]) or self.history[-1].revision != self._seen[0]:
            raise WorkbenchError("There is nothing to redo.")
        self._commit("redo", patched(self.document, undone[-1].patch), undone[-1].summary)

    def _commit(self, kind: str, document: Document, summary: str) -> None:
        store, kitchen = self._store, cook(document, self._options.models, self.kitchen)
        proposed = questions_of(kitchen, self._options.for_proposing, self._prepositions) if document.has_events else []
        questions = selected(document, proposed, self._options)
        asked, ids = self._as_proposed(kitchen, questions), {question.id for question in questions}
        changes = difference(self.questions, self.kitchen, asked.kept, kitchen)
        # Someone who keeps "five" halfway through their corrections does not want it beside "six".
        overtaken = [keeping for keeping in self._keepings if keeping.question.id not in ids]
        patch = patch_between(self.document, document)
        correction = Correction(self._seen[0] + 1, kind, self.author, now(), summary, patch)
        reasons = {change.before.id: _reason(change.after) for change in changes if change.before}
        with store.transaction():
            if is_current := self._state()[0] == self._seen[0]:
                store.library.update([document])
                store.corrections.add(self._name, correction)
                for keeping in overtaken:
                    for step in keeping.steps[:1]:
                        store.decisions.undo_step(step)
                retired = store.asked.replace({self._name: questions}, self._seen[1], reasons)
        if not is_current:
            raise OvertakenError(f"Not saved, because the recipe has just changed. {self.catch_up()}.")
        self._before, self._asked = self._asked, asked
        self._keepings = [keeping for keeping in self._keepings if keeping not in overtaken]
        self.retired = retired - {keeping.question.id for keeping in overtaken}
        self._compare(changes)
        self.history.append(correction)
        self._seen = correction.revision, self._seen[1]


def in_words(correction: Correction) -> str:
    verb = {"edit": "", "undo": "undid ", "redo": "redid "}[correction.kind]
    return f"{correction.author}: {verb}{correction.summary}"


def _reason(successor: Question | None) -> str:
    if successor is None:
        return f"{BY_A_CORRECTION} took it away"
    return changed_by_a_correction(successor)
