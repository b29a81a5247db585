"""What the quick review and a study's rating share: one key for each judgement, saved at once."""

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

from workbench.corpus import WorkbenchError
from workbench.corpus.study import COMMENT
from workbench.study.review import Review

from ..widgets.frame import Card
from ..widgets.pane import Drawing, Pane
from ..widgets.text import CURSOR, DOUBT, KEY, MUTED, keyed, lines, plain
from .dialogs import Form, Page, text_field
from .screen import WorkbenchScreen

SCORING_KEYS: list[BindingType] = [
    *(Binding(str(n), f"score({n})", f"Score {n}", show=False, id=f"review.{n}") for n in (*range(1, 10), 0)),
    Binding("s,l,right", "step(1)", "Skip", id="review.skip"),
    Binding("b,h,left", "step(-1)", "Previous", id="review.previous", tooltip="Go back to the previous question"),
    Binding("j,down", "criterion(1)", "Next criterion", show=False, id="review.next_criterion"),
    Binding("k,up", "criterion(-1)", "Previous criterion", show=False, id="review.previous_criterion"),
    Binding("u", "undo", "Undo", id="review.undo", tooltip="Take back the last score, comment or decision"),
    Binding("c", "comment", "Comment on this question", show=False, id="review.comment"),
    Binding("g", "guidelines", "Show what each score means", show=False, id="review.guidelines"),
]


class ScoringScreen(WorkbenchScreen):
    def __init__(self, review: Review) -> None:
        super().__init__()
        self.review, self._heading = review, Content("")
        self.card, self.text = Card("Question", id="card"), Pane(self.draw_text, title="Text")

    def compose_body(self) -> ComposeResult:
        with Container(id="review"):
            yield self.text
            yield self.card

    def draw_text(self, width: int) -> Drawing:
        raise NotImplementedError

    def judgements(self) -> list[Content]:
        """The scores so far, and the points of the criterion in turn. Its height stays the same for all of them."""
        criteria, values = self.review.rubric.criteria, self.review.values
        current = criteria[self.review.criterion]
        marks = []
        for criterion in criteria:
            mark = f"{criterion.label}\xa0[{values.get(criterion.name, '·')}]"
            marks.append(plain(f">{mark}", CURSOR) if criterion is current else plain(f" {mark}"))
        rows = [Content(" ").join(marks), plain(current.prompt or current.label, "bold")]
        rows += [plain(f" {point} ", KEY) + plain(text) for point, text in list(current.points.items())[:10]]
        most_points = min(max(len(criterion.points) for criterion in criteria), 10)
        rows += [Content("")] * (most_points - len(current.points))
        if COMMENT in values:
            rows.append(plain("Comment: ", MUTED) + plain(str(values[COMMENT])))
        elif self.review.awaits_comment:
            rows.append(keyed("That score needs a comment: press `c`.", DOUBT))
        return rows

    def show_card(self, *rows: Content) -> None:
        self._heading = rows[0]
        self.card.update(lines(*rows))
        has_an_item = self.review.item is not None
        self.card.border_subtitle = keyed("Press a `digit` to score  `c` comment  `g` guide") if has_an_item else None
        if self.text.display != has_an_item:
            self.text.display = has_an_item
            self.set_focus(self.text if has_an_item else None)
            self.refresh_bindings()
        self.show_status()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.review.item is not None or (action, parameters) != ("step", (1,))

    def action_score(self, value: int) -> None:
        criterion, item = self.review.rubric.criteria[self.review.criterion], self.review.item
        is_last = criterion is self.review.rubric.criteria[-1]
        self.app.clear_notifications()
        try:
            if not self.review.score(value):
                if item:
                    self.workbench.tell(f"{criterion.label} takes {criterion.range}.")
            elif is_last and self.review.item == item and self.review.awaits_comment:
                self.action_comment()
        finally:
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
        if self.review.item is None:
            return
        text, is_needed = text_field(str(self.review.values.get(COMMENT, ""))), self.review.awaits_comment

        def accept() -> None:
            if is_needed and not any(character.isalpha() for character in text.value):
                raise WorkbenchError("Say in a few words what is wrong, or press Esc.")
            self.review.comment(text.value)

        title = "A low score needs a comment" if is_needed else "Comment on this question"
        self.app.push_screen(Form(title, {"Question": Static(self._heading, classes="value"), "Comment": text}, accept))

    def action_guidelines(self) -> None:
        self.app.push_screen(Page("Guidelines", plain(self.review.rubric.in_words()), wraps=True))
