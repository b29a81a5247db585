"""A report to read and to export, worked out off the screen's thread."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from workbench.corpus.plain_names import plain_name
from workbench.corpus.question import ALL_FAMILIES, FORMS
from workbench.corpus.table import Table
from workbench.formats.reports import SUFFIXES
from workbench.services.overwriting import write_beside
from workbench.store.store import Tables

from ..widgets.pane import Drawing, Pane
from ..widgets.text import HEADING, MUTED, plain
from .saving import saving
from .screen import WorkbenchScreen

_SIDEWAYS = 16


class ReportScreen(WorkbenchScreen):
    FORMATS: Sequence[str] = ()  # with none, it cannot be exported

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j,down", "scroll(1)", "Scroll", key_display="j/k", id="report.down"),
        Binding("k,up", "scroll(-1)", "Scroll up", show=False, id="report.up"),
        Binding("home", "jump(False)", "Top", show=False, id="report.top"),
        Binding("end,G", "jump(True)", "Bottom", show=False, id="report.bottom"),
        Binding("n", "table(1)", "Next table", key_display="n/p", id="report.next"),
        Binding("p", "table(-1)", "Previous table", show=False, id="report.previous"),
        Binding("l,right", "shift(1)", "Sideways", key_display="h/l", id="report.right"),
        Binding("h,left", "shift(-1)", "Scroll left", show=False, id="report.left"),
        Binding("e", "export", "Export", id="report.export"),
        Binding("escape", "app.pop_screen", "Back", id="report.back"),
    ]

    def __init__(self, file_stem: str = "") -> None:
        super().__init__()
        self._file_stem, self.pane, self._left = file_stem, Pane(self._draw, title=self.TITLE or ""), 0
        self._figures: Any = None
        self._lines: tuple[int, list[str]] = (0, [])
        self._is_working = self._is_stale = False

    def figures(self, store: Tables) -> Any:
        raise NotImplementedError

    def rendered(self, figures: Any, form: str, width: int) -> Iterable[str]:
        raise NotImplementedError

    def on_the_screen(self, figures: Any, width: int) -> Iterable[str]:
        return self.rendered(figures, "text", width)

    def worded(self, tables: Iterable[Table]) -> list[Table]:
        """With the plain names of the families, unless details are asked for."""
        names = () if self.workbench.shows_details else (*ALL_FAMILIES, *FORMS)

        def in_words(row: list[str]) -> list[str]:
            return [plain_name(cell) if cell in names else cell for cell in row]

        return [replace(table, rows=list(map(in_words, table.rows))) for table in tables]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "export" or bool(self.FORMATS)

    def action_ids(self) -> None:
        self._lines = 0, []
        super().action_ids()
        self.pane.refresh()

    def compose_body(self) -> ComposeResult:
        yield self.pane

    def reload(self) -> None:
        self._is_stale = self._is_working
        if not self._is_working:
            self._is_working = True
            self.run_worker(self._work_out(), name="report")

    async def _work_out(self) -> None:
        self._figures = await self.workbench.in_thread(self.figures)
        self._lines, self._is_working = (0, []), False
        self.pane.refresh()
        if self._is_stale:
            self.reload()

    def _text(self, width: int) -> list[str]:
        if self._figures is not None and self._lines[0] != width:
            self._lines = width, "".join(self.on_the_screen(self._figures, width - 2)).splitlines()
        return self._lines[1] or ["", "Working it out…"]

    def _draw(self, width: int) -> Drawing:
        text, titles = self._text(width), self._titles
        styles = {n + 1: f"bold {MUTED}" for n in titles if n + 1 < len(text) and "  " in text[n + 1]}  # the headers
        styles |= dict.fromkeys(titles, HEADING)
        return [plain(f" {line[self._left :]}", styles.get(n, "")) for n, line in enumerate(text)], 0, 0

    @property
    def _titles(self) -> set[int]:
        text = self._lines[1]
        return {n for n in range(len(text)) if n == 0 or not text[n - 1]}

    def action_scroll(self, by: int) -> None:
        self.pane.show_from(self.pane.top + by)

    def action_jump(self, to_the_end: bool) -> None:
        self.pane.show_from(len(self._lines[1]) if to_the_end else 0)

    def action_table(self, by: int) -> None:
        beyond = [n for n in self._titles if (n - self.pane.top) * by > 0]
        self.pane.show_from(min(beyond, key=lambda n: n * by, default=self.pane.top))

    def action_shift(self, by: int) -> None:
        widest = max(map(len, self._lines[1]), default=0)
        self._left = max(0, min(self._left + by * _SIDEWAYS, widest + 2 - self.pane.size.width))
        self.pane.refresh()

    def action_export(self) -> None:
        def write(form: str, path: Path) -> None:
            write_beside(self.store, path, self.rendered(self._figures, form, 100))
            self.workbench.tell(f"Wrote {path}.")

        if self._figures is not None:
            names = {form: self._file_stem + SUFFIXES[form] for form in self.FORMATS}
            self.app.push_screen(saving("Export the report", names, write))
