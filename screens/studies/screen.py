from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from workbench.store.studies import StudyListing

from ..common.screen import WorkbenchScreen
from ..widgets.table import Column, Table
from ..widgets.text import plain


def _scored(listing: StudyListing) -> str:
    if not listing.progress:
        return ""
    done = sum(done for done, _ in listing.progress.values())
    assigned = sum(assigned for _, assigned in listing.progress.values())
    return f"{done:,} of {assigned:,}"


class StudiesScreen(WorkbenchScreen):
    """Its forms and screens are imported when wanted, since the statistics behind them are slow to load."""

    SECTION = "Studies"
    HELP = """\
A study freezes a sample of questions and shares it out among raters, who see no sign of where each came from.
A new one draws from the questions under the Questions screen's search and filter.
A rater with a login here runs `qg-workbench --store FILE study rate NAME`. For one elsewhere, write a packet.
A language model can rate it too, as blind. Its ratings are kept apart, and the report compares them with people's."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "form('design')", "New", id="studies.new"),
        Binding("r", "rate", "Rate", id="studies.rate"),
        Binding("b", "form('model')", "Model", id="studies.model"),
        Binding("enter,l,right", "report", "Report", key_display="⏎", id="studies.report"),
        Binding("d", "items", "Decide", id="studies.items"),
        Binding("p", "form('packet')", "Packet", id="studies.packet"),
        Binding("m", "form('merge')", "Merge", id="studies.merge"),
        Binding("a", "form('reassign')", "Reassign a rater's items", show=False, id="studies.reassign"),
        Binding("i", "form('load')", "Import", id="studies.import"),
        Binding("escape", "app.go('library')", "Go back to the library", show=False, id="studies.back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.table = Table[StudyListing](
            Column("Study", -1, lambda listing: listing.name),
            Column("Items", 6, lambda listing: f"{listing.items:,}", right=True),
            Column("Raters", 6, lambda listing: str(len(listing.progress)), right=True),
            Column("Scored", 18, _scored, right=True),
            Column("Models", 6, lambda listing: str(len(listing.models) or ""), right=True),
        )
        self.table.empty_message = "  There is no study yet. Press n to design one, or i to import a finished one."
        self.detail = Static(classes="detail")

    def compose_body(self) -> ComposeResult:
        yield self.table
        yield self.detail

    def reload(self) -> None:
        listings = self.store.studies.listings()
        self.table.cursor = len(listings) - 1 if len(listings) > self.table.count else self.table.cursor
        self.table.show_rows(listings)

    def status(self) -> str:
        return f"Study {self.table.place} · You are {self.workbench.rater}" if self.table.count else ""

    def on_table_moved(self) -> None:
        progress = self.table.current.progress_of_all if self.table.current else {}
        shares = (f"{rater}: {done} of {assigned}".replace(" ", "\xa0") for rater, (done, assigned) in progress.items())
        self.detail.update(plain("   ".join(shares)))
        self.refresh_bindings()
        self.show_status()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        listing = self.table.current
        if action == "rate" or parameters in (("packet",), ("merge",), ("reassign",)):
            return listing is not None and bool(listing.progress)
        return listing is not None or not (action in ("report", "items") or parameters == ("model",))

    def action_form(self, name: str) -> None:
        from .forms import FORMS

        self.app.push_screen(FORMS[name](self.workbench, self.table.current))

    def action_rate(self) -> None:
        from .forms import rater_choice

        if listing := self.table.current:
            rater_choice(self.workbench, listing)

    def action_report(self) -> None:
        from .report import StudyReportScreen

        if listing := self.table.current:
            self.app.push_screen(StudyReportScreen(listing.name))

    def action_items(self) -> None:
        from .items import ItemsScreen

        if listing := self.table.current:
            self.app.push_screen(ItemsScreen(listing.name))
