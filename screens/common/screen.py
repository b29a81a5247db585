"""What every full screen has: the bar with the store's path, a status line, and the footer."""

from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import Input

from workbench.store.store import Tables

from ..widgets.lined import Line
from ..widgets.table import DETAILED, Table
from ..widgets.text import HEADING, plain
from .bars import KeyBar, SectionBar
from .base_app import BaseApp
from .fitted import WIDE, FittedScreen
from .places import PLACE_KEYS


class WorkbenchScreen(FittedScreen[None]):
    SECTION = ""  # one with none, such as the editor, is in that of the screen that opened it
    HELP = ""
    HAS_BAR = True
    BLANK = True  # which spares Textual drawing its background line by line

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("z", "sort", "Sort", show=False, id="sort.table", tooltip="Sort the table another way"),
        Binding("I", "ids", "Show or hide details: ids, and the names of rules", show=False, id="show.ids"),
        *PLACE_KEYS,
        Binding("colon", "app.command_palette", "Search all the commands", show=False, id="palette"),
        Binding("question_mark", "app.help", "Help", id="help"),
        Binding("q", "app.quit", "Quit", show=False, id="quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._status_line, self._key_bar = Line("status"), KeyBar()

    @property
    def workbench(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @property
    def store(self) -> Tables:
        return self.workbench.store

    @property
    def section(self) -> str:
        sections = [screen.SECTION for screen in (*self.app.screen_stack, self) if isinstance(screen, WorkbenchScreen)]
        return next(filter(None, reversed(sections)), "")

    @property
    def is_wide(self) -> bool:
        return self.app.size.width >= WIDE

    def compose(self) -> ComposeResult:
        if self.HAS_BAR:
            yield SectionBar(self.section, self.store.path, self.workbench.own_keys)
        yield from self.compose_body()
        yield self._status_line
        yield self._key_bar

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
        self.workbench.tell("Details are shown." if self.workbench.shows_details else "Details are hidden.")

    def status(self) -> str:
        return ""

    def show_status(self) -> None:
        activity = self.workbench.activity
        self._status_line.update(plain(f"{activity} │ " if activity else "", HEADING) + plain(self.status()))
        self._key_bar.offer_sorting(isinstance(self.focused, Table) and self.focused.can_sort)


class SearchBox(Input):
    """Shown while it holds a search or has the focus. Enter keeps the search, and Escape ends it."""

    virtual_size = Reactive(Size())  # Textual's own would lay the screen out again for each letter

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,down", "leave", "Keep", key_display="Enter"),
        Binding("escape", "cancel", "Clear"),
    ]

    def __init__(self, results: Widget) -> None:
        # With `compact`, Textual would parse the stylesheet here, before the screen is ready for it.
        super().__init__(placeholder="Search", select_on_focus=False)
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
