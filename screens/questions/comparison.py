from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from workbench.services.comparing import comparison_text

from ..common.screen import WorkbenchScreen
from ..widgets.pane import Drawing, Pane
from ..widgets.text import plain, wrapped_paragraphs

_EMPTY = """
Nothing has been compared yet.

Press c to compare the passages' questions with those that people wrote.
Press n to do so without BERTScore, whose model is a 700 MB download.
Press W to write reference questions yourself."""


class ComparisonScreen(WorkbenchScreen):
    HELP = """\
The paper's Table 2 for your passages. Each generated question is scored against every question that people
wrote for its sentence, and the table gives the mean of the worst and of the best match, from 0 to 100."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "compare(True)", "Compare", id="comparison.all"),
        Binding("n", "compare(False)", "Without BERTScore", id="comparison.quick"),
        Binding("escape", "app.pop_screen", "Back", id="comparison.back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.pane, self._text, self._made_at = Pane(self._draw), _EMPTY, ""

    def compose_body(self) -> ComposeResult:
        yield self.pane

    def reload(self) -> None:
        if results := self.store.comparisons.latest():
            self._text, self._made_at = comparison_text(results), results["made_at"]
        self.pane.redraw()

    def status(self) -> str:
        title = "Comparison with people's questions"
        return f"{title} · {self._made_at}" if self._made_at else title

    def _draw(self, width: int) -> Drawing:
        return [plain(" ") + line for line in wrapped_paragraphs(self._text.split("\n"), width - 1)], 0, 0

    def action_compare(self, with_bert: bool) -> None:
        self.workbench.start_job("compare", {} if with_bert else {"bert": ""})
