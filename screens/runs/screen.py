from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from workbench.jobs import runs as run_jobs
from workbench.services.logs import log_to_show
from workbench.services.runs import asking, wording
from workbench.store.runs import Run

from ..common.dialogs import Page
from ..common.screen import WorkbenchScreen
from ..widgets.curve import AXIS, draw_curve
from ..widgets.pane import Drawing, Pane
from ..widgets.table import Column, Order, Table
from ..widgets.text import MUTED, STATE_STYLES, plain, wrapped_paragraphs
from . import forms

_LOWEST_CURVE = 3  # lines


def _release(run: Run) -> str:
    return run.settings.release or "none"


def _score(run: Run, key: str) -> str:
    return f"{run.facts['scores'][key]:.1f}" if run.is_finished else ""


def _score_column(title: str, key: str, order: str) -> Column[Run]:
    best_first = Order[Run](order, lambda run: run.facts["scores"][key] if run.is_finished else -1, descends=True)
    return Column(title, 6, lambda run: _score(run, key), right=True, orders=(best_first,))


class RunsScreen(WorkbenchScreen):
    SECTION = "Runs"
    HELP = """\
A run trains a model to answer the questions and tests it, or only tests one. It goes on when the app closes.
A new run is checked first: look at its examples below, then press `s`. Runs take turns at a device.
A run that was cancelled or died goes on from its last checkpoint with `s`.
One that is waiting needs the replies to its batch file, and then `s`.
A run with no release takes the store's questions as they were when it was made.
Exact is the percentage of answers that match a valid one. F1 gives part marks for shared words."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,l,right", "report(False)", "Report", id="runs.report", tooltip="Show this run's report"),
        Binding("s", "start", "Start", id="runs.start", tooltip="Start or resume this run"),
        Binding("a", "start_all", "Start all", id="runs.start_all", tooltip="Start all the runs that are checked"),
        Binding("c", "cancel", "Cancel", id="runs.cancel", tooltip="Cancel this run"),
        Binding("e", "evaluate", "Test", id="runs.evaluate", tooltip="Test a model"),
        Binding("n", "train", "Train", id="runs.train", tooltip="Train a model, and test it"),
        Binding("w", "wrong", "Mistakes", id="runs.wrong", tooltip="List this run's wrong answers"),
        Binding("b", "leaderboard", "Ranking", id="runs.leaderboard", tooltip="Show the leaderboard of its release"),
        Binding("t", "report(True)", "Show the results of all runs, by family", show=False, id="runs.table"),
        Binding("v", "versus", "Compare it with another run, question by question", show=False, id="runs.versus"),
        Binding("p", "prompt", "Prompt", id="runs.prompt", tooltip="Show the prompt, and the number of calls"),
        Binding("m", "judge", "Have a model judge the answers", show=False, id="runs.judge"),
        Binding("o", "log", "Show the whole log", show=False, id="runs.log"),
        Binding("x", "remove", "Remove the run", show=False, id="runs.remove"),
        Binding("escape", "app.go('library')", "Back", id="runs.back", tooltip="Go back to the library"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._runs: list[Run] = []
        by_name = Order[Run]("by name", lambda run: run.name.casefold())
        self.table = Table[Run](
            Column("Run", -4, lambda run: run.name, orders=(by_name,), keeps_its_end=True),
            Column("Model", -3, lambda run: wording.described(replace(run.settings, release="")), style=MUTED),
            Column("Release", 9, _release, orders=(Order("by release", _release),), keeps_its_end=True),
            Column(
                "State",
                17,
                wording.state_of,
                style=lambda run: STATE_STYLES.get(run.state, ""),
                orders=(Order("by state", lambda run: run.state),),
            ),
            _score_column("Exact", "exact", "best exact match first"),
            _score_column("F1", "f1", "best F1 first"),
            title="Runs",
        )
        self.table.empty_message = "There is no run yet.\nPress `e` to test a model, or `n` to train one."
        self.detail = Pane(self._draw, "run")
        self.detail.can_focus = False

    def compose_body(self) -> ComposeResult:
        yield self.table
        yield self.detail

    def reload(self) -> None:
        """The cursor goes to the first new run; on opening, to the one at work."""
        known, self._runs = len(self._runs), self.store.runs.all()
        wanted = self.table.current
        if len(self._runs) > known:
            wanted = self._runs[known] if known else next((run for run in self._runs if run.is_active), self._runs[-1])
        self.table.show_rows(self._runs, at=lambda run: wanted is not None and run.number == wanted.number)

    def status(self) -> str:
        return " · ".join(filter(None, (f"Run {self.table.place}", self.table.order))) if self._runs else ""

    def on_table_moved(self) -> None:
        self.detail.display = bool(self._runs)
        self.detail.border_title = self._run.name if self._runs else None
        self.detail.redraw()
        self.refresh_bindings()
        self.show_status()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        run, finished = self.table.current, sum(run.is_finished for run in self._runs)
        is_finished = run is not None and run.is_finished
        return {
            "start": run is not None and run.can_start,
            "start_all": len(self._unstarted) > 1,
            "cancel": run is not None and run.is_active,
            "report": finished > 0 if parameters == (True,) else is_finished,
            "leaderboard": finished > 0,
            "wrong": is_finished,
            "judge": is_finished,
            "prompt": run is not None and not is_finished and asking.has_a_prompt(self.store, run),
            "versus": is_finished and finished > 1,
            "log": run is not None,
            "remove": run is not None,
        }.get(action, True)

    @property
    def _run(self) -> Run:
        assert self.table.current is not None
        return self.table.current

    @property
    def _unstarted(self) -> list[Run]:
        return [run for run in self._runs if run.state in ("checking", "ready")]

    def _log(self) -> str:
        return log_to_show(self.store, self._run.job.number) if self._run.job else ""

    def _draw(self, width: int) -> Drawing:
        def fitted(texts: list[str], style: str = "") -> list[Content]:
            return wrapped_paragraphs(filter(None, texts), width, style)

        if not self._runs:
            return [], 0, 0
        run = self._run
        news = "Checked. Press s to start." if run.state == "ready" else wording.news_of(run)
        facts = [
            wording.described(run.settings),
            wording.verdicts_in_words(run.facts),
            wording.examples_in_words(run.facts),
        ]
        rows = fitted([news], "bold") + fitted([*facts, *wording.machinery(run.facts)])
        room = self.detail.size.height - len(rows)
        if (height := room * 2 // 3 - 1) >= _LOWEST_CURVE and (losses := self.store.runs.curve(run.number, width)):
            done = max((width - AXIS) * run.facts["step"] // run.facts["steps"], 1)
            rows += draw_curve(self.store.runs.curve(run.number, done), done, height)
            caption = f"Loss: {losses[-1]:.3g} at step {run.facts['step']:,} of {run.facts['steps']:,}"
            rows.append(plain(" " * AXIS + caption))
            room -= height + 1
        if room > 0:
            rows += fitted(self._log().splitlines()[-room:], MUTED)[-room:]
        return rows, 0, 0

    def action_train(self) -> None:
        self.app.push_screen(forms.training(self.workbench))

    def action_evaluate(self) -> None:
        self.app.push_screen(forms.testing(self.workbench, self.table.current))

    def action_start(self) -> None:
        run_jobs.start(self.store, self._run.name)
        self.reload()

    def action_start_all(self) -> None:
        for run in self._unstarted:
            run_jobs.start(self.store, run.name)
        self.reload()

    def action_cancel(self) -> None:
        run_jobs.cancel(self.store, self._run.name)
        self.reload()

    def action_remove(self) -> None:
        self.app.push_screen(forms.removal(self.workbench, self._run))

    def action_judge(self) -> None:
        self.app.push_screen(forms.judgement(self.workbench, self._run))

    def action_prompt(self) -> None:
        self.app.push_screen(
            Page("The prompt, and the calls", plain(asking.preview(self.store, self._run)), wraps=True)
        )

    def action_log(self) -> None:
        self.app.push_screen(Page(f"Log of {self._run.name}", plain(self._log()), wraps=True))

    # These are imported when wanted, since NumPy would delay the first frame.
    def action_report(self, of_all: bool) -> None:
        from .report import RunReportScreen

        self.app.push_screen(RunReportScreen([] if of_all else [self._run.name]))

    def action_leaderboard(self) -> None:
        from .report import LeaderboardScreen

        self.app.push_screen(LeaderboardScreen(self._run.settings.release))

    def action_wrong(self) -> None:
        from .answers import WrongAnswersScreen

        self.app.push_screen(WrongAnswersScreen(self.store, self._run.name))

    def action_versus(self) -> None:
        from .answers import VersusScreen

        def show(other: str) -> None:
            self.app.call_later(self.app.push_screen, VersusScreen(self.store, self._run.name, other))

        others = [run.name for run in self._runs if run.is_finished and run is not self._run]
        self.app.push_screen(forms.rival(self._run.name, others, show))
