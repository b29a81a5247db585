from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from workbench.corpus import Document, Question
from workbench.corpus.plain_names import answer_in_words
from workbench.corpus.text import counted
from workbench.editing.choices import Option, destinations
from workbench.editing.difference import why_no_change
from workbench.editing.facts import Fact, Stop, doubted, facts_of, stop_for, stops_of
from workbench.editing.places import Place, span_of, step_of
from workbench.services.correcting import Correcting, OvertakenError
from workbench.store import Filter

from ..common.screen import WorkbenchScreen
from ..common.tabs import view_keys, view_tabs
from ..widgets.changes import tally
from ..widgets.pane import Drawing, Pane
from ..widgets.recipe_events import title_of
from ..widgets.recipe_text import Look
from ..widgets.recipe_views import TITLES
from ..widgets.table import Table
from .forms import Edits
from .lines import FACT_COLUMNS, hint_for, in_order, without_repeats
from .picker import Picker
from .trace import Trace
from .views import CHANGES, CHECKS, QUESTIONS, VIEWS, Views


class EditorScreen(WorkbenchScreen):
    CSS_PATH = "editor.tcss"
    HELP = """\
The table says how the marked action is read. Each edit is saved at once, and the questions are made again.
To fix a wrong answer, fix what it rests on. `e` goes through the actions behind it, and `g` lists those that it \
leaves out. At the first that is wrong, `w` ticks what the food holds, `i` adds a food, `b` says where it is, and \
`r` what it is called. The rest of the recipe follows.
`t` sets the tool. Enter changes any line, and `a` adds one. \
`m` says which thing a mention is: the same as an earlier one, or a thing of its own.
"inferred" is worked out from the steps before. It gives way to whatever you set, and `x` says that there is none.
"not done" marks a verb that is read as optional, negated or only describing. Enter on it overrules that.
Sure is the confidence of a prediction. ? marks a doubtful one, and ✓ what a person set.
`d` leads through the doubtful ones, those behind the most questions first, and `y` confirms one.
`c` checks the recipe, and `v` verifies it. To export the verified ones, filter the library with `f`, and press `e`.
In Changes, ~ is a question that changed, + a new one, and - one that went, with the reason. If the rules still \
propose that one, `K` keeps it, as accepting it does."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l,right", "step(1)", "Action", key_display="h/l", id="editor.next", tooltip="Next action"),
        Binding("h,left", "step(-1)", "Previous action", show=False, id="editor.previous"),
        Binding("e", "evidence", "Trace", id="show.evidence", tooltip="Go to the next action that the answer rests on"),
        Binding("g", "go", "Go to any action, such as one that the answer leaves out", show=False, id="editor.go"),
        Binding("K", "keep", "Keep", id="editor.keep", tooltip="Keep a question that the last edit took away"),
        Binding("w", "contents", "What", id="editor.contents", tooltip="Say what is in the food"),
        Binding("i", "food", "Add", id="editor.ingredient", tooltip="Add a food that the step adds or uses"),
        Binding("b", "hidden('Habitat')", "Where", id="editor.habitat", tooltip="Say where the food is"),
        Binding("r", "hidden('Result')", "Name", id="editor.result", tooltip="Say what the food is called"),
        Binding("u,ctrl+z", "undo", "Undo", id="editor.undo"),
        Binding("enter", "change", "Change the line", show=False, id="editor.change"),
        Binding("a", "add", "Add a line", show=False, id="editor.add"),
        Binding("x,delete", "remove", "Remove the line", show=False, id="editor.remove"),
        Binding("m", "same", "Say which thing a mention is", show=False, id="editor.same"),
        Binding("y", "confirm", "Right", id="editor.confirm", tooltip="Confirm that the line is right"),
        Binding("t", "hidden('Tool')", "Set the hidden tool", show=False, id="editor.tool"),
        Binding("ctrl+r,ctrl+y", "redo", "Redo", show=False, id="editor.redo"),
        Binding("d", "doubt", "Doubt", id="editor.doubt", tooltip="Go to the next doubtful prediction"),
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
        if queue:
            self.SECTION = "Library"  # where the menu has the doubts
        self._trace = Trace(question) if question else None
        self._open(work)
        self.at, self.view, self._queue, self._opening = self._stop_at(event), QUESTIONS, queue, opening
        self._doubts: list[tuple[str, str, int]] = []
        self._news, self._doubt, self._is_warned = "", "", False
        self._doubted: Fact | None = None
        self._problem = -1  # the checker's last
        self.table = Table[Fact](*FACT_COLUMNS)
        self.table.empty_message = "Nothing is marked in this sentence.\nPress `a` to add an action or a mention."
        self.text = Pane(self._draw_text, "steps", has_hint=False)
        self.changes = Pane(
            lambda width: self._draw_view(CHANGES, width), "changes", title="What the last edit changed"
        )
        self.beside = Pane(lambda width: self._draw_view(self._shown, width), "view")
        self.text.can_focus = self.changes.can_focus = self.beside.can_focus = False

    def _open(self, work: Correcting) -> None:
        self._title = self.store.library.listing(work.document.id).title
        self.work, self.stops, self._views = work, stops_of(work.kitchen), Views(work, self._title, self._trace)

    def _stop_at(self, event: int) -> int:
        return next((n for n, stop in enumerate(self.stops) if stop.moment and stop.moment.event.index == event), 0)

    @property
    def stop(self) -> Stop:
        return self.stops[self.at]

    @property
    def _edits(self) -> Edits:
        return Edits(self.work.kitchen, self.stop, self.save, partial(self.save, is_a_confirmation=True))

    @property
    def _event(self) -> int:
        return self.stop.moment.event.index if self.stop.moment else -1

    @property
    def _shown(self) -> int:
        """A wide terminal has a pane for the changes alone."""
        return QUESTIONS if self.is_wide and self.view == CHANGES else self.view

    def compose_body(self) -> ComposeResult:
        with Container(id="correcting"):
            yield Vertical(self.text, self.table, id="editing")
            yield Vertical(self.beside, self.changes, id="outcome")

    def on_mount(self) -> None:
        self._show()
        if self._opening:
            view, action = self._opening
            self.action_view(VIEWS.index(view) if view in VIEWS else QUESTIONS)
            self.call_after_refresh(self.run_action, action)
        elif self._queue:
            self.action_doubt()
        elif self._trace:
            self._point_at(self._trace.is_the_likely_cause)

    @property
    def _lines(self) -> list[Fact]:
        return self._facts if self.workbench.shows_details else without_repeats(self._facts)

    def action_ids(self) -> None:
        super().action_ids()
        self._show()

    def _point_at(self, is_it: Callable[[Fact], bool]) -> None:
        if any(map(is_it, self._lines)):
            self.table.go_to(0)  # so that the first lines stay in view if they can
        self.table.show_rows(self._lines, at=is_it)

    def on_resize(self) -> None:
        self._show_view()

    def reload(self) -> None:
        if theirs := self.work.catch_up():
            self._news = theirs
            self.workbench.tell(f"{theirs}.")
        self._keep_up()

    def _keep_up(self) -> None:
        if self._views.kitchen is not self.work.kitchen:
            place, fact = self.stop.place, self.table.current
            if self._trace:
                self._trace.follow(self.work)
            self._open(self.work)
            self.at = stop_for(self.stops, self.work.document, place)
            self.view = CHANGES if self.view == QUESTIONS else self.view
            self._show()
            if fact and fact.sort == "hidden":  # a line moves up once it is filled in
                self._point_at(lambda line: (line.sort, line.key) == (fact.sort, fact.key))

    def _show(self) -> None:
        stop, document = self.stop, self.work.document
        self._facts = in_order(facts_of(self.work.kitchen, stop))
        self.text.border_title = self._title
        self.table.border_title = (
            title_of(stop.moment.event) if stop.moment else f"Step {step_of(document, stop.sentence)}"
        )
        self.text.border_subtitle = self._trace.basis(self.work.kitchen) if self._trace else None
        self.table.show_rows(self._lines)
        self._show_view()

    def _show_view(self) -> None:
        """In a small terminal, a picture takes the text's room too."""
        self.text.display = self.is_wide or self.has_class("-tall") or VIEWS[self.view] not in TITLES
        self.changes.display = self.is_wide
        self.beside.border_title = view_tabs(VIEWS, self._shown)
        self.changes.redraw()
        self.beside.redraw()

    def on_table_moved(self) -> None:
        fact = self.table.current
        self.table.border_subtitle = f"{hint_for(fact)} · line {self.table.place}" if fact else None
        self.text.redraw()
        self.refresh_bindings()
        self.show_status()

    def status(self) -> str:
        document, fact = self.work.document, self.table.current
        parts = [f"Step {step_of(document, self.stop.sentence)} of {len(document.steps)}"]
        if self.workbench.shows_details:
            parts += [f"event {self._event + 1}" if self.stop.moment else "no event", document.id]
        elif fact and fact.sort == "state":  # the table may have cut it short
            parts = [f"Holds {fact.text}"]
        else:
            parts.append("each edit is saved at once")
        return self._doubt or self._news or " · ".join(parts)

    def _draw_view(self, view: int, width: int) -> Drawing:
        return self._views.draw(view, self._event, width, self.has_class("-tall"))

    def _draw_text(self, width: int) -> Drawing:
        document, stop, fact = self.work.document, self.stop, self.table.current
        at = span_of(document, stop.sentence, stop.place.token, stop.place.token + 1)
        marked = [span_of(document, stop.sentence, fact.start, fact.end)] if fact else []
        look = Look(width, "none", self.workbench.shows_details or self.app.no_color, is_roomy=self.has_class("-tall"))
        return self._views.text.draw(at, [span for span in marked if span != at], look)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        fact = self.table.current
        return {
            "change": fact is not None,
            "remove": fact is not None,
            "same": fact is not None and fact.sort == "mention",
            "confirm": fact is not None and bool(fact.unconfirmed or fact.claims),
            "hidden": self.stop.event is not None,
            "food": self.stop.event is not None,
            "contents": self.stop.event is not None,
            "evidence": self._trace is not None and not self._trace.is_gone,
            "keep": bool(self._keepable),
            "doubt": bool(self._queue) or not self.work.document.verified,
        }.get(action, True)

    def save(self, document: Document, summary: str, is_a_confirmation: bool = False) -> None:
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
        if not is_a_confirmation and (reason := why_no_change(was, self.work.kitchen, self.work.changes)):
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
        if self._trace:
            self._point_at(self._trace.is_the_likely_cause)

    def action_step(self, by: int) -> None:
        self._go(self.at + by)

    def action_evidence(self) -> None:
        """Back in time from the event that is asked about, and then round again."""
        if self._trace is None:
            return
        events = sorted(self._trace.question.evidence.events, reverse=True)
        if events in ([], [self._event]):
            self.workbench.tell("The answer rests on no other action. Press g for those that it leaves out.")
            return
        event = next((event for event in events if event < self._event), events[0])
        self._go(self._stop_at(event))
        self._news = f"Action {len(events) - events.index(event)} of the {len(events)} that the answer rests on"

    def action_go(self) -> None:
        evidence = self._trace.question.evidence.events if self._trace and not self._trace.is_gone else ()
        title = "Go to an action that the answer leaves out" if evidence else "Go to an action"
        options = destinations(self.work.document, self.stops, evidence)
        self.app.push_screen(
            Picker(title, options, lambda option: self._go(int(option.chain)), takes_new=False, name_share=7)
        )

    @property
    def _keepable(self) -> list[Question]:
        """The traced question by itself, until it has been kept."""
        if self._trace and self._trace.loss and self._trace.loss.proposal:
            return [self._trace.loss.proposal]
        return [loss.proposal for loss in self.work.losses.values() if loss.proposal]

    def action_keep(self) -> None:
        proposals = {question.id: question for question in self._keepable}
        if len(proposals) == 1:
            self._keep(*proposals.values())
            return
        options = [Option(q.question, q.id, answer_in_words(q)) for q in proposals.values()]
        self.app.push_screen(
            Picker("Keep which?", options, lambda option: self._keep(proposals[option.chain]), False, name_share=7)
        )

    def _keep(self, proposal: Question) -> None:
        self.work.keep(proposal)
        self._report_keeping(f"Kept “{proposal.question}”")

    def _report_keeping(self, news: str) -> None:
        if self._trace:
            self._trace.follow(self.work)
        self._news = news
        self._show()
        self.on_table_moved()

    def action_view(self, view: int) -> None:
        self.view = view
        self._show_view()

    def action_page(self, by: int) -> None:
        (self.changes if self._shown != self.view else self.beside).action_page(by)

    @property
    def _fact(self) -> Fact:
        return self.table.current or self._facts[0]

    def action_change(self) -> None:
        self.app.push_screen(self._edits.change(self._fact))

    def action_contents(self) -> None:
        self.app.push_screen(self._edits.contents())

    def action_food(self) -> None:
        self._point_at(lambda line: (line.sort, line.key) == ("hidden", "Drop"))
        self.app.push_screen(self._edits.food())

    def action_add(self) -> None:
        def show(dialog: object) -> None:
            self.app.call_later(self.app.push_screen, dialog)  # once the list has closed

        self.app.push_screen(self._edits.addition(show))

    def action_hidden(self, key: str) -> None:
        facts = [fact for fact in self._facts if fact.key == key and fact.sort == "hidden"]
        if self._fact not in facts:
            self._point_at(facts.__contains__)
        replaced = next((fact.value for fact in (self._fact, *facts) if fact.value), "")
        self.app.push_screen(self._edits.hidden(key, replaced))

    def action_same(self) -> None:
        self.app.push_screen(self._edits.sameness(self._fact))

    def action_remove(self) -> None:
        self._edits.remove(self._fact)

    def action_verify(self) -> None:
        self.app.push_screen(self._edits.verification(self.work.author))

    def action_undo(self) -> None:
        if question := self.work.undo_keeping():
            self._report_keeping(f"Undid keeping “{question.question}”")
            return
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
        is_in_the_queue = bool(self._doubt) and self._doubted == self._fact
        self._edits.confirm(self._fact)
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
                self._doubted = facts_of(self.work.kitchen, self.stop)[standing[1]]
                self._doubt = (
                    f"Is it so that {doubt}? For {counted(questions, 'question')}. Doubts left: {len(self._doubts)}"
                )
                self._point_at(lambda fact: fact == self._doubted)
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
