"""Accept, reject, reword, add and undo: one set of keys for every screen that shows questions."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual.binding import Binding, BindingType

from workbench.corpus import Question, WorkbenchError

from .dialogs import Form, text_field
from .screen import WorkbenchScreen

DECIDING_HELP = """\
`a` accepts a question, `x` rejects it, `i` rewords it, `n` adds your own, and `u` undoes your last decision.
Decisions are saved at once, outlive every generation, and hold for every export."""


class DecidingScreen(WorkbenchScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "accept", "Accept", id="decide.accept", tooltip="Accept the question"),
        Binding("x", "reject", "Reject", id="decide.reject", tooltip="Reject the question"),
        Binding("i", "reword", "Reword", id="decide.reword", tooltip="Reword the question or its answer"),
        Binding("n", "add", "Add a question of your own", show=False, id="decide.add"),
        Binding("u", "undo", "Undo your last decision", show=False, id="decide.undo"),
    ]

    step_made = 0  # by the last key; 0 if the question was decided so already

    @property
    def at_hand(self) -> Question | None:
        """The question that a key decides on."""
        raise NotImplementedError

    @property
    def document_at_hand(self) -> str | None:
        return self.at_hand.document if self.at_hand else None

    def decided(self, question: str, moves_on: bool) -> None:
        """Show the store as it now is. `question` is the id of the one decided on, or of the new one."""
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.at_hand is not None if action in ("accept", "reject", "reword") else True

    @contextmanager
    def _noting_the_step(self) -> Iterator[None]:
        before = self.store.decisions.last_step(self.workbench.rater)
        yield
        after = self.store.decisions.last_step(self.workbench.rater)
        self.step_made = after if after != before else 0

    def action_accept(self) -> None:
        if question := self.at_hand:
            with self._noting_the_step():
                self.store.decisions.accept(question.id, self.workbench.rater)
            self.app.clear_notifications()  # one may offer to undo an earlier decision
            self.decided(question.id, moves_on=True)

    def action_reject(self) -> None:
        if question := self.at_hand:
            with self._noting_the_step():
                self.store.decisions.reject(question.id, self.workbench.rater)
            self.workbench.tell("Rejected. Press u to undo.")
            self.decided(question.id, moves_on=True)

    def action_reword(self) -> None:
        if (question := self.at_hand) is None:
            return
        wording, answer = text_field(question.question), text_field(question.answer)
        wording.select_on_focus = answer.select_on_focus = False

        def save() -> None:
            with self._noting_the_step():
                new = self.store.decisions.reword(question.id, wording.value, answer.value, self.workbench.rater)
            self.decided(new, moves_on=False)

        self.app.push_screen(Form("Reword the question", {"Question": wording, "Answer": answer}, save))

    def action_add(self) -> None:
        if (document := self.document_at_hand) is None:
            raise WorkbenchError("Open a document from the library, and add the question there.")
        wording, answer = text_field(), text_field()

        def save() -> None:
            with self._noting_the_step():
                new = self.store.decisions.add(document, wording.value, answer.value, self.workbench.rater)
            self.decided(new, moves_on=False)

        title = f"Add a question about “{self.store.library.listing(document).title}”"
        self.app.push_screen(Form(title, {"Question": wording, "Answer": answer}, save))

    def action_undo(self) -> None:
        if (question := self.store.decisions.undo(self.workbench.rater)) is None:
            self.workbench.tell("You have made no decision to undo.")
        else:
            self.workbench.tell(f"Undone: “{question.question}” is as it was before your decision.")
            self.decided(question.id, moves_on=False)
