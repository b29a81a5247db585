import asyncio
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Static

from workbench.corpus import Question
from workbench.store import Filter
from workbench.store.store import Tables

from ..common import forms
from ..common.deciding import DECIDING_HELP, DecidingScreen
from ..common.screen import SearchBox
from ..widgets.question_detail import QUESTION_COLUMNS, question_detail
from ..widgets.table import Column, Table

_COUNTED_AT_ONCE = 2_000
_TYPING_SECONDS = 0.3


class QuestionsScreen(DecidingScreen):
    SECTION = "Questions"
    HELP = f"""\
The questions of the whole corpus. Review, export and a benchmark (b) take the search and the filter along.
{DECIDING_HELP}
Sure is the chance that a question is usable. Sort with s, least sure first, then press r to weed out the bad ones.
✓ accepted   ✗ dropped, with its reason   † retired: rated, but no longer asked   § written by a person
? rests on a doubtful prediction, which is named below; the filter can leave these out
A language model's questions are listed only when the filter's Generator says so, and are marked llm.
Reach is the number of steps between a question's event and its furthest evidence."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,l,right", "open", "Evidence", key_display="⏎", id="questions.open"),
        Binding("E", "edit", "Correct", show=False, id="questions.edit"),
        Binding("r", "review", "Review", id="questions.review"),
        Binding("slash", "search", "Search", key_display="/", id="questions.search"),
        Binding("f", "filter", "Filter", id="questions.filter"),
        Binding("e", "export", "Export", id="questions.export"),
        Binding("b", "release", "Release them as a benchmark", show=False, id="questions.release"),
        Binding("g", "generate", "Generate", show=False, id="questions.generate"),
        Binding("m", "rival", "Have a language model write questions", show=False, id="questions.rival"),
        Binding("y", "copy", "Copy", show=False, id="questions.copy"),
        Binding("s", "sort", "Sort", id="sort.questions"),
        Binding("escape", "clear", "Clear the search and the filter", show=False, id="questions.clear"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.table = Table[Question](*QUESTION_COLUMNS, Column("Document", 14, lambda q: q.document, needs=140))
        self.search = SearchBox(self.table)
        self.detail = Static(classes="detail")
        self._totals: dict[Filter, int | None] = {}  # the latest long count
        self._needs_count = asyncio.Event()

    @property
    def chosen(self) -> Filter:
        return self.workbench.question_filter

    @property
    def at_hand(self) -> Question | None:
        return self.table.current

    def decided(self, question: str, moves_on: bool) -> None:
        self._totals = {}
        self.reload()
        self.table.follow(lambda row: row.id == question, moves_on)

    def compose_body(self) -> ComposeResult:
        yield self.table
        yield self.detail
        yield self.search

    def on_mount(self) -> None:
        self.run_worker(self._keep_counting(), name="counting")

    async def _keep_counting(self) -> None:
        """A million questions take up to a second to count, so their first page does not wait for it."""
        while await self._needs_count.wait():
            chosen = self.chosen
            await asyncio.sleep(_TYPING_SECONDS)
            if chosen == self.chosen:
                self._needs_count.clear()
                self._totals = {chosen: await self.workbench.in_thread(partial(_count, chosen))}
                if chosen == self.chosen:
                    self._show(self._totals[chosen])

    def _show(self, total: int | None) -> None:
        self.table.has_more = total is None
        count = _COUNTED_AT_ONCE if total is None else total
        self.table.show(count, partial(self.store.asked.browse, self.chosen, total=total))

    def reload(self) -> None:
        chosen = self.chosen
        if chosen != Filter():
            self.table.empty_message = "  No question matches. Press Esc to clear the search and the filter."
        elif self.store.library.count(chosen):
            self.table.empty_message = "  There are no questions yet. Press g to generate them."
        else:
            self.table.empty_message = "  There are no documents yet. Press L for the library, and import some."
        if (count := self.store.asked.count(chosen, _COUNTED_AT_ONCE)) < _COUNTED_AT_ONCE:
            self._show(count)
        else:
            self._needs_count.set()
            self._show(self._totals.get(chosen))

    def status(self) -> str:
        place = f"Question {self.table.place}" if self.table.count else ""
        return " · ".join(filter(None, (place, forms.described(self.chosen))))

    def on_table_moved(self) -> None:
        question = self.table.current
        scores = self.store.ratings.of(question.id, self.workbench.rater) if question else {}
        title = self.store.library.listing(question.document).title if question else ""
        self.detail.update(question_detail(question, scores, title))
        self.show_status()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._choose(replace(self.chosen, text=event.value))

    def _choose(self, chosen: Filter) -> None:
        self.workbench.question_filter, self.table.cursor = chosen, 0
        self.reload()

    def action_search(self) -> None:
        self.search.open()

    def action_filter(self) -> None:
        self.app.push_screen(forms.question_filter(self.workbench, self.chosen, self._choose))

    def action_sort(self) -> None:
        self._choose(forms.in_the_next_order(self.chosen))

    def action_clear(self) -> None:
        self.search.action_cancel()
        self._choose(Filter())

    def action_open(self) -> None:
        if question := self.table.current:
            self.workbench.open_document(question.document, question)

    def action_edit(self) -> None:
        if question := self.table.current:
            self.workbench.edit(question.document, question)

    def action_review(self) -> None:
        self.workbench.review(self.chosen, self.table.current)

    def action_export(self) -> None:
        self.app.push_screen(forms.export(self.workbench, self.chosen))

    def action_release(self) -> None:
        from .release import release_form  # late, since it would delay the first frame

        self.app.push_screen(release_form(self.workbench, self.chosen))

    def action_generate(self) -> None:
        self.app.push_screen(forms.generation(self.workbench))

    def action_rival(self) -> None:
        from . import model_forms  # late, since it would delay the first frame

        self.app.push_screen(model_forms.rival(self.workbench, self.chosen))

    def action_copy(self) -> None:
        if question := self.table.current:
            self.app.copy_to_clipboard(f"{question.question}\t{question.answer}")
            self.workbench.tell("Copied the question and its answer.")


def _count(chosen: Filter, store: Tables) -> int:
    return store.asked.count(chosen)
