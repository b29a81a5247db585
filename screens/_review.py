import random
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

from workbench.corpus import Document, Question
from workbench.study._review import Review
from workbench.study._rubric import COMMENT, COMPETENCE

from ._base import WorkbenchScreen
from ._dialogs import Form, text_field
from ._widgets.pane import Drawing, Pane
from ._widgets.question_detail import answer_line
from ._widgets.recipe_text import draw_plain
from ._widgets.text import CURSOR, HEADING, MUTED, lines, plain


class ReviewScreen(WorkbenchScreen):
    SECTION = "Review"
    HELP = """\
Each digit scores the marked criterion, from 1 (worst) to 5, saves it at once, and moves on.
The review takes the questions that you had not finished when it began, under the Questions screen's filter.
A comment belongs to the question in view: write it before the last digit, or press b first."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "score(1)", "Score", key_display="1-5", id="review.1"),
        *(Binding(str(n), f"score({n})", f"Score {n}", show=False, id=f"review.{n}") for n in range(2, 6)),
        Binding("s,l,right", "step(1)", "Skip", id="review.skip"),
        Binding("b,h,left", "step(-1)", "Previous", id="review.previous"),
        Binding("j,down", "criterion(1)", "Next criterion", show=False, id="review.next_criterion"),
        Binding("k,up", "criterion(-1)", "Previous criterion", show=False, id="review.previous_criterion"),
        Binding("u", "undo", "Undo", id="review.undo"),
        Binding("c", "comment", "Comment", id="review.comment"),
        Binding("m", "app.means", "Means", id="review.means"),
        Binding("x", "shuffle", "Shuffle", show=False, id="review.shuffle"),
        Binding("w", "why", "Why", id="review.why"),
        Binding("escape", "app.pop_screen", "Back", id="review.back"),
    ]

    def __init__(self, review: Review) -> None:
        super().__init__()
        self.review = review
        self.question: Question | None = None
        self._document: Document | None = None
        self._title, self._shows_why = "", False
        self.card, self.recipe = Static(id="card"), Pane(self._draw_recipe)

    def compose_body(self) -> ComposeResult:
        with Container(id="review"):
            yield self.recipe
            yield self.card

    def reload(self) -> None:
        # A generation may have deleted an unrated question since the review began.
        while (wanted := self.review.question) and self.store.asked.get(wanted) is None:
            self.review.go_to(self.review.position + 1)
        question = self.store.asked.get(wanted) if wanted else None
        if question and (self._document is None or self._document.id != question.document):
            self._document = self.store.library.get(question.document)
            self._title = self.store.library.listing(question.document).title
        if question != self.question:
            self.question = question
            self.recipe.redraw()
        self.card.update(self._card())
        self.show_status()

    def status(self) -> str:
        total = len(self.review.questions)
        return f"Rater {self.review.rater} · {min(self.review.position + 1, total):,} of {total:,} to score"

    def _card(self) -> Content:
        if self.question is None:
            return plain("That was the last question.\nPress m for the means, b to go back, or Esc to leave.")
        values = self.review.values
        rows = [plain(self.question.question, "bold"), answer_line(self.question)]
        if self._shows_why:
            rows.append(plain(f"Why: {'; '.join(self.question.evidence.reasoning)}", MUTED))
        rows.append(Content(""))
        for number, criterion in enumerate(COMPETENCE):
            is_next = number == self.review.criterion
            label = plain(
                f"{'>' if is_next else ' '} {criterion.label:<19} [{values.get(criterion.name, ' ')}]",
                CURSOR * is_next,
            )
            rows.append(label + plain(f" {criterion.guidance}" * is_next, MUTED))
        if COMMENT in values:
            rows.append(plain("  Comment: ", MUTED) + plain(str(values[COMMENT])))
        return lines(*rows)

    def _draw_recipe(self, width: int) -> Drawing:
        if self.question is None or self._document is None:
            return [], 0, 0
        spans = self.question.evidence.spans
        drawn, focus, _ = draw_plain(
            self._document, spans if self._shows_why else (), spans[-1][0] if spans else 0, width
        )
        return [plain(f" {self._title}", HEADING), *drawn], focus + 1, 1

    def action_score(self, value: int) -> None:
        if self.question and self.store.asked.get(self.question.id) is None:
            self.workbench.tell("A generation has just replaced that question, so it was not scored.")
        else:
            self.review.score(value)
        self.reload()

    def action_step(self, by: int) -> None:
        self.review.go_to(self.review.position + by)
        self.reload()

    def action_criterion(self, by: int) -> None:
        self.review.move_criterion(by)
        self.reload()

    def action_undo(self) -> None:
        undone = self.review.undo()
        self.workbench.tell("Took back the last score or comment." if undone else "There is nothing to undo.")
        self.reload()

    def action_comment(self) -> None:
        if self.question:
            text = text_field(str(self.review.values.get(COMMENT, "")))
            self.app.push_screen(
                Form("Comment on this question", {"Comment": text}, lambda: self.review.comment(text.value))
            )

    def action_shuffle(self) -> None:
        self.review.shuffle_rest(random.Random(self.review.rater))
        self.workbench.tell("The questions still to come are now in random order.")
        self.reload()

    def action_why(self) -> None:
        self._shows_why = not self._shows_why
        self.recipe.redraw()
        self.reload()
