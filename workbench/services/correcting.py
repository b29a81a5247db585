"""One person at work on one recipe. Each edit commits with its questions, or not at all."""

from dataclasses import replace

from workbench.competence.generation import questions_of
from workbench.competence.remembered_prepositions import without_a_model
from workbench.corpus import Document, Question, WorkbenchError
from workbench.corpus.question import BY_A_CORRECTION, changed_by_a_correction
from workbench.editing.difference import Change, difference
from workbench.editing.patches import patch_between, patched, reverse
from workbench.editing.state import released
from workbench.recipes.kitchen.simulation import cook
from workbench.selection.keeping import selected
from workbench.services.provenance import generated_with
from workbench.store.corrections import Correction
from workbench.store.serialising import now
from workbench.store.store import Tables


class OvertakenError(WorkbenchError):
    """The recipe changed after the edit was begun."""


class Correcting:
    def __init__(self, store: Tables, name: str, author: str) -> None:
        self._store, self._name, self.author = store, name, author
        self.changes: list[Change] = []  # by the last edit, whoever made it
        self.retired: set[str] = set()  # the ids of those that stay for their ratings
        self.dropped: list[Question] = []  # after this person's last edit
        self._load()
        if self.document.kind != "recipe" or not self.document.is_annotated:
            remedy = "press g to annotate it first" if self.document.kind == "recipe" else "this is a passage"
            raise WorkbenchError(f"Only a recipe's annotation can be corrected: {remedy}.")

    @property
    def document(self) -> Document:
        return self.kitchen.document

    def _load(self) -> None:
        store, name = self._store, self._name
        self._seen = self._state()  # first, so that a change during the reading is noticed
        self._options = generated_with(store, name)
        self.kitchen, self.history = cook(store.library.get(name), self._options.models), store.corrections.of(name)
        self.questions = store.asked.kept_by_the_rules(name)
        self._prepositions = without_a_model(self._options)

    def _state(self) -> tuple[int, int | None]:
        """The recipe's revision, and the generation of its questions."""
        return self._store.library.revisions([self._name])[self._name], self._store.asked.generation_of(self._name)

    def catch_up(self) -> str:
        """What others have done to the annotation since it was last read, in words."""
        if self._state() == self._seen:
            return ""
        revision, questions, kitchen = self._seen[0], self.questions, self.kitchen
        self._load()
        if revision == self._seen[0]:
            return ""
        self.changes, self.retired = difference(questions, kitchen, self.questions, self.kitchen), set()
        self.dropped = []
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
        changes = difference(self.questions, self.kitchen, questions, kitchen)
        patch = patch_between(self.document, document)
        correction = Correction(self._seen[0] + 1, kind, self.author, now(), summary, patch)
        reasons = {change.before.id: _reason(change.after) for change in changes if change.before}
        with store.transaction():
            if is_current := self._state()[0] == self._seen[0]:
                store.library.update([document])
                store.corrections.add(self._name, correction)
                self.retired = store.asked.replace({self._name: questions}, self._seen[1], reasons)
        if not is_current:
            raise OvertakenError(f"Not saved, because the recipe has just changed. {self.catch_up()}.")
        self.kitchen, self.questions, self.changes = kitchen, [q for q in questions if q.status == "kept"], changes
        self.dropped = [question for question in questions if question.status == "dropped"]
        self.history.append(correction)
        self._seen = correction.revision, self._seen[1]


def in_words(correction: Correction) -> str:
    verb = {"edit": "", "undo": "undid ", "redo": "redid "}[correction.kind]
    return f"{correction.author}: {verb}{correction.summary}"


def _reason(successor: Question | None) -> str:
    if successor is None:
        return f"{BY_A_CORRECTION} took it away"
    return changed_by_a_correction(successor)
