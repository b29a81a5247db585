"""What every full screen has: the bar with the store's path, a status line, and the footer."""

from pathlib import Path
from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer, Input, Static

from workbench.store.store import Tables

from ..widgets.table import DETAILED, Table
from ..widgets.text import MUTED, plain
from .base_app import BaseApp

WIDE = 130  # columns, from which a screen may show two things side by side
# With the place of each one's key.
_SECTIONS = {"Library": 0, "Questions": 0, "Review": 0, "Studies": 1, "Runs": 1, "Jobs": 0}


class _Bar(Widget):
    def __init__(self, section: str, path: Path) -> None:
        super().__init__(id="bar")
        self._section = section
        self._path = str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)

    def _tab(self, name: str) -> Content:
        tab = plain(f"[{name}]", "bold") if name == self._section else plain(f" {name} ")
        key = _SECTIONS[name] + 1
        return tab.stylize("bold underline", key, key + 1)

    def render(self) -> Content:
        tabs = Content("").join(map(self._tab, _SECTIONS))
        room = max(self.size.width - tabs.cell_length - 2, 4)
        path = self._path if len(self._path) <= room else f"…{self._path[1 - room :]}"
        return tabs + plain(f" {path.rjust(room)}", MUTED)


class WorkbenchScreen(Screen[None]):
    SECTION = ""
    HELP = ""
    HAS_BAR = True

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "app.help", "Help", key_display="?", id="help"),
        Binding("q", "app.quit", "Quit", show=False, id="quit"),
        Binding("L", "app.go('library')", "Go to the library", show=False, id="go.library"),
        Binding("Q", "app.go('questions')", "Go to the questions", show=False, id="go.questions"),
        Binding("R", "app.review", "Review: score the questions", show=False, id="go.review"),
        Binding("T", "app.go('studies')", "Go to the rating studies", show=False, id="go.studies"),
        Binding("U", "app.go('runs')", "Go to the runs: train and test models", show=False, id="go.runs"),
        Binding("J", "app.go('jobs')", "Go to the jobs", show=False, id="go.jobs"),
        Binding("M", "app.means", "Mean scores by family and subset", show=False, id="go.means"),
        Binding("S", "app.statistics", "Statistics of the corpus and of each rule", show=False, id="go.statistics"),
        Binding("C", "app.comparison", "Compare with people's questions", show=False, id="go.comparison"),
        Binding("V", "app.judge", "Evaluate or fit the judge of quality", show=False, id="go.judge"),
        Binding("P", "app.proposals", "A language model's review of the questions", show=False, id="go.proposals"),
        Binding("W", "app.references", "Write reference questions for passages", show=False, id="go.references"),
        Binding("D", "app.doubts", "Confirm or correct the doubtful predictions", show=False, id="go.doubts"),
        Binding("z", "sort", "Sort the table another way", show=False, id="sort.table"),
        Binding("I", "ids", "Show or hide ids and the names of rules", show=False, id="show.ids"),
        Binding("colon", "app.command_palette", "Command palette", key_display=":", show=False, id="palette"),
    ]

    @property
    def workbench(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @property
    def store(self) -> Tables:
        return self.workbench.store

    @property
    def is_wide(self) -> bool:
        return self.app.size.width >= WIDE

    def compose(self) -> ComposeResult:
        if self.HAS_BAR:
            yield _Bar(self.SECTION, self.store.path)
        yield from self.compose_body()
        yield Static(id="status")
        yield Footer(show_command_palette=False, compact=True)

    def compose_body(self) -> ComposeResult:
        yield from ()

    def on_screen_resume(self) -> None:
        self.reload()
        self.show_status()

    def reload(self) -> None:
        """Read again what the store holds."""

    def action_sort(self) -> None:
        """A screen whose rows come sorted from the store overrides this."""
        if isinstance(self.focused, Table) and self.focused.can_sort:
            self.focused.sort()

    def action_ids(self) -> None:
        """`reload` and `status` find the choice in `workbench.shows_details`."""
        self.app.toggle_class(DETAILED)
        self.on_screen_resume()

    def status(self) -> str:
        return ""

    def show_status(self) -> None:
        for line in self.query("#status").results(Static):
            activity = self.workbench.activity
            content = plain(f"{activity} │ " if activity else "", "bold $text-warning") + plain(self.status())
            if content != line.content:  # an idle app sends nothing down the wire
                line.update(content, layout=False)


class SearchBox(Input):
    """Shown while it holds a search or has the focus. Enter keeps the search, and Escape ends it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,down", "leave", "Keep", key_display="⏎"),
        Binding("escape", "cancel", "Clear"),
    ]

    def __init__(self, results: Widget) -> None:
        super().__init__(placeholder="Search", compact=True, select_on_focus=False)
        self._results = results
        self.display = False

    def open(self) -> None:
        self.display = True
        self.screen.set_focus(self)

    def action_leave(self) -> None:
        self.screen.set_focus(self._results)
        self.display = bool(self.value)

    def action_cancel(self) -> None:
        self.value = ""
        self.action_leave()
