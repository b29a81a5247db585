import time
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from workbench.jobs import control
from workbench.services.logs import log_to_show
from workbench.services.progress import progress_words
from workbench.store.jobs import Job

from ..common.dialogs import Page
from ..common.screen import WorkbenchScreen
from ..widgets.pane import Drawing, Pane
from ..widgets.table import Column, Order, Table
from ..widgets.text import DOUBT, MUTED, STATE_STYLES, plain, plain_bar, wrapped_paragraphs

_BAR = 6


def _progress(job: Job) -> str:
    if job.state == "running":
        return f"{plain_bar(job.share_done, _BAR)} {progress_words(job)}"
    if job.state == "done" and job.problems > 0:
        return f"{progress_words(job)}, with problems"
    return progress_words(job)


def _state_style(job: Job) -> str:
    return DOUBT if job.state == "done" and job.problems else STATE_STYLES.get(job.state, "")


def _started(job: Job) -> str:
    return time.strftime("%d %b %H:%M", time.localtime(job.created_at))


class JobsScreen(WorkbenchScreen):
    SECTION = "Jobs"
    HELP = """\
Jobs run one after another in processes of their own, so they go on when the app closes or the connection drops.
A cancelled or killed job keeps the recipes that it had finished."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,l,right", "log", "Whole log", id="jobs.log"),
        Binding("c", "cancel", "Cancel job", id="jobs.cancel"),
        Binding("escape", "app.go('library')", "Back", id="jobs.back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.table = Table[Job](
            Column("Job", 4, lambda job: str(job.number), right=True, style=MUTED),
            Column("Kind", 14, lambda job: job.kind, orders=(Order("by kind", lambda job: job.kind),)),
            Column("Started", 12, _started, needs=100, style=MUTED),
            Column(
                "State",
                21,
                _progress,
                style=_state_style,
                orders=(Order("by state", lambda job: (job.state == "done", job.state, -job.problems)),),
            ),
            Column("Result", -1, lambda job: job.summary),
            title="Jobs",
        )
        self.table.empty_message = "No job has run yet.\nPress `L` for the library, and add a text."
        self.log_pane = Pane(self._draw_log, "log", title="Log")
        self.log_pane.can_focus = False

    def compose_body(self) -> ComposeResult:
        yield self.table
        yield self.log_pane

    def reload(self) -> None:
        current = self.table.current if self.table.cursor else None
        self.table.show_rows(self.store.jobs.latest(), at=lambda job: bool(current and job.number == current.number))

    def status(self) -> str:
        return " · ".join(filter(None, (f"Job {self.table.place}", self.table.order))) if self.table.count else ""

    def on_table_moved(self) -> None:
        self.log_pane.display = bool(self.table.count)
        self.log_pane.redraw()
        self.refresh_bindings()
        self.show_status()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        job = self.table.current
        return action != "cancel" or (job is not None and job.is_active)

    def _log(self) -> str:
        return log_to_show(self.store, self.table.current.number) if self.table.current else ""

    def _draw_log(self, width: int) -> Drawing:
        result = self.table.current.summary if self.table.current else ""
        tail = (self._log() or result).splitlines()[-self.log_pane.size.height :]
        drawn = wrapped_paragraphs(tail, width)
        return drawn[-self.log_pane.size.height :], 0, 0

    def action_log(self) -> None:
        if job := self.table.current:
            self.app.push_screen(Page(f"Log of job {job.number}", plain(self._log()), wraps=job.kind != "generate"))

    def action_cancel(self) -> None:
        if job := self.table.current:
            control.cancel(self.store, job.number)
            self.reload()
