from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.widgets import Static

from workbench.corpus import Document, Question
from workbench.corpus.question import DOUBTFUL
from workbench.corpus.text import counted
from workbench.editing.difference import why_no_change
from workbench.editing.facts import Fact, Stop, doubted, facts_of, stop_for, stops_of
from workbench.editing.places import Place, span_of
from workbench.services.correcting import Correcting, OvertakenError
from workbench.store import Filter

from ..common.screen import WorkbenchScreen
from ..common.tabs import view_keys, view_tabs
from ..widgets.changes import tally
from ..widgets.pane import Drawing, Pane
from ..widgets.recipe_text import draw_annotated
from ..widgets.table import Column, Table
from .forms import Edits
from .views import CHANGES, CHECKS, QUESTIONS, VIEWS, Views

# The fact that a wrong answer most likely comes from, by the start of its rule's name.
_CAUSES = {
    "implicit.tool": "Tool",
    "implicit": "Habitat",
    "location_change": "Habitat",
    "habitat_state": "state",
    "elision": "state",
    "lifespan.contents": "state",
    "lifespan": "Result",
}


def _sureness(fact: Fact) -> str:
    least = min([p.confidence for p in fact.unconfirmed] + [claim.confidence for claim in fact.claims], default=None)
    if least is None:
        return "✓" if fact.predictions else ""
    return f"? {least:.0%}" if least < DOUBTFUL else f"{least:.0%}"


def _text_and_note(fact: Fact) -> str:
    note = f"({fact.note})" if fact.note else ""
    return f"{fact.text or '–'}  {note}"


class EditorScreen(WorkbenchScreen):
    HELP = """\
The lines are what the annotation says of the marked event. Each edit is saved at once, with its new questions.
To fix a wrong answer, fix what it rests on: w says what goes into the event's food or stays out of it, and b where it \
is. The rest of the recipe follows. t sets the tool, r names the result, and i adds an ingredient that the step leaves \
unsaid. Enter changes any line, and a adds one. h and l go to other events.
m says which thing a mention is: the same as an earlier one, or a thing of its own.
"inferred" is worked out from the steps before. It gives way to whatever you set, and x says that there is none.
"not done" marks a verb that is read as optional, negated or only describing; Enter on it overrules that.
Sure is the confidence of a prediction; ? marks a doubtful one, and ✓ what a person set.
d leads through the doubtful ones, those behind the most questions first, and y confirms one.
c checks the recipe, and v verifies it. To export the verified ones, filter the library with f, and press e.
In Changes, ~ is a question that changed, + a new one, and - one that went."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l,right", "step(1)", "Event", key_display="h/l", id="editor.next"),
        Binding("h,left", "step(-1)", "Previous event", show=False, id="editor.previous"),
        Binding("w", "contents", "What", id="editor.contents"),
        Binding("b", "hidden('Habitat')", "Where", id="editor.habitat"),
        Binding("enter", "change", "Change", key_display="⏎", id="editor.change"),
        Binding("a", "add", "Add a line", show=False, id="editor.add"),
        Binding("x,delete", "remove", "Remove", id="editor.remove"),
        Binding("m", "same", "Say which thing a mention is", show=False, id="editor.same"),
        Binding("y", "confirm", "Right", id="editor.confirm"),
        Binding("t", "hidden('Tool')", "Set the hidden tool", show=False, id="editor.tool"),
        Binding("i", "hidden('Drop')", "Add a hidden ingredient", show=False, id="editor.ingredient"),
        Binding("r", "hidden('Result')", "Name the result", show=False, id="editor.result"),
        Binding("u,ctrl+z", "undo", "Undo", id="editor.undo"),
        Binding("ctrl+r,ctrl+y", "redo", "Redo", show=False, id="editor.redo"),
        Binding("d", "doubt", "Doubt", id="editor.doubt"),
        Binding("c", "problem", "Go to the checker's next problem", show=False, id="editor.problem"),
        Binding("v", "verify", "Mark the recipe as verified", show=False, id="editor.verify"),
        *view_keys(VIEWS, "editor"),
        Binding("pagedown,ctrl+d", "page(1)", "Scroll the view down", show=False, priority=True, id="editor.down"),
        Binding("pageup,ctrl+u", "page(-1)", "Scroll the view up", show=False, priority=True, id="editor.up"),
        Binding("escape", "app.pop_screen", "Back", id="editor.back"),
    ]

    def __init__(
        self,
        work: Correcting,
        event: int = 0,
        question: Question | None = None,
        queue: Filter | None = None,
        opening: tuple[str, str] | None = None,
    ) -> None:
        """`queue` has the recipes whose doubts to go through. `opening` is a view and an action to begin with."""
        super().__init__()
        self._open(work)
        at_event = (n for n, stop in enumerate(self.stops) if stop.moment and stop.moment.event.index == event)
        self.at, self.view, self._question, self._queue = next(at_event, 0), QUESTIONS, question, queue
        self._opening = opening
        self._doubts: list[tuple[str, str, int]] = []
        self._news, self._doubt, self._is_warned = "", "", False
        self._doubted = self._problem = -1  # the line that is in doubt, and the checker's last problem
        self.table = Table[Fact](
            Column("Annotation", 18, lambda fact: fact.title),
            Column("", -1, _text_and_note),
            Column("Sure", 5, _sureness, right=True),
        )
        self.table.empty_message = "  Nothing is marked in this sentence. Press a to add an event or a mention."
        self.text, self.tabs = Pane(self._draw_text, "passage", has_hint=False), Static(id="tabs")
        self.changes = Pane(lambda width: self._views.draw(CHANGES, self.stop, width), "changes")
        self.beside = Pane(lambda width: self._views.draw(self.view or QUESTIONS, self.stop, width), "view")
        self.text.can_focus = self.changes.can_focus = self.beside.can_focus = False

    def _open(self, work: Correcting) -> None:
        self.work, self.stops, self._views = work, stops_of(work.kitchen), Views(work)

    @property
    def stop(self) -> Stop:
        return self.stops[self.at]

    @property
    def _edits(self) -> Edits:
        return Edits(self.work.kitchen, self.stop, self.save)

    def compose_body(self) -> ComposeResult:
        with Container(id="editor"):
            yield Vertical(self.text, self.table, id="event")
            yield Vertical(self.tabs, self.beside, self.changes, id="effects")

    def on_mount(self) -> None:
        self._show()
        if self._opening:
            view, action = self._opening
            self.action_view(VIEWS.index(view) if view in VIEWS else QUESTIONS)
            self.call_after_refresh(self.run_action, action)
        elif self._queue:
            self.action_doubt()
        elif question := self._question:
            self._news = f"{question.question} → {question.answer}"
            key = next((key for rule, key in _CAUSES.items() if question.rule.startswith(rule)), "")
            self.table.go_to(next((n for n, fact in enumerate(self._facts) if key and key in (fact.key, fact.sort)), 0))

    def on_resize(self) -> None:
        self._show_view()

    def reload(self) -> None:
        if theirs := self.work.catch_up():
            self._news = theirs
            self.workbench.tell(f"{theirs}.")
        self._keep_up()

    def _keep_up(self) -> None:
        if self._views.kitchen is not self.work.kitchen:
            place = self.stop.place
            self._open(self.work)
            self.at = stop_for(self.stops, self.work.document, place)
            self.view = CHANGES if self.view == QUESTIONS else self.view
            self._show()

    def _show(self) -> None:
        self._facts = facts_of(self.work.kitchen, self.stop)
        self.table.show_rows(self._facts)
        self._show_view()

    def _show_view(self) -> None:
        is_wide = self.is_wide
        self.changes.display, self.beside.display = is_wide or self.view == CHANGES, is_wide or self.view != CHANGES
        shown = QUESTIONS if is_wide and self.view == CHANGES else self.view
        self.tabs.update(view_tabs(VIEWS, shown), layout=False)
        self.changes.redraw()
        self.beside.redraw()

    def on_table_moved(self) -> None:
        self.text.redraw()
        self.refresh_bindings()
        self.show_status()

    def status(self) -> str:
        place = f"Event {self.at + 1} of {len(self.stops)}"
        return self._doubt or self._news or f"{place} · {self.store.library.listing(self.work.document.id).title}"

    def _draw_text(self, width: int) -> Drawing:
        document, stop, fact = self.work.document, self.stop, self.table.current
        at = span_of(document, stop.sentence, stop.place.token, stop.place.token + 1)
        marked = [span_of(document, stop.sentence, fact.start, fact.end)] if fact else []
        return draw_annotated(self.work.kitchen, at, [span for span in marked if span != at], False, width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        fact = self.table.current
        return {
            "change": fact is not None,
            "remove": fact is not None,
            "same": fact is not None and fact.sort == "mention",
            "confirm": fact is not None and bool(fact.unconfirmed or fact.claims),
            "hidden": self.stop.event is not None,
            "contents": self.stop.event is not None,
            "doubt": bool(self._queue) or not self.work.document.verified,
        }.get(action, True)

    def save(self, document: Document, summary: str) -> None:
        if document == self.work.document:
            self.workbench.tell("Nothing was changed: the recipe has that already.")
            return
        was = self.work.kitchen
        try:
            self.work.edit(document, summary)
        except OvertakenError as error:  # its dialog must close, since it holds the recipe as it was
            self.workbench.tell(str(error), failed=True)
            self._keep_up()
            return
        self._report(summary)
        is_a_change = not summary.startswith(("confirmed", "verified"))
        if is_a_change and (reason := why_no_change(was, self.work.kitchen, self.work.changes)):
            self.workbench.tell(f"Saved. No question changed: {reason}.")

    def _report(self, summary: str) -> None:
        self._news, self._doubt, self._is_warned = f"{tally(self.work.changes)} · {summary}", "", False
        self.changes.top = 0
        self._keep_up()

    def _go(self, at: int) -> None:
        self.at, self.table.cursor = max(0, min(at, len(self.stops) - 1)), 0
        self._news, self._doubt, self._is_warned = "", "", False
        self.view = self.view or QUESTIONS
        self._show()

    def action_step(self, by: int) -> None:
        self._go(self.at + by)

    def action_view(self, view: int) -> None:
        self.view = view
        self._show_view()

    def action_page(self, by: int) -> None:
        (self.beside if self.view else self.changes).action_page(by)

    def action_change(self) -> None:
        self.app.push_screen(self._edits.change(self._facts[self.table.cursor]))

    def action_contents(self) -> None:
        self.app.push_screen(self._edits.contents())

    def action_add(self) -> None:
        def show(dialog: object) -> None:
            self.app.call_later(self.app.push_screen, dialog)  # once the list has closed

        self.app.push_screen(self._edits.addition(show))

    def action_hidden(self, key: str) -> None:
        """An event may have many ingredients, but seldom two of the others."""
        rows = [n for n, fact in enumerate(self._facts) if fact.key == key and fact.sort == "hidden"]
        self.table.go_to(self.table.cursor if self.table.cursor in rows else rows[0])
        replaced = (
            ""
            if key == "Drop"
            else next((self._facts[n].value for n in (self.table.cursor, *rows) if self._facts[n].value), "")
        )
        self.app.push_screen(self._edits.hidden(key, replaced))

    def action_same(self) -> None:
        self.app.push_screen(self._edits.sameness(self._facts[self.table.cursor]))

    def action_remove(self) -> None:
        self._edits.remove(self._facts[self.table.cursor])

    def action_verify(self) -> None:
        self.app.push_screen(self._edits.verification(self.work.author))

    def action_undo(self) -> None:
        last = self.work.stacks()[0][-1:]
        if last and last[0].author != self.work.author and not self._is_warned:
            self._is_warned = True
            self.workbench.tell(f"The last edit is {last[0].author}'s: {last[0].summary}. Press u again to undo it.")
        else:
            self.work.undo()
            self._report(f"undid {last[0].summary}")

    def action_redo(self) -> None:
        self.work.redo()
        self._report(f"redid {self.work.history[-1].summary}")

    def action_confirm(self) -> None:
        is_in_the_queue = bool(self._doubt) and self._doubted == self.table.cursor
        self._edits.confirm(self._facts[self.table.cursor])
        if is_in_the_queue:
            self.action_doubt()

    def action_doubt(self) -> None:
        """The order is fixed at the start of each pass, so one that is skipped comes again only in the next."""
        if not self._next_doubt():
            chosen = self._queue or Filter(documents=(self.work.document.id,), archived=None)
            self._doubts = self.store.asked.doubts(chosen)[::-1]
            if not self._next_doubt():
                self.workbench.tell("No question rests on a doubtful prediction.")

    def _next_doubt(self) -> bool:
        while self._doubts:
            name, doubt, questions = self._doubts.pop()
            if name != self.work.document.id:
                self._open(Correcting(self.store, name, self.work.author))
                self._go(0)
            if standing := doubted(self.work.kitchen, doubt):
                self._go(standing[0])
                self._doubted = standing[1]
                self._doubt = (
                    f"Is it so that {doubt}? For {counted(questions, 'question')}. Doubts left: {len(self._doubts)}"
                )
                self.table.go_to(self._doubted)
                return True
        return False

    def _go_to(self, place: Place) -> None:
        self._go(stop_for(self.stops, self.work.document, place))

    def action_problem(self) -> None:
        self.action_view(CHECKS)
        if placed := [(place, text) for place, text in self._views.problems if place]:
            self._problem = (self._problem + 1) % len(placed)
            place, text = placed[self._problem]
            self._go_to(place)
            self._news = text
