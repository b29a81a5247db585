from collections.abc import Iterable
from typing import ClassVar

from textual.binding import Binding, BindingType

from workbench.services.studies import reporting
from workbench.services.studies.packets import file_name
from workbench.store.store import Tables
from workbench.study.overview import overview, plotted
from workbench.study.statistics import Figures

from ..common.report import ReportScreen
from .whose import WhoseRatings


class StudyReportScreen(ReportScreen):
    SECTION = "Studies"
    TITLE = "Report"
    HELP = """\
What has too few ratings is left out. `I` shows every table, with the items' ids and rules, as an export has them.
Means and tests are over the items' means, so an item counts once however many people rated it.
In a box plot █ is the median, ▒ the middle half, and ∘ an outlier. Export them as svg.
A model's ratings are left out until you choose them with `m`."""
    FORMATS = reporting.FORMATS

    BINDINGS: ClassVar[list[BindingType]] = [Binding("m", "rated_by", "Rated by", id="report.rated_by")]

    def __init__(self, study: str) -> None:
        super().__init__(file_name(study, "report", ""))
        self._study, self._whose = study, WhoseRatings(study)

    def figures(self, store: Tables) -> Figures:
        return reporting.figures(store, self._study, rated_by=self._whose.rated_by)

    def rendered(self, figures: Figures, form: str, width: int) -> Iterable[str]:
        return reporting.rendered(figures, form, width)

    def on_the_screen(self, figures: Figures, width: int) -> Iterable[str]:
        if self.workbench.shows_details:
            return self.rendered(figures, "text", width)
        return reporting.with_plots(overview(figures, width), plotted(figures), width)

    def status(self) -> str:
        return f"Report of {self._study}{self._whose.remark(self.store)}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "rated_by" or self._whose.has_a_choice(self.store)

    def action_rated_by(self) -> None:
        self.app.push_screen(self._whose.form(self.store))
