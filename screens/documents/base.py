"""What a recipe's screen and a passage's share: numbered views of one document, and its questions."""

from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from workbench.corpus import Question
from workbench.corpus.generators import OURS
from workbench.store import Filter

from ..common import forms
from ..common.deciding import DecidingScreen
from ..common.filters import described, in_the_next_order
from ..common.tabs import view_tabs
from ..widgets.frame import Card
from ..widgets.question_detail import question_detail
from ..widgets.table import Table
from ..widgets.text import plain


class DocumentScreen(DecidingScreen):
    """The first view is the text, which a wide terminal keeps beside the others."""

    CSS_PATH = "documents.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "sort", "Sort the questions", show=False, id="sort.document"),
        Binding("f", "filter", "Filter the questions", show=False, id="document.filter"),
    ]

    VIEWS: ClassVar[tuple[str, ...]]
    table: Table[Question]

    def __init__(self, document: str, title: str, question: Question | None) -> None:
        super().__init__()
        self._name_in_store, self._title, self.view = document, title, 0
        statuses = dict.fromkeys(("kept", question.status if question else "kept"))
        generators = (*OURS, question.rule) if question and question.is_rival else OURS
        self._filter = Filter(documents=(document,), archived=None, statuses=tuple(statuses), generators=generators)
        self._can_decide = False
        self.tabs, self.detail = Static(id="tabs"), Card()

    @property
    def at_hand(self) -> Question | None:
        return self.table.current if self.VIEWS[self.view] == "Questions" else None

    @property
    def document_at_hand(self) -> str:
        return self._name_in_store

    @property
    def narrowing(self) -> str:
        return described(replace(self._filter, archived=False))

    def decided(self, question: str, moves_on: bool) -> None:
        cursor = self.table.cursor
        self.reload()
        self.table.go_to(cursor)
        self.table.follow(lambda row: row.id == question, moves_on)
        self.action_view(self.VIEWS.index("Questions"))

    def _show(self) -> None:
        self.table.order = self._filter.order
        self.query_one("#reading").display = self.view == 0 or self.is_wide
        self.query_one("#beside").display = self.view != 0 or self.is_wide
        if (tabs := view_tabs(self.VIEWS, self.view) + plain(f"  {self._title}", "bold")) != self.tabs.content:
            self.tabs.update(tabs, layout=False)
        if (can_decide := self.at_hand is not None) != self._can_decide:
            self._can_decide = can_decide
            self.refresh_bindings()

    def _fill_card(self, title: str, content: Content) -> None:
        self.detail.border_title = title
        self.detail.update(content)

    def _about(self, question: Question) -> Content:
        scores = self.store.ratings.of(question.id, self.workbench.rater)
        return question_detail(question, scores, shows_details=self.workbench.shows_details)

    def on_resize(self) -> None:
        self._show()

    def action_view(self, view: int) -> None:
        raise NotImplementedError

    def action_turn(self, by: int) -> None:
        self.action_view((self.view + by) % len(self.VIEWS))

    def _choose(self, chosen: Filter) -> None:
        self._filter = chosen
        self.reload()
        self.action_view(self.VIEWS.index("Questions"))

    def action_dropped(self) -> None:
        statuses = ("kept",) if "dropped" in self._filter.statuses else ("kept", "dropped", "retired")
        self._choose(replace(self._filter, statuses=statuses))

    def action_sort(self) -> None:
        self._choose(in_the_next_order(self._filter))
        self.table.go_to(0)

    def action_filter(self) -> None:
        self.app.push_screen(forms.question_filter(self.workbench, self._filter, self._choose))

    def action_review(self) -> None:
        self.workbench.review(self._filter, self.at_hand)

    def action_handout(self) -> None:
        self.workbench.open_handout(self._name_in_store)

    def action_generate(self) -> None:
        self.app.push_screen(forms.generation(self.workbench, self._name_in_store))
