"""The app as a screen sees it. An area never imports another: it asks the app, and `Workbench` knows them all."""

import asyncio
import sqlite3
import threading
from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from textual.reactive import Reactive
from textual.theme import Theme

from workbench.corpus import Question, WorkbenchError
from workbench.corpus.text import printable
from workbench.jobs import control
from workbench.store import Filter
from workbench.store.store import Tables

from ..theme import DARK, THEMES, meanings
from ..widgets.table import DETAILED
from .clipboard import copy_through_tmux
from .key_order import OrderlyApp

Result = TypeVar("Result")


class BaseApp(OrderlyApp):
    theme = Reactive(DARK.name)  # from the start, since a change of theme would restyle the first frame

    def __init__(self, store: Tables, rater: str) -> None:
        super().__init__()
        self.store, self.rater = store, rater
        self.question_filter = Filter()
        self.activity = ""
        self.own_keys: dict[str, str] = {}  # from the config file, by the binding's id
        self._watched: set[int] = set()  # the jobs whose end is to be announced
        self._sequels: dict[int, Callable[[], None]] = {}  # what to do when a job is done
        self._styled_theme = self.theme

    def refresh_css(self, animate: bool = True) -> None:
        """Textual parses the whole stylesheet again for each new section, though only a new theme changes it."""
        if self.theme != self._styled_theme:
            self._styled_theme = self.theme
            super().refresh_css(animate)

    @property
    def available_themes(self) -> dict[str, Theme]:
        return {theme.name: theme for theme in THEMES} | super().available_themes

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return meanings(self.current_theme.dark)

    @property
    def shows_details(self) -> bool:
        """Whether the user has asked for ids, and for the names of rules."""
        return self.has_class(DETAILED)

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        """A store that cannot be written is a message, not a crash."""
        try:
            return await super().run_action(*args, **kwargs)
        except WorkbenchError as error:
            self.tell(str(error), failed=True)
            return True

    def guarded(self, work: Callable[[], Result]) -> Result | None:
        """As `run_action` does, for work that no key binding starts."""
        try:
            return work()
        except WorkbenchError as error:
            self.tell(str(error), failed=True)
            return None

    async def in_thread(self, work: Callable[[Tables], Result]) -> Result | None:
        """For a long read, on a connection of its own. None if that failed, which the user is told."""
        is_over = threading.Event()

        def run() -> Result:
            with Tables(self.store.path) as store:
                store.give_up_when(is_over.is_set)
                return work(store)

        try:
            return await asyncio.to_thread(run)
        except (WorkbenchError, sqlite3.DatabaseError) as error:
            self.tell(str(error), failed=True)
            return None
        finally:
            is_over.set()  # early, if its screen has closed

    def copy_to_clipboard(self, text: str) -> None:
        super().copy_to_clipboard(printable(text))
        copy_through_tmux(printable(text))

    def tell(self, message: str, failed: bool = False, is_long: bool = False) -> None:
        self.clear_notifications()
        self.notify(
            printable(message),
            severity="error" if failed else "information",
            timeout=10 if failed or is_long else 3,
            markup=False,
        )

    def start_job(self, kind: str, arguments: Mapping[str, object], then: Callable[[], None] | None = None) -> None:
        self._watched.add(number := control.start(self.store, kind, arguments))
        if then:
            self._sequels[number] = then
        self.activity = self.activity or f"{kind} starting"

    def ask_about(self, documents: list[str]) -> None:
        """With the last generation's options, but for its families, which may be those of the other kind of text."""
        last_options = self.store.asked.last_options()
        options = {name: value for name, value in last_options.items() if name not in ("families", "subsets")}
        self.generate({"options": options, "documents": documents})

    @abstractmethod
    def generate(self, arguments: Mapping[str, Any]) -> None:
        """Start a generation, once the user has chosen any parser that it lacks."""

    @abstractmethod
    def load_sample_recipes(self) -> None:
        """Add them to the store, with their questions."""

    @abstractmethod
    def load_sample_passages(self) -> None:
        """Add them to the store, with their questions."""

    @abstractmethod
    def open_document(self, document: str, question: Question | None = None) -> None:
        """Show a recipe or a passage, with the question's evidence marked."""

    @abstractmethod
    def open_handout(self, document: str) -> None:
        """Show the questions to pick from for a document's handout."""

    @abstractmethod
    def edit(
        self,
        document: str,
        question: Question | None = None,
        event: int = 0,
        queue: Filter | None = None,
        opening: tuple[str, str] | None = None,
    ) -> None:
        """Open the editor at the question's event, or else at `event`. `queue` has the recipes to check for doubts."""

    @abstractmethod
    def review(self, chosen: Filter, start: Question | None = None) -> None:
        """Score the chosen questions that the rater has not finished."""

    @abstractmethod
    def release(self, chosen: Filter) -> None:
        """Ask on what terms to freeze the chosen questions as a benchmark."""
