from collections.abc import Iterable

from workbench.services.studies import reporting
from workbench.services.studies.packets import file_name
from workbench.store.store import Tables
from workbench.study.statistics import Figures

from ..common.report import ReportScreen


class StudyReportScreen(ReportScreen):
    SECTION = "Studies"
    HELP = """\
Means and tests are over the items' means, so an item counts once however many people rated it.
In a box plot █ is the median, ▒ the middle half, and ∘ an outlier. Export them as svg."""
    FORMATS = reporting.FORMATS

    def __init__(self, study: str) -> None:
        super().__init__(file_name(study, "report", ""))
        self._study = study

    def figures(self, store: Tables) -> Figures:
        return reporting.figures(store, self._study)

    def rendered(self, figures: Figures, form: str, width: int) -> Iterable[str]:
        return reporting.rendered(figures, form, width)

    def status(self) -> str:
        return f"Report of {self._study}"
