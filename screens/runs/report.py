from collections.abc import Iterable, Sequence
from typing import Any

from workbench.qa.report import comparison
from workbench.qa.tables import comparison_tables, tables
from workbench.services.runs import reporting
from workbench.store.store import Tables

from ..common.report import ReportScreen


class RunReportScreen(ReportScreen):
    SECTION = "Runs"
    FORMATS = reporting.FORMATS
    HELP = """\
EM and F1 are SQuAD's exact match and token F1, at their best over all the valid answers.
The paper's figures are T5-base's on its own questions, so they are a guide and no baseline."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__("runs")
        self._names = names

    def reload(self) -> None:
        if self._figures is None:  # a finished run does not change, though others write all the time
            super().reload()

    def figures(self, store: Tables) -> Any:
        return reporting.figures(store, self._names)

    def rendered(self, figures: Any, form: str, width: int) -> Iterable[str]:
        return reporting.rendered(figures, tables(figures), form, width)


class VersusReportScreen(RunReportScreen):
    def figures(self, store: Tables) -> Any:
        return comparison(reporting.pairs_of(store, *self._names))

    def rendered(self, figures: Any, form: str, width: int) -> Iterable[str]:
        first, second = self._names
        return reporting.rendered(figures, comparison_tables(first, second, figures), form, width)
