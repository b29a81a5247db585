import asyncio
from dataclasses import asdict, replace
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input

from workbench.corpus import WorkbenchError
from workbench.corpus.handout import MIXED, Setup
from workbench.corpus.text import counted
from workbench.quiz.picking import Slot
from workbench.quiz.typed import Typed
from workbench.services.arranging import Arranging
from workbench.store import Filter

from ..common import forms
from ..common.forms import FORM_NAMES
from ..common.screen import SearchBox, WorkbenchScreen
from ..widgets.frame import Card
from ..widgets.pane import Drawing, Pane
from ..widgets.table import Table
from ..widgets.text import keyed
from . import handout_forms, handout_preview
from .handout_detail import detail_of
from .handout_rows import Rows

_WIDEST_PAGE = 92  # columns; a numbered line fits


class HandoutScreen(WorkbenchScreen):
    HELP = """\
The numbered questions are on the sheet, in that order. Up to ten are suggested to begin with.
The others follow. § marks those that came with the text, and `d` adds the less sure ones (✗).
Each change is saved at once, and `u` undoes it.
`f` gives a question its next form, and `m` mixes the forms of the whole sheet.
In a question of your own, wrong options make a choice, and ___ makes a gap.
! marks a question that may give away another's answer, and † one whose answer needs checking.
`s` sets the title, forms, versions and level. The questions that you have touched stay; the others are suggested anew.
The level is an estimate, from how far the answer is from the question's words.
`e` exports a web page or a Word file to print, each with its key, or a quiz for Moodle or Canvas."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pick", "Pick", id="handout.pick", tooltip="Put it on the sheet, or take it off"),
        Binding("enter,w", "reword", "Edit", id="handout.reword", tooltip="Reword it, with its answer and options"),
        Binding("f", "form", "Form", id="sheet.form", tooltip="Give it its next form: choice, true/false, gap"),
        Binding("m", "mix", "Mix", id="sheet.mix", tooltip="Mix the forms of the whole sheet"),
        Binding("less_than_sign,shift+up", "move(-1)", "Move it up the sheet", show=False, id="sheet.up"),
        Binding("greater_than_sign,shift+down", "move(1)", "Move it down the sheet", show=False, id="sheet.down"),
        Binding("u", "undo", "Undo your last change", show=False, id="decide.undo"),
        Binding("p", "preview", "View", id="sheet.preview", tooltip="See the sheet as it will print"),
        Binding("e", "export", "Export", id="handout.export", tooltip="Export it, to print or for Moodle or Canvas"),
        Binding("s", "set_up", "Setup", id="sheet.setup", tooltip="Set the title, forms, versions and level"),
        Binding("n", "add", "New", id="decide.add", tooltip="Add a question of your own"),
        Binding("t", "text_order", "Put the sheet in the order of the text", show=False, id="sheet.text_order"),
        Binding("slash", "search", "Search the questions", show=False, id="sheet.search"),
        Binding("a", "accept", "Accept the question, and pick it", show=False, id="decide.accept"),
        Binding("x", "reject", "Reject the question", show=False, id="decide.reject"),
        Binding("i", "reword", "Reword the question or its answer", show=False, id="decide.reword"),
        Binding("d", "less_sure", "Show or hide the less sure questions", show=False, id="sheet.less_sure"),
        Binding("g", "generate", "Generate the questions again", show=False, id="sheet.generate"),
        Binding("escape", "back", "Back", id="handout.back"),
    ]

    work: Arranging

    def __init__(self, document: str) -> None:
        super().__init__()
        self._document = document
        self._shapes_in_reading = self._shapes_read = object()
        self._drawn_text: tuple[object, list[Content]] = None, []
        self.table = Table[Slot]()
        self.search, self.detail = SearchBox(self.table), Card("This question", classes="detail")
        self.preview = Pane(self._draw_preview, "preview", title="The sheet")
        self.preview.can_focus = False

    def compose_body(self) -> ComposeResult:
        self.work = Arranging(self.store, self._document, self.workbench.rater)
        self._rows = Rows(self.work)
        self.table.columns = self._rows.columns
        with Horizontal():
            with Vertical(id="picks"):
                yield from (self.table, self.search, self.detail)
            yield self.preview

    def on_mount(self) -> None:
        is_unasked = self.store.asked.generation_of(self._document) is None and not self.work.handout.offered
        if is_unasked and not self._is_generating:
            self.workbench.guarded(lambda: self.workbench.ask_about([self._document]))

    @property
    def _is_generating(self) -> bool:
        return any(job.kind == "generate" for job in self.store.jobs.active())

    def reload(self) -> None:
        self.workbench.guarded(self.work.read)
        self._show()

    async def _read_for_forms(self, slot: Slot, shapes: object) -> None:
        """The first form of a long chapter takes seconds, in which the keys must still work."""
        try:
            await asyncio.to_thread(self.work.forms_of, slot)
        except WorkbenchError as error:
            self.workbench.tell(f"No new forms can be made: {error}.", failed=True)
        else:
            self._shapes_read = shapes
            self.on_table_moved()

    def _show(self, question: str = "", starts_afresh: bool = False) -> None:
        """With the cursor on that question, or where it was."""
        rows = self._rows.found(self.search.value, starts_afresh)
        question = question or (self.table.current.pick.question if self.table.current else "")
        self.table.order = "" if starts_afresh else self.table.order
        self.table.border_title = f"Quiz: {self.work.title}"
        self.table.empty_message = self._why_empty()
        self.table.show_rows(rows, at=lambda row: row.pick.question == question)
        if self.work.handout.offered and (shapes := self.work.handout.picker.shapes) is not self._shapes_in_reading:
            self._shapes_in_reading, first = shapes, self.work.handout.offered[0]
            self.run_worker(self._read_for_forms(self.work.handout.picker.as_picked(first, first.unpicked()), shapes))

    def _why_empty(self) -> str:
        if self.work.rows:
            return "Nothing matches.\nPress `Esc` to clear the search."
        if self._is_generating:
            return "Asking questions about this document…"
        return "This text has no questions.\nPress `g` to generate them, or `n` to write your own."

    def status(self) -> str:
        setup = self.work.handout.setup
        parts = [f"{len(self._rows.numbers)} picked", f"Question {self.table.place}"]
        parts += [FORM_NAMES[setup.form]] if setup.form != "open" else []
        parts += [setup.level] if setup.level != "any" else []
        parts += [counted(setup.versions, "version")] if setup.versions > 1 else []
        return " · ".join(filter(None, (*parts, self.table.order)))

    def on_table_moved(self) -> None:
        slot = self.table.current
        self.detail.update(
            detail_of(slot, self.work, self._shapes_read is self.work.handout.picker.shapes) if slot else Content("")
        )
        self.preview.redraw()
        self.show_status()

    def _draw_preview(self, width: int) -> Drawing:
        if not (sheets := self.work.sheets(versions=1)):
            return [keyed("Pick a question, with `Space`, to see the sheet here.")], 0, 0
        if self._drawn_text[0] != (made_of := (self.work.text, width)):
            self._drawn_text = made_of, handout_preview.draw_text(self.work.text, width)
        marked = self._rows.numbers.get(self.table.current.pick.question, 0) if self.table.current else 0
        drawn, at = handout_preview.draw_sheet(sheets[0], self._drawn_text[1], width, marked)
        if not at:
            return drawn, self.preview.top + 2, 0
        return drawn, at[0] if at[0] < self.preview.top + 2 else at[-1], 0

    @property
    def _at_hand(self) -> str:
        if self.table.current is None:
            raise WorkbenchError("There is no question here. Press n to write one.")
        return self.table.current.pick.question

    def action_pick(self) -> None:
        self.work.toggle(self._at_hand, self._rows.next_picked(self._at_hand))
        self._show()

    def action_form(self) -> None:
        self.work.next_form(self._at_hand, self._rows.next_picked(self._at_hand))
        self._show()

    def action_move(self, by: int) -> None:
        self.work.move(self._at_hand, by)
        self._show(starts_afresh=True)

    def action_text_order(self) -> None:
        self.work.put_in_text_order()
        self._show(starts_afresh=True)

    def action_accept(self) -> None:
        self.work.accept(self._at_hand, self._rows.next_picked(self._at_hand))
        self.app.clear_notifications()
        self._show()
        self.table.action_move(1)

    def action_reject(self) -> None:
        self.work.reject(self._at_hand)
        self.workbench.tell("Rejected. Press u to undo.")
        self._show()
        self.table.action_move(1)

    def action_reword(self) -> None:
        question, before = self._at_hand, self._rows.next_picked(self._at_hand)

        def save(typed: Typed) -> None:
            new = self.work.reword(question, typed, before)
            self._rows.rename(question, new)
            self._show(new)

        self.app.push_screen(handout_forms.writing("Reword the question", self.work.rows[question].item, save))

    def action_add(self) -> None:
        def save(typed: Typed) -> None:
            new = self.work.add(typed)
            self.search.action_cancel()
            self._show(new)

        self.app.push_screen(handout_forms.writing("Add a question of your own", None, save))

    def action_undo(self) -> None:
        earlier, summary = self._rows.numbers, self.work.undo()
        self.workbench.tell(f"Undid {summary}." if summary else "You have made no change to this handout to undo.")
        self._show(
            next((slot.pick.question for slot in self.work.handout.slots if slot.pick.question not in earlier), "")
        )

    def action_mix(self) -> None:
        setup = self.work.handout.setup
        self._set_up(replace(setup, form="open" if setup.form == MIXED else MIXED))

    def _set_up(self, setup: Setup) -> None:
        earlier = self.work.handout.slots
        self.work.set_up(setup)
        if self.work.handout.slots != earlier:
            self._show(next(iter(self.work.rows), ""), starts_afresh=True)
            self.workbench.tell(f"{self.work.in_words()}. Press u to undo.")
        else:
            self._show()

    def action_set_up(self) -> None:
        handout, title = self.work.handout, self.store.library.listing(self._document).title
        self.app.push_screen(
            handout_forms.setting_up(handout.setup, title, handout.document.kind == "passage", self._set_up)
        )

    def action_preview(self) -> None:
        self._check_picked()
        width = min(self.app.size.width - 7, _WIDEST_PAGE)
        self.app.clear_notifications()
        self.app.push_screen(handout_preview.Preview(self.work.sheets(), self.work.text, width))

    def action_export(self) -> None:
        def write(setup: Setup, name: str, path: Path) -> None:
            self._set_up(setup)
            self._check_picked()
            chosen = Filter(documents=(self._document,), archived=None)
            self.workbench.start_job("export", {"format": name, "path": str(path), "filter": asdict(chosen)})

        self._check_picked()
        handout, title = self.work.handout, self.store.library.listing(self._document).title
        self.app.clear_notifications()
        self.app.push_screen(handout_forms.exporting(handout.setup, title, handout.document.kind == "passage", write))

    def _check_picked(self) -> None:
        if not self.work.handout.slots:
            raise WorkbenchError("Pick at least one question, with Space.")

    def action_less_sure(self) -> None:
        listed = set(self.work.rows)
        self.work.lists_less_sure = not self.work.lists_less_sure
        self._show(next((name for name in self.work.rows if name not in listed), ""))
        if len(listed) == len(self.work.rows):
            self.workbench.tell("No other question was dropped for its quality.")

    def action_generate(self) -> None:
        self.app.push_screen(forms.generation(self.workbench, self._document))

    def action_search(self) -> None:
        self.search.open()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._show()

    def action_back(self) -> None:
        if self.search.value:
            self.search.action_cancel()
        else:
            self.app.pop_screen()
