"""The statistics of the store, and the mean scores of its reviews."""

from collections.abc import Iterable
from typing import Any

from workbench.corpus.table import Table
from workbench.services import statistics
from workbench.store.store import Tables
from workbench.study.means import means

from ..common.report import ReportScreen


class StatisticsScreen(ReportScreen):
    SECTION = "Library"
    TITLE = "Statistics"
    HELP = """\
What the library holds, by split. The numbers in brackets are those of the same tables in Tu et al.
`I` adds what each rule kept and dropped, and the files that each generation read."""

    _counted_details: bool | None = None

    def reload(self) -> None:
        """It reads every recipe, so it does not follow a job's every write."""
        if self._counted_details != self.workbench.shows_details:
            self._counted_details = self.workbench.shows_details
            super().reload()

    def figures(self, store: Tables) -> str:
        tables = statistics.full_tables(store) if self._counted_details else self.worded(statistics.size_tables(store))
        return statistics.report_text(store, tables)

    def rendered(self, figures: Any, form: str, width: int) -> Iterable[str]:
        return [figures]


class MeansScreen(ReportScreen):
    SECTION = "Questions"
    TITLE = "Means"
    HELP = "The mean of every score that anyone has given in a review (`R`), by family and subset."

    def figures(self, store: Tables) -> list[Table]:
        rows = means(store.ratings.all())
        return [statistics.means_table(rows)] if rows else []

    def rendered(self, figures: list[Table], form: str, width: int) -> Iterable[str]:
        drawn = ["\n".join(table.lines()) for table in self.worded(figures)]
        return drawn or ["Nothing has been scored yet. Press R to review."]
