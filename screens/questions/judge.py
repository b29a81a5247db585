from collections.abc import Mapping
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from workbench.selection.report import calibration_table, headline, yield_table

from ..common.screen import WorkbenchScreen
from ..widgets.curve import AXIS, draw_curve
from ..widgets.pane import Drawing, Pane
from ..widgets.text import HEADING, MUTED, hanging, keyed, plain

_EMPTY = """
The judge gives each question its quality: the chance that it is usable.

Press `e` to evaluate it, on your own decisions and ratings and on the shipped labels.
Press `f` to fit it to your decisions and ratings."""
_PLOT_HEIGHT, _WIDEST_PLOT = 8, 100


class JudgeScreen(WorkbenchScreen):
    SECTION = "Questions"
    HELP = """\
The plot shows how many questions are usable if only the surest are kept, from a twentieth of them to all.
AUC is the chance that a usable question has a higher quality than one that is not: 0.5 is a guess, and 1 is perfect.
No question is scored by a judge that saw its document. A new judge is kept only if it is better on those."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("e", "start('evaluate judge')", "Evaluate", id="judge.evaluate", tooltip="Evaluate the judge"),
        Binding("f", "start('fit judge')", "Fit", id="judge.fit", tooltip="Fit it to your decisions"),
        Binding("r", "fit('with_reviews')", "Fit with a model's reviews", show=False, id="judge.reviews"),
        Binding("m", "fit('with_model_ratings')", "Fit with models' ratings", show=False, id="judge.model_ratings"),
        Binding("l,right", "turn(1)", "Labels", key_display="h/l", id="judge.next"),
        Binding("h,left", "turn(-1)", "Previous labels", show=False, id="judge.previous"),
        Binding("escape", "app.pop_screen", "Back", id="judge.back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.pane = Pane(self._draw, title="The judge of quality")
        self._groups, self._shown, self._made_at = dict[str, Any](), 0, ""

    def compose_body(self) -> ComposeResult:
        yield self.pane

    def reload(self) -> None:
        if results := self.store.judge_evaluations.latest():
            self._groups, self._made_at = results["groups"], results["made_at"][:16].replace("T", " ")
        self.pane.redraw()
        self.refresh_bindings()

    def status(self) -> str:
        if not self._groups:
            return ""
        return f"Labels {self._shown % len(self._groups) + 1} of {len(self._groups)} · {self._made_at} UTC"

    def _draw(self, width: int) -> Drawing:
        if not self._groups:
            return [row for line in _EMPTY.split("\n") for row in hanging(plain(" "), keyed(line), width)], 0, 0
        name, figures = list(self._groups.items())[self._shown % len(self._groups)]
        tables = [
            plain(f" {line}") for table in (calibration_table, yield_table) for line in ("", *table(figures).lines())
        ]
        return [plain(f" {headline(name, figures)}", HEADING), *_plot(figures, width), *tables], 0, 1

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or bool(self._groups)

    def action_turn(self, by: int) -> None:
        self._shown += by
        self.pane.redraw()
        self.show_status()

    def action_start(self, kind: str) -> None:
        self.workbench.start_job(kind, {})

    def action_fit(self, option: str) -> None:
        self.workbench.start_job("fit judge", {option: True})


def _plot(figures: Mapping[str, Any], width: int) -> list[Content]:
    room = min(width - AXIS - 1, _WIDEST_PLOT)
    bars = draw_curve([100 * point["usable"] for point in figures["curve"]], room, _PLOT_HEIGHT)
    axis = f"{'only the surest':<{room - 3}}all"
    return [plain(" Usable, in percent, by how many are kept", MUTED), *bars, plain(" " * AXIS + axis, MUTED)]
