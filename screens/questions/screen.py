import asyncio
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from workbench.corpus import Question
from workbench.store import Filter
from workbench.store.store import Tables

from ..common import forms
from ..common.deciding import DECIDING_HELP, DecidingScreen
from ..common.filters import described, in_the_next_order
from ..common.screen import SearchBox
from ..widgets.frame import Card
from ..widgets.question_detail import QUESTION_COLUMNS, question_detail
from ..widgets.table import Column, Table
from ..widgets.text import MUTED, keyed
from .pages import Pages

_NEXT_STEPS = "`r` review  `e` export  `b` build a benchmark"
_TYPING_SECONDS = 0.3


class QuestionsScreen(DecidingScreen):
    SECTION = "Questions"
    HELP = f"""\
The questions of every text. Review, export and a benchmark (`b`) take the search and the filter along.
{DECIDING_HELP}
Sure is the chance that a question is usable. To weed out bad ones, press `z` for the least sure first, and then `r`.
✓ accepted   ✗ dropped, with its reason   † retired: rated, but no longer asked   § written by a person
? rests on a doubtful prediction, which is named below. The filter can leave these out.
A language model's questions are listed only when the filter's Generator says so, and are marked llm.
Among the details (`I`), reach is the number of steps between a question's event and its furthest evidence."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,l,right", "open", "Open", id="questions.open", tooltip="Show its evidence in the text"),
        Binding("E", "edit", "Correct the annotation behind it", show=False, id="questions.edit"),
        Binding("r", "review", "Review these questions, from this one", show=False, id="questions.review"),
        Binding("slash", "search", "Search", id="questions.search", tooltip="Search the questions and answers"),
        Binding("f", "filter", "Filter", id="questions.filter", tooltip="Filter the questions"),
        Binding("e", "export", "Export these questions", show=False, id="questions.export"),
        Binding("b", "release", "Build a benchmark of these questions", show=False, id="questions.release"),
        Binding("g", "generate", "Generate questions for every text", show=False, id="questions.generate"),
        Binding("m", "rival", "Have a language model write questions", show=False, id="questions.rival"),
        Binding("y", "copy", "Copy the question and its answer", show=False, id="questions.copy"),
        Binding("s", "sort", "Sort the questions", show=False, id="sort.questions"),
        Binding("escape", "clear", "Clear", id="questions.clear", tooltip="Clear the search and the filter"),
    ]

    def __init__(self) -> None:
        super().__init__()
        text = Column[Question]("Text", 28, lambda question: self._title_of(question.document), needs=140, style=MUTED)
        self.table = Table[Question](*QUESTION_COLUMNS, text, title="Questions")
        self.search = SearchBox(self.table)
        self.detail = Card(classes="detail")
        self._titles: dict[str, str] = {}
        self._totals: dict[Filter, int | None] = {}  # the latest long count
        self._can_do = False, False  # clear, and decide
        self._needs_count = asyncio.Event()
        self._pages = Pages(self.store, self.chosen)
        self._total: int | None = None  # as the table was last told
        self._is_finding = False

    @property
    def chosen(self) -> Filter:
        return self.workbench.question_filter

    @property
    def _counted(self) -> Filter:
        return replace(self.chosen, order="")

    @property
    def at_hand(self) -> Question | None:
        return self.table.current

    def _title_of(self, document: str) -> str:
        if document not in self._titles:
            self._titles[document] = self.store.library.listing(document).title
        return self._titles[document]

    def decided(self, question: str, moves_on: bool) -> None:
        self._totals = {}
        self._stop_finding()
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
            chosen = self._counted
            await asyncio.sleep(_TYPING_SECONDS)
            if chosen == self._counted:
                self._needs_count.clear()
                self._totals = {chosen: await self.workbench.in_thread(partial(_count, chosen))}
                if chosen == self._counted:
                    self._show(self._totals[chosen])

    def _show(self, total: int | None) -> None:
        if self._pages.chosen != self.chosen:
            self._pages = Pages(self.store, self.chosen)
            self._stop_finding()
        self._total = total
        self.table.show(total, self._fetch)
        self.table.border_subtitle = keyed(_NEXT_STEPS, "$foreground") if self.table.count else None

    def _fetch(self, offset: int, limit: int) -> list[Question] | None:
        if (page := self._pages.fetch(offset, limit, self._total)) is None:
            self._find_meanwhile()
        return page

    def _find_meanwhile(self) -> None:
        if not self._is_finding:
            self._is_finding = True
            self._find()

    def _stop_finding(self) -> None:
        self.workers.cancel_group(self, "finding")
        self._is_finding = False

    @work(group="finding")
    async def _find(self) -> None:
        stretch = await self.workbench.in_thread(partial(self._pages.find, self._total))
        self._is_finding = False
        if stretch:
            at_hand, self._pages.stretch = self.at_hand, stretch
            self._show(self._total)
            if at_hand:
                self.table.follow(lambda row: row.id == at_hand.id, moves_on=False)

    def reload(self) -> None:
        chosen, self._titles = self.chosen, {}
        self.table.order = chosen.order
        if chosen != Filter():
            self.table.empty_message = "No question matches.\nPress `Esc` to clear the search and the filter."
        elif self.store.library.page(chosen, limit=1):
            self.table.empty_message = "There are no questions yet.\nPress `g` to generate them."
        else:
            self.table.empty_message = "There are no texts yet.\nPress `L` for the library, and add one."
        total = self.store.asked.known_count(chosen)
        self._show(self._totals.get(self._counted) if total is None else total)
        if total is None and (self.table.has_more or self._counted in self._totals):
            self._needs_count.set()
        if self._pages.stretch:  # which lacks any question that is new
            self._find_meanwhile()

    def status(self) -> str:
        if self.table.is_waiting:
            return "Looking for the questions…"
        place = f"Question {self.table.place}" if self.table.count else ""
        return " · ".join(filter(None, (place, described(self.chosen))))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.chosen != Filter() if action == "clear" else super().check_action(action, parameters)

    def on_table_moved(self) -> None:
        if (can_do := (self.chosen != Filter(), self.at_hand is not None)) != self._can_do:
            self._can_do = can_do
            self.refresh_bindings()
        question = self.table.current
        scores = self.store.ratings.of(question.id, self.workbench.rater) if question else {}
        self.detail.display = question is not None
        self.detail.border_title = self._title_of(question.document) if question else None
        self.detail.update(question_detail(question, scores, shows_details=self.workbench.shows_details))
        self.show_status()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._choose(replace(self.chosen, text=event.value))

    def _choose(self, chosen: Filter) -> None:
        self.workbench.question_filter, self.table.cursor = chosen, 0
        if self.is_active:  # or else it reloads when the form closes
            self.reload()

    def action_search(self) -> None:
        self.search.open()

    def action_filter(self) -> None:
        self.app.push_screen(forms.question_filter(self.workbench, self.chosen, self._choose))

    def action_sort(self) -> None:
        self.workbench.question_filter, self.table.cursor = in_the_next_order(self.chosen), 0
        self.table.order = self.chosen.order
        self._show(None if self.table.has_more else self.table.count)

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
        self.workbench.release(self.chosen)

    def action_generate(self) -> None:
        self.app.push_screen(forms.generation(self.workbench))

    def action_rival(self) -> None:
        from . import model_forms  # late, since it takes long to import

        self.app.push_screen(model_forms.rival(self.workbench, self.chosen))

    def action_copy(self) -> None:
        if question := self.table.current:
            self.app.copy_to_clipboard(f"{question.question}\t{question.answer}")
            self.workbench.tell("Copied the question and its answer.")


def _count(chosen: Filter, store: Tables) -> int:
    return store.asked.count(chosen)
