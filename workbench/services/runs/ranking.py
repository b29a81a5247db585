"""The leaderboard of a release."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from workbench.corpus import WorkbenchError
from workbench.corpus.table import Table
from workbench.formats.reports import as_text
from workbench.qa.leaderboard import Entrant, leaderboard
from workbench.qa.leaderboard_tables import board_tables
from workbench.qa.reach_plots import reach_plot_lines, reach_plot_svg
from workbench.qa.report import Figures
from workbench.services.runs import reporting
from workbench.services.runs.wording import described
from workbench.store.runs import Run
from workbench.store.store import Tables

FORMATS = (*reporting.FORMATS, "svg")


def releases_with_runs(store: Tables) -> list[str]:
    """Of finished runs. That of the newest comes first."""
    releases = (run.settings.release for run in reversed(store.runs.all()) if run.is_finished)
    return list(dict.fromkeys(filter(None, releases)))


def figures(store: Tables, release: str = "") -> Figures:
    """With no `release`, of the only one that has runs."""
    tested = releases_with_runs(store)
    if not release and len(tested) > 1:
        raise WorkbenchError(f"several releases have runs; name one of: {', '.join(sorted(tested))}")
    if not release and not tested:
        raise WorkbenchError("no run on a release has finished; test one with `qg-workbench qa eval --release NAME`")
    release = release or tested[0]
    if release not in tested:
        name = store.releases.get(release).name
        raise WorkbenchError(f"no run on {name} has finished; test one with `qg-workbench qa eval --release {name}`")
    runs = [run for run in store.runs.all() if run.is_finished and run.settings.release == release]
    return leaderboard(release, [_entrant(store, run) for run in runs])


def _entrant(store: Tables, run: Run) -> Entrant:
    description = described(replace(run.settings, release="", form="open"))  # the board's title has these
    replies, from_tests = store.runs.answers(run.number), reporting.guessed_from_tests(store, run)
    return Entrant(run.name, description, run.settings, run.facts["released"], replies, from_tests)


def rendered(figures: Figures, form: str, width: int = 80) -> Iterator[str]:
    """`svg` is the plot alone, and `text` has it after each board's tables."""
    release = figures["release"]
    if form == "svg":
        yield from reach_plot_svg(figures)
    elif form == "text":
        yield from with_plots(figures, width)
    else:
        tables = [table for board in figures["boards"] for table in board_tables(release, board)]
        yield from reporting.rendered(figures, tables, form)


def with_plots(figures: Figures, width: int, worded: Callable[[list[Table]], list[Table]] = list) -> Iterator[str]:
    release = figures["release"]
    for number, board in enumerate(figures["boards"]):
        yield "\n" if number else ""
        yield from as_text(worded(board_tables(release, board)), width)
        yield from (f"{line}\n" for line in reach_plot_lines(release, board, width))
