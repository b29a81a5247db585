from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from workbench.study.similarity_report import comparison_text

from ..common.screen import WorkbenchScreen
from ..widgets.pane import Drawing, Pane
from ..widgets.text import hanging, keyed, plain

_EMPTY = """
Nothing has been compared yet.

Press `c` to compare the passages' questions with those that people wrote.
Press `n` to do so without BERTScore, whose model is a 700 MB download.
Press `W` to write reference questions yourself."""


class ComparisonScreen(WorkbenchScreen):
    SECTION = "Studies"
    HELP = """\
How near our questions about your passages come to people's. Each is scored against every question that people \
wrote for its sentence, and the table gives the mean of the worst and of the best match, from 0 to 100."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "compare(True)", "Compare", id="comparison.all"),
        Binding("n", "compare(False)", "Without BERTScore", id="comparison.quick"),
        Binding("escape", "app.pop_screen", "Back", id="comparison.back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.pane, self._text, self._made_at = Pane(self._draw, title="Our questions against people's"), _EMPTY, ""

    def compose_body(self) -> ComposeResult:
        yield self.pane

    def reload(self) -> None:
        if results := self.store.comparisons.latest():
            self._text, self._made_at = comparison_text(results), results["made_at"]
        self.pane.redraw()

    def status(self) -> str:
        return f"Compared on {self._made_at[:16].replace('T', ' ')} UTC" if self._made_at else ""

    def _draw(self, width: int) -> Drawing:
        styled = plain if self._made_at else keyed
        return [row for line in self._text.split("\n") for row in hanging(plain(" "), styled(line), width)], 0, 0

    def action_compare(self, with_bert: bool) -> None:
        self.workbench.start_job("compare", {} if with_bert else {"bert": ""})
