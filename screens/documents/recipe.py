from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from workbench.corpus import Document, Evidence, Question
from workbench.corpus.text import counted
from workbench.recipes.kitchen.model import Food
from workbench.recipes.kitchen.simulation import Kitchen, cook
from workbench.recipes.reading.model import Mood, Role
from workbench.recipes.views import event_graph, habitat_grid, habitat_index

from ..common.deciding import DECIDING_HELP
from ..common.tabs import view_keys
from ..widgets.pane import Drawing, Pane
from ..widgets.question_detail import QUESTION_COLUMNS, question_detail
from ..widgets.recipe_graph import draw_graph
from ..widgets.recipe_habitats import draw_grid, draw_index
from ..widgets.recipe_text import draw_annotated, hidden_roles
from ..widgets.table import Column, Table
from ..widgets.text import MUTED, lines, plain
from .base import DocumentScreen

VIEWS = ("Text", "Graph", "Grid", "Index", "Questions")


def _event_of(question: Question) -> int | None:
    return question.evidence.events[0] if question.evidence.events else None


class RecipeScreen(DocumentScreen):
    VIEWS = VIEWS
    HELP = f"""\
Five views share one event cursor, marked >. A wide terminal keeps the text beside the others.
Text: events are bold, ingredients underlined, ‹tools› and «habitats» bracketed.
[Hidden roles] follow their verb; ~ marks what is inferred.
What is predicted is in italics, and {{hidden roles}} in braces; ? marks a doubtful one, and the foot gives the figures.
Graph: time runs down, with a lane for each mixture. + brings an ingredient in; → names a result.
Grid: the habitat of each ingredient at each event. Index: the events of each habitat.
Enter on a question marks its evidence with * in the other views, and Enter there comes back.
? marks an event whose contents are doubtful, and in the grid a doubtful habitat.
w says what is in the food of the event under the cursor, b where it is, and E corrects anything else about it.
{DECIDING_HELP}"""

    BINDINGS: ClassVar[list[BindingType]] = [
        *view_keys(VIEWS, "recipe"),
        Binding("j,down", "move(1)", "Event", key_display="j/k", id="recipe.next"),
        Binding("k,up", "move(-1)", "Previous event", show=False, id="recipe.previous"),
        Binding("home", "end(0)", "First event", show=False, id="recipe.first"),
        Binding("G,end", "end(-1)", "Last event", show=False, id="recipe.last"),
        Binding("l,right", "turn(1)", "View", key_display="h/l", id="recipe.next_view"),
        Binding("h,left", "turn(-1)", "Previous view", show=False, id="recipe.previous_view"),
        Binding("enter", "follow", "Follow", key_display="⏎", id="recipe.follow"),
        Binding("E", "edit", "Correct", id="recipe.edit"),
        Binding("w", "correct('contents')", "Say what is in this event's food", show=False, id="recipe.contents"),
        Binding(
            "b", "correct(\"hidden('Habitat')\")", "Say where this event's food is", show=False, id="recipe.habitat"
        ),
        Binding("r", "review", "Review", id="recipe.review"),
        Binding("o", "handout", "Handout", id="recipe.handout"),
        Binding("d", "dropped", "Show or hide the dropped and retired questions", show=False, id="recipe.dropped"),
        Binding("t", "hidden", "Hide or show the hidden roles", show=False, id="recipe.hidden"),
        Binding("g", "generate", "Generate for this recipe", show=False, id="recipe.generate"),
        Binding("escape", "app.pop_screen", "Back", id="recipe.back"),
    ]

    def __init__(self, document: Document, title: str, models: Path, question: Question | None = None) -> None:
        super().__init__(document.id, title, question)
        self._models = models
        self._cook(document)
        self.proven = question  # the question whose evidence is marked
        self.cursor = min((_event_of(question) if question else 0) or 0, max(len(self.kitchen.moments) - 1, 0))
        self._shows_hidden = True
        self._questions: list[Question] = []
        self.text, self.drawing = Pane(self._draw_text, "text"), Pane(self._draw_view, "drawing")
        number = Column[Question](
            "Ev", 3, lambda q: "" if (event := _event_of(q)) is None else str(event + 1), right=True
        )
        self.table = Table[Question](number, *QUESTION_COLUMNS)
        self.table.empty_message = "  This recipe has no questions yet. Press g to generate them."

    def _cook(self, document: Document) -> None:
        self.kitchen = cook(document, self._models)
        self._graph, self._grid = event_graph(self.kitchen), habitat_grid(self.kitchen)
        self._index = habitat_index(self.kitchen)

    def compose_body(self) -> ComposeResult:
        yield self.tabs
        with Horizontal():
            yield self.text
            with Vertical(id="beside"):
                yield self.drawing
                yield self.table
        yield self.detail

    @property
    def _evidence(self) -> Evidence:
        return self.proven.evidence if self.proven else Evidence()

    def reload(self) -> None:
        if (stored := self.store.library.get(self.kitchen.document.id)) != self.kitchen.document:
            self._cook(stored)
            self.cursor, self.proven = min(self.cursor, max(len(self.kitchen.moments) - 1, 0)), None
        current = self.table.current or self.proven
        self._questions = list(self.store.questions(self._filter))
        self.table.cursor = next(
            (n for n, q in enumerate(self._questions) if current and q.id == current.id), self.table.cursor
        )
        self.table.show_rows(self._questions)
        self._show()

    def status(self) -> str:
        place = f"Question {self.table.place}" if self.view == 4 else counted(len(self._questions), "question")
        moments = len(self.kitchen.moments)
        event = f"Event {min(self.cursor + 1, moments)} of {moments}"
        parts = event, place, self.narrowing, _whose_annotation(self.kitchen.document), self.kitchen.document.id
        return " · ".join(filter(None, parts))

    def _show(self) -> None:
        super()._show()
        self.drawing.display, self.table.display = self.view != 4, self.view == 4
        self.set_focus((self.text, self.drawing, self.drawing, self.drawing, self.table)[self.view])
        if self.proven:
            self.detail.update(
                question_detail(self.proven, self.store.ratings.of(self.proven.id, self.workbench.rater))
            )
        else:
            self.detail.update(_event_detail(self.kitchen, self.cursor))
        self.text.redraw()
        self.drawing.redraw()
        self.show_status()

    def _draw_text(self, width: int) -> Drawing:
        at = self.kitchen.moments[self.cursor].event.span if self.kitchen.moments else (0, 0)
        return draw_annotated(self.kitchen, at, self._evidence.spans, self._shows_hidden, width)

    def _draw_view(self, width: int) -> Drawing:
        if self.view == 2:
            return draw_grid(self._grid, self._index, self.cursor, self._evidence.events, width)
        if self.view == 3:
            return draw_index(self._index, self.cursor, self._evidence.events)
        return draw_graph(self.kitchen, self._graph, self.cursor, self._evidence.events)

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
        self._shows_hidden = not self._shows_hidden
        self._show()

    def action_edit(self) -> None:
        self.workbench.edit(self.kitchen.document.id, self.proven, self.cursor)

    def action_correct(self, action: str) -> None:
        self.workbench.edit(self.kitchen.document.id, event=self.cursor, opening=(VIEWS[self.view], action))


def _whose_annotation(document: Document) -> str:
    if document.verified or document.corrected:
        return f"verified by {document.verified}" if document.verified else "corrected"
    if not document.predicted:
        return "gold" if document.layers else "not annotated"
    layers = "" if document.predicted == document.layers else f"{', '.join(document.predicted)} "
    return f"{layers}predicted ({document.parser.partition(' ')[0]})"


def _made_of(food: Food) -> str:
    return " + ".join(part.name for part in food.parts) or food.name


def _event_detail(kitchen: Kitchen, cursor: int) -> Content:
    if not kitchen.moments:
        return plain("" if kitchen.document.layers else "Press g to annotate this recipe and ask questions about it.")
    moment = kitchen.moments[cursor]
    event = moment.event
    facts = [f"step {event.step}", event.frame, event.end_state.replace("_", " ").replace("neither", "")]
    if event.mood is not Mood.DONE:
        facts.append(f"not done: {event.mood}")
    if not event.annotated:
        facts.append("not annotated")
    verb = " ".join(filter(None, (event.verb, event.particle, event.complement)))
    roles = [f"{phrase.role}: {phrase.text}" for phrase in event.phrases if phrase.role is not Role.OTHER]
    outputs = ", ".join(map(_made_of, moment.outputs))
    if outputs and moment.left_at.names:
        outputs += f" · {', '.join(moment.left_at.names)}"
    if outputs and moment.trust.state < 1:
        outputs += f" ({moment.trust.state:.0%} sure)"
    rows = [plain(f"{event.index + 1} {verb}", "bold") + plain(f"  {' · '.join(filter(None, facts))}", MUTED)]
    for label, text in (
        ("Written", "; ".join(roles)),
        ("Hidden", "; ".join(hidden_roles(moment, kitchen.document, in_figures=True))),
        ("Leaves", outputs),
    ):
        if text:
            rows.append(plain(f"{label}: ", MUTED) + plain(text))
    return lines(*rows)
