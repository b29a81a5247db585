from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content

from workbench.corpus.review import Proposal

from ..common.screen import WorkbenchScreen
from ..widgets.frame import Card
from ..widgets.pane import Drawing, Pane
from ..widgets.question_detail import answer_line
from ..widgets.step_text import draw_plain
from ..widgets.text import MUTED, keyed, lines, plain
from . import model_forms

_EMPTY = """\
No proposal is waiting.
Press `n` to have a language model review the questions, and propose rejections and rewordings."""


class ProposalsScreen(WorkbenchScreen):
    SECTION = "Questions"
    HELP = """\
A language model's proposals, one at a time. Nothing changes until you take one, which makes it your own decision.
A rewording keeps the answer and the evidence. A proposal that you leave is not made again.
A new review takes the undecided questions under the Questions screen's filter."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "take", "Take", id="proposals.take", tooltip="Take this proposal"),
        Binding("l", "leave", "Leave", id="proposals.leave", tooltip="Leave the question as it is"),
        Binding("j,down", "move(1)", "Next", key_display="j/k", id="proposals.next"),
        Binding("k,up", "move(-1)", "Previous", show=False, id="proposals.previous"),
        Binding("u", "undo", "Undo", id="proposals.undo"),
        Binding("n", "new", "New review", id="proposals.new"),
        Binding("escape", "app.pop_screen", "Back", id="proposals.back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.text, self.card = Pane(self._draw_text), Card("A language model's proposals", id="card")
        self.proposal: Proposal | None = None
        self._position = self._count = 0
        self._undoings: list[tuple[int, Callable[[], object]]] = []  # each after the position to go back to

    def compose_body(self) -> ComposeResult:
        with Container(id="review"):
            yield self.text
            yield self.card

    def reload(self) -> None:
        self._count = self.store.reviews.count_proposals()
        self._position = max(min(self._position, self._count - 1), 0)
        if (proposal := next(iter(self.store.reviews.proposals(self._position, 1)), None)) != self.proposal:
            self.proposal = proposal
            self.text.redraw()
            self.refresh_bindings()
        self.text.display = proposal is not None
        self.text.border_title = self.store.library.listing(proposal.question.document).title if proposal else None
        self.card.update(_card(proposal) if proposal else keyed(_EMPTY))
        self.show_status()

    def status(self) -> str:
        return f"Proposal {self._position + 1:,} of {self._count:,}" if self._count else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.proposal is not None or action not in ("take", "leave", "move")

    def _draw_text(self, width: int) -> Drawing:
        if self.proposal is None:
            return [], 0, 0
        name, spans = self.proposal.question.document, self.proposal.question.evidence.spans
        return draw_plain(self.store.library.get(name), spans, spans[-1][0] if spans else 0, width)

    def action_move(self, by: int) -> None:
        self._position += by
        self.reload()

    def action_take(self) -> None:
        if self.proposal:
            step = self.store.reviews.take(self.proposal, self.workbench.rater)
            self._settled(partial(self.store.decisions.undo_step, step))

    def action_leave(self) -> None:
        if self.proposal:
            self.store.reviews.leave(self.proposal, self.workbench.rater)
            self._settled(partial(self.store.reviews.reopen, self.proposal))

    def _settled(self, undo: Callable[[], object]) -> None:
        self._undoings.append((self._position, undo))
        self.app.clear_notifications()  # one would hide the next proposal
        self.reload()

    def action_undo(self) -> None:
        if not self._undoings:
            self.workbench.tell("There is nothing to undo.")
            return
        self._undoings[-1][1]()
        self._position = self._undoings.pop()[0]
        self.reload()

    def action_new(self) -> None:
        self.app.push_screen(model_forms.review(self.workbench, self.workbench.question_filter))


def _card(proposal: Proposal) -> Content:
    question, review = proposal
    change = plain("Reword: ", "bold") + plain(review.wording) if review.wording else plain("Reject it.", "bold")
    reason = plain(f"The model {review.model} says: ", MUTED) + plain(review.reason or "nothing more")
    return lines(plain(question.question, "bold"), answer_line(question), Content(""), change, reason)
