from collections.abc import Iterable, Sequence
from typing import Any

from workbench.corpus.table import Table
from workbench.qa.report import comparison
from workbench.qa.tables import comparison_tables, tables
from workbench.services.runs import ranking, reporting
from workbench.store.store import Tables

from ..common.report import ReportScreen

_NO_RUNS = "No run on a release has finished.\nPress Esc, then e, to test a model on one.\n"


class RunReportScreen(ReportScreen):
    SECTION = "Runs"
    TITLE = "Results"
    FORMATS = reporting.FORMATS
    HELP = """\
EM is the percentage of answers that equal a valid one. F1 gives part marks for shared words. Both are as in SQuAD.
Tu et al.'s figures are shown only beside a run that was trained and tested as theirs were. \
They are T5-base's on their own questions, so they are a guide and no baseline."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__("runs")
        self._names = names

    def reload(self) -> None:
        if self._figures is None:  # a finished run does not change, though others write all the time
            super().reload()

    def figures(self, store: Tables) -> Any:
        return reporting.figures(store, self._names)

    def tables(self, figures: Any) -> list[Table]:
        return tables(figures)

    def rendered(self, figures: Any, form: str, width: int) -> Iterable[str]:
        return reporting.rendered(figures, self.tables(figures), form, width)

    def on_the_screen(self, figures: Any, width: int) -> Iterable[str]:
        return reporting.rendered(figures, self.worded(self.tables(figures)), "text", width)


class VersusReportScreen(RunReportScreen):
    def figures(self, store: Tables) -> Any:
        return comparison(reporting.pairs_of(store, *self._names))

    def tables(self, figures: Any) -> list[Table]:
        first, second = self._names
        return comparison_tables(first, second, figures)


class LeaderboardScreen(ReportScreen):
    SECTION = "Runs"
    TITLE = "Leaderboard"
    FORMATS = ranking.FORMATS
    HELP = """\
The finished runs on one release, ranked by exact match, with a board for each split and form.
A run that did not answer every question is listed, but not ranked. Export as svg for the plot.
For another release, go back and choose one of its runs."""

    def __init__(self, release: str) -> None:
        super().__init__("leaderboard")
        self._release = release
        self._finished: list[int] | None = None

    def reload(self) -> None:
        finished = [run.number for run in self.store.runs.all() if run.is_finished]
        if finished != self._finished:
            self._finished = finished
            super().reload()

    def figures(self, store: Tables) -> Any:
        """With no finished run on its release, it shows the release that was tested last."""
        tested = ranking.releases_with_runs(store)
        return ranking.figures(store, self._release if self._release in tested else tested[0]) if tested else {}

    def rendered(self, figures: Any, form: str, width: int) -> Iterable[str]:
        return ranking.rendered(figures, form, width)

    def on_the_screen(self, figures: Any, width: int) -> Iterable[str]:
        return ranking.with_plots(figures, width, self.worded) if figures else [_NO_RUNS]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "export" or self._figures != {}
