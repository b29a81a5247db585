from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from workbench.corpus import Document, Evidence, Question
from workbench.corpus.text import counted
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.kitchen.simulation import cook

from ..common.deciding import DECIDING_HELP
from ..common.tabs import view_keys
from ..widgets.pane import Drawing, Pane
from ..widgets.question_detail import QUESTION_COLUMNS
from ..widgets.recipe_events import verb_of
from ..widgets.recipe_hidden import card_title, event_card
from ..widgets.recipe_kitchen import IngredientList, draw_vessels
from ..widgets.recipe_text import Look, RecipeText
from ..widgets.recipe_views import TITLES, RecipeViews
from ..widgets.table import Column, Table
from ..widgets.text import MUTED, keyed
from .base import DocumentScreen

VIEWS = ("Text", "Graph", "Grid", "Index", "Questions")


def _event_of(question: Question) -> int | None:
    return question.evidence.events[0] if question.evidence.events else None


class RecipeScreen(DocumentScreen):
    VIEWS = VIEWS
    HELP = f"""\
`j` and `k` move through the recipe's actions, in every view. The foot of the screen shows what each vessel then holds.
Text: the line that begins with ↳ says what the action leaves unsaid, and `t` shows this for every action. \
Among the ingredients, + goes in now and ✓ has been used. Tab goes to the list, to scroll it.
Graph: ingredients come in from the left, and run down into the dish. → names a result, and ○ is food that goes no \
further. Grid: where each food is at each action. Index: what happens in each place.
Enter on a question marks its evidence with * in the other views, and Enter there comes back.
? marks what is doubtful. If something is wrong, `w` says what is in the food, `b` where it is, and `E` anything else.
`I` adds the details: ingredients are underlined, ‹tools› and «places» bracketed, and a card says how sure each role is.
{DECIDING_HELP}"""

    BINDINGS: ClassVar[list[BindingType]] = [
        *view_keys(VIEWS, "recipe"),
        Binding("j,down", "move(1)", "Move", key_display="j/k", id="recipe.next", tooltip="Next action"),
        Binding("k,up", "move(-1)", "Previous action", show=False, id="recipe.previous"),
        Binding("home", "end(0)", "First action", show=False, id="recipe.first"),
        Binding("G,end", "end(-1)", "Last action", show=False, id="recipe.last"),
        Binding("l,right", "turn(1)", "Next view", show=False, id="recipe.next_view"),
        Binding("h,left", "turn(-1)", "Previous view", show=False, id="recipe.previous_view"),
        Binding("enter", "follow", "Follow", id="recipe.follow", tooltip="Go to a question, or to its evidence"),
        Binding("E", "edit", "Correct", id="recipe.edit", tooltip="Correct how this action is read"),
        Binding("w", "correct('contents')", "Say what is in this action's food", show=False, id="recipe.contents"),
        Binding(
            "b", "correct(\"hidden('Habitat')\")", "Say where this action's food is", show=False, id="recipe.habitat"
        ),
        Binding("t", "hidden", "Unsaid", id="recipe.hidden", tooltip="Show what every action leaves unsaid"),
        Binding("o", "handout", "Quiz", id="recipe.handout", tooltip="Make a quiz or a handout"),
        Binding("r", "review", "Review", id="recipe.review", tooltip="Score this recipe's questions"),
        Binding("d", "dropped", "Show or hide the dropped and retired questions", show=False, id="recipe.dropped"),
        Binding("g", "generate", "Generate for this recipe", show=False, id="recipe.generate"),
        Binding("escape", "app.pop_screen", "Back", id="recipe.back"),
    ]

    def __init__(self, document: Document, title: str, models: Path, question: Question | None = None) -> None:
        super().__init__(document.id, title, question)
        self._models = models
        self._cook(document)
        self.proven = question  # the question whose evidence is marked
        self.cursor = min((_event_of(question) if question else 0) or 0, max(len(self.kitchen.moments) - 1, 0))
        self._shows_all_hidden = False
        self._questions: list[Question] = []
        self.ingredients = Pane(self._draw_ingredients, "ingredients", title="Ingredients")
        self.text, self.drawing = Pane(self._draw_text, "text", title="Steps"), Pane(self._draw_view, "drawing")
        self.vessels = Pane(self._draw_vessels, "vessels")
        step = Column[Question]("Step", 4, self._step_of, right=True, style=MUTED)
        self.table = Table[Question](step, *QUESTION_COLUMNS, title="Questions")
        self.table.empty_message = "This recipe has no questions yet.\nPress `g` to generate them."

    def _cook(self, document: Document) -> None:
        self.kitchen = cook(document, self._models)
        self._text, self._ingredients = RecipeText(self.kitchen), IngredientList(self.kitchen)
        self._views, self._ticks = RecipeViews(self.kitchen, self._title), ""

    def compose_body(self) -> ComposeResult:
        yield self.tabs
        with Horizontal():
            yield Horizontal(self.ingredients, self.text, id="reading")
            yield Vertical(self.drawing, self.table, id="beside")
        yield Horizontal(self.detail, self.vessels, id="foot")

    def _step_of(self, question: Question) -> str:
        event, moments = _event_of(question), self.kitchen.moments
        return str(moments[event].event.step) if event is not None and event < len(moments) else ""

    @property
    def _moment(self) -> Moment | None:
        return self.kitchen.moments[self.cursor] if self.kitchen.moments else None

    @property
    def _evidence(self) -> Evidence:
        return self.proven.evidence if self.proven else Evidence()

    def reload(self) -> None:
        if (stored := self.store.library.get(self.kitchen.document.id)) != self.kitchen.document:
            self._cook(stored)
            self.cursor, self.proven = min(self.cursor, max(len(self.kitchen.moments) - 1, 0)), None
        current = self.table.current or self.proven
        self._questions = list(self.store.questions(self._filter))
        self.table.show_rows(self._questions, at=lambda question: current is not None and question.id == current.id)
        self._show()

    def status(self) -> str:
        place = f"Question {self.table.place}" if self.view == 4 else counted(len(self._questions), "question")
        document, moment = self.kitchen.document, self._moment
        step = f"Step {moment.event.step} of {len(document.steps)}" if moment else ""
        parts = [step, place, self.narrowing, _whose_annotation(document)]
        if self.workbench.shows_details:
            parts += [document.parser.partition(" ")[0], document.id]
        return " · ".join(filter(None, parts))

    def _show(self) -> None:
        super()._show()
        self.ingredients.display = bool(self.kitchen.document.ingredients)
        self.drawing.display, self.table.display = self.view != 4, self.view == 4
        self.drawing.border_title = TITLES[self._picture]
        self.set_focus((self.text, self.drawing, self.drawing, self.drawing, self.table)[self.view])
        self._show_foot()
        for pane in (self.text, self.drawing, self.vessels):
            pane.redraw()
        ticks = self._ingredients.marks(self.cursor, self._evidence.spans)
        if ticks != self._ticks:  # many events change none
            self._ticks = ticks
            self.ingredients.redraw()
        self.show_status()

    def _show_foot(self) -> None:
        """A narrow terminal has room for the card or the vessels."""
        moment, shows_details = self._moment, self.workbench.shows_details
        needs_the_card = self.proven is not None or moment is None or shows_details
        self.detail.display = needs_the_card or self.is_wide
        self.vessels.display = moment is not None and (self.is_wide or not needs_the_card)
        if moment:
            self.vessels.border_title = f"The kitchen after “{verb_of(moment.event)}” in step {moment.event.step}"
        if self.proven:
            self._fill_card("The question, and why", self._about(self.proven))
        elif moment is None:
            advice = "Press `g` to annotate this recipe and ask questions about it."
            self._fill_card(
                "", keyed("No action is marked in this recipe." if self.kitchen.document.layers else advice)
            )
        elif self.detail.display:
            width = self.app.size.width // (2 if self.is_wide else 1) - 4
            card = event_card(moment, self._text.hidden[self.cursor], width, shows_details)
            self._fill_card(card_title(moment.event, shows_details), card)

    @property
    def _picture(self) -> str:
        """The graph stands beside the text."""
        return VIEWS[self.view] if VIEWS[self.view] in TITLES else "Graph"

    def _draw_ingredients(self, width: int) -> Drawing:
        return self._ingredients.draw(self.cursor, self._evidence.spans, width)

    def _draw_text(self, width: int) -> Drawing:
        has_marks = self.workbench.shows_details or self.app.no_color
        look = Look(width, "all" if self._shows_all_hidden else "cursor", has_marks, self.has_class("-tall"))
        return self._text.draw(self._moment.event.span if self._moment else None, self._evidence.spans, look)

    def _draw_view(self, width: int) -> Drawing:
        return self._views.draw(self._picture, self.cursor, self._evidence.events, width, self.has_class("-tall"))

    def _draw_vessels(self, width: int) -> Drawing:
        return draw_vessels(self._moment, width) if self._moment else ([], 0, 0)

    def on_table_moved(self) -> None:
        if self.view == 4:
            self._prove_current()
            self._show()

    def _prove_current(self) -> None:
        self.proven = self.table.current
        event = _event_of(self.proven) if self.proven else None
        if event is not None and event < len(self.kitchen.moments):
            self.cursor = event

    def action_view(self, view: int) -> None:
        if self.view == 4:
            self._prove_current()
        elif view == 4 and not (self.proven and self.cursor in self.proven.evidence.events):
            later = (n for n, q in enumerate(self._questions) if (_event_of(q) or 0) >= self.cursor)
            self.table.cursor = next(later, max(len(self._questions) - 1, 0))
        self.view = view
        if view == 4:
            self._prove_current()
            self.table.refresh()
        self._show()

    def action_follow(self) -> None:
        self.action_view(0 if self.view == 4 else 4)

    @property
    def _stops(self) -> list[int]:
        """The graph, grid and index have only the events that are done, so there the cursor skips the others."""
        return [m.event.index for m in (self.kitchen.moments if self.view == 0 else self.kitchen.done)]

    def action_end(self, which: int) -> None:
        self.cursor, self.proven = (self._stops or [self.cursor])[which], None
        self._show()

    def action_move(self, by: int) -> None:
        onward = [stop for stop in self._stops[::by] if (stop - self.cursor) * by > 0]
        self.cursor, self.proven = onward[0] if onward else self.cursor, None
        self._show()

    def action_hidden(self) -> None:
        self._shows_all_hidden = not self._shows_all_hidden
        self.action_view(self.view if self.is_wide else 0)

    def action_edit(self) -> None:
        self.workbench.edit(self.kitchen.document.id, self.proven, self.cursor)

    def action_correct(self, action: str) -> None:
        self.workbench.edit(self.kitchen.document.id, event=self.cursor, opening=(VIEWS[self.view], action))


def _whose_annotation(document: Document) -> str:
    if document.verified or document.corrected:
        return f"verified by {document.verified}" if document.verified else "corrected"
    if not document.predicted:
        return "gold annotation" if document.layers else "not annotated"
    is_all = document.predicted == document.layers
    return "predicted annotation" if is_all else f"{', '.join(document.predicted)} predicted"
