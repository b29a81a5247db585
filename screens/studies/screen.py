from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from workbench.store.studies import StudyListing

from ..common.screen import WorkbenchScreen
from ..widgets.frame import Card
from ..widgets.table import Column, Order, Table
from ..widgets.text import fitted, lines, plain, progress_bar

_NAME_WIDTH, _BAR = 24, 20


def _totals(listing: StudyListing) -> tuple[int, int]:
    """Scored, and assigned."""
    shares = listing.progress.values()
    return sum(done for done, _ in shares), sum(assigned for _, assigned in shares)


def _scored(listing: StudyListing) -> str:
    return "{:,} of {:,}".format(*_totals(listing)) if listing.progress else ""


def _left(listing: StudyListing) -> int:
    done, assigned = _totals(listing)
    return assigned - done


def _whose_turn(listing: StudyListing | None, user: str) -> str:
    if listing is None or not listing.progress:
        return ""
    return f"You rate as {user}" if user in listing.progress else "To rate, press r and choose your name"


class StudiesScreen(WorkbenchScreen):
    """Its forms and screens are imported when wanted, since the statistics behind them are slow to load."""

    SECTION = "Studies"
    HELP = """\
A study freezes a sample of questions and shares it out among raters, who see no sign of where each came from.
A new one draws from the questions under the Questions screen's search and filter, or from all the kept ones.
A rater with a login here runs `qg-workbench --store FILE study rate NAME`. For one elsewhere, write a packet.
A language model can rate it too, as blind. Its ratings are kept apart, and the report compares them with people's."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "form('design')", "New", id="studies.new", tooltip="Design a new study"),
        Binding("r", "rate", "Rate", id="studies.rate", tooltip="Rate your items"),
        Binding("enter,l,right", "report", "Report", id="studies.report", tooltip="Show the study's report"),
        Binding("d", "items", "Decide", id="studies.items", tooltip="Decide on its items, worst first"),
        Binding("p", "form('packet')", "Packet", id="studies.packet", tooltip="Write a packet for a rater elsewhere"),
        Binding("m", "form('merge')", "Merge", id="studies.merge", tooltip="Merge a packet that has come back"),
        Binding("b", "form('model')", "Have a language model rate it", show=False, id="studies.model"),
        Binding("a", "form('reassign')", "Reassign a rater's items", show=False, id="studies.reassign"),
        Binding("i", "form('load')", "Import", id="studies.import", tooltip="Import a finished study"),
        Binding("escape", "app.go('library')", "Back", id="studies.back", tooltip="Go back to the library"),
    ]

    def __init__(self) -> None:
        super().__init__()
        by_name = Order[StudyListing]("by name", lambda listing: listing.name.casefold())
        by_size = Order[StudyListing]("largest first", lambda listing: listing.items, descends=True)
        self.table = Table[StudyListing](
            Column("Study", -1, lambda listing: listing.name, orders=(by_name,)),
            Column("Items", 6, lambda listing: f"{listing.items:,}", right=True, orders=(by_size,)),
            Column("Raters", 8, lambda listing: str(len(listing.progress)), right=True),
            Column("Scored", 18, _scored, right=True, orders=(Order("most left to do first", _left, descends=True),)),
            Column("Models", 8, lambda listing: str(len(listing.models) or ""), right=True),
            title="Studies",
        )
        self.table.empty_message = (
            "In a study, several people rate the same sample of questions.\n"
            "There is no study yet.\n\nPress `n` to design one, or `i` to import a finished one."
        )
        self.detail = Card("Raters", id="raters")

    def compose_body(self) -> ComposeResult:
        yield self.table
        yield self.detail

    def reload(self) -> None:
        listings = self.store.studies.listings()
        wanted = listings[-1] if len(listings) > self.table.count else self.table.current
        self.table.show_rows(listings, at=lambda listing: wanted is not None and listing.name == wanted.name)

    def status(self) -> str:
        parts = f"Study {self.table.place}", self.table.order, _whose_turn(self.table.current, self.workbench.rater)
        return " · ".join(filter(None, parts)) if self.table.count else ""

    def on_table_moved(self) -> None:
        progress = self.table.current.progress_of_all if self.table.current else {}
        width = min(max(map(len, progress), default=0), _NAME_WIDTH) + 2
        rows = [
            fitted(rater, width) + progress_bar(done, assigned, _BAR) + plain(f"  {done:,} of {assigned:,}")
            for rater, (done, assigned) in progress.items()
        ]
        self.detail.display = bool(rows)
        self.detail.update(lines(*rows))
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
