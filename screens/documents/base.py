"""What a recipe's screen and a passage's share: numbered views of one document, and its questions."""

from typing import ClassVar

from textual.widgets import Static

from workbench.corpus import Question
from workbench.store import Filter

from ..common import forms
from ..common.screen import WorkbenchScreen
from ..common.tabs import view_tabs
from ..widgets.pane import Pane
from ..widgets.table import Table
from ..widgets.text import plain


class DocumentScreen(WorkbenchScreen):
    """The first view is the text, which a wide terminal keeps beside the others."""

    VIEWS: ClassVar[tuple[str, ...]]
    text: Pane
    table: Table[Question]

    def __init__(self, document: str, title: str, question: Question | None) -> None:
        super().__init__()
        self._name_in_store, self._title, self.view = document, title, 0
        self._statuses: tuple[str, ...] = ("kept",)
        if question and question.status != "kept":
            self._statuses += (question.status,)
        self.tabs, self.detail = Static(id="tabs"), Static(classes="detail")

    @property
    def _filter(self) -> Filter:
        return Filter(documents=(self._name_in_store,), archived=None, statuses=self._statuses)

    def _show(self) -> None:
        self.text.display = self.view == 0 or self.is_wide
        self.query_one("#beside").display = self.view != 0 or self.is_wide
        self.tabs.update(view_tabs(self.VIEWS, self.view) + plain(f" {self._title}", "bold"))

    def on_resize(self) -> None:
        self._show()

    def action_view(self, view: int) -> None:
        raise NotImplementedError

    def action_turn(self, by: int) -> None:
        self.action_view((self.view + by) % len(self.VIEWS))

    def action_dropped(self) -> None:
        self._statuses = ("kept",) if "dropped" in self._statuses else ("kept", "dropped", "retired")
        self.reload()
        self.action_view(self.VIEWS.index("Questions"))

    def action_review(self) -> None:
        self.workbench.review(self._filter, self.table.current if self.VIEWS[self.view] == "Questions" else None)

    def action_handout(self) -> None:
        self.workbench.open_handout(self._name_in_store)

    def action_generate(self) -> None:
        self.app.push_screen(forms.generation(self.workbench, self._name_in_store))
