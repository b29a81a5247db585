"""What several commands have in common: options, output, and waiting for a job."""

import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from workbench.config import rater_called
from workbench.corpus import WorkbenchError
from workbench.corpus.document import KINDS, LANGUAGES
from workbench.corpus.generators import GENERATOR_NAMES, OURS
from workbench.corpus.question import ALL_FAMILIES, ALL_SUBSETS
from workbench.corpus.text import printable
from workbench.formats.lines import check_encoding
from workbench.formats.reports import SUFFIXES
from workbench.formats.writing import Chunk, as_bytes
from workbench.jobs import control
from workbench.services.exporting import write_beside
from workbench.services.logs import read_log
from workbench.services.progress import REMARK_PREFIX, progress_words
from workbench.store.jobs import Job
from workbench.store.store import Tables

_POLL_SECONDS = 0.1

detach_option = click.option("--detach", is_flag=True, help="Start the job, print its number and return.")
workers_option = click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many processes share the work.  [default: up to half of a server's cores, or all of a laptop's]",
)
document_option = click.option(
    "--document",
    "documents",
    multiple=True,
    metavar="NAME",
    help="Only this document, by its id, its title or part of its title; repeat for more.",
)
family_option = click.option(
    "--family",
    "families",
    multiple=True,
    type=click.Choice(ALL_FAMILIES),
    metavar="FAMILY",
    help=f"Only this family; repeat for more. One of {', '.join(ALL_FAMILIES)}.",
)
generator_option = click.option(
    "--generator",
    "generators",
    multiple=True,
    metavar="NAME",
    help="Only the questions of competence, wh, person, llm, or one model as llm:MODEL; or all. Repeat for more.  "
    "[default: all but llm]",
)
subset_option = click.option(
    "--subset",
    "subsets",
    multiple=True,
    type=click.Choice(ALL_SUBSETS),
    help="Only this subset; repeat for more. explicit questions need nothing unwritten, hidden and enhanced ones"
    " do, and extra are kinds that Tu et al. lack. paper and own say whose pattern asked about a passage.",
)
confidence_option = click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=0.0,
    metavar="P",
    help="Leave out questions that rest on a prediction whose confidence is below P, from 0 to 1.",
)
quality_option = click.option(
    "--min-quality",
    type=click.FloatRange(0, 1),
    metavar="P",
    help="Leave out questions whose chance of being usable is below P, from 0 to 1. 0 keeps all.  [default: the "
    "judge's threshold]",
)
kind_option = click.option("--kind", type=click.Choice(KINDS), help="Read the text as this.  [default: detected]")
language_option = click.option(
    "--language", type=click.Choice(list(LANGUAGES)), help="The text's language.  [default: detected]"
)
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=lambda _, __, name: _known_encoding(name),
    help="The text's encoding, such as mac_roman or cp1250.  [default: UTF-8, UTF-16 or Windows-1252]",
)
split_option = click.option(
    "--split", "splits", multiple=True, metavar="NAME", help="Only this split; repeat for more."
)


def _known_encoding(name: str | None) -> str:
    try:
        check_encoding(name or "")
    except WorkbenchError as error:
        raise click.BadParameter(str(error)) from None
    return name or ""


def existing_store(path: Path) -> Tables:
    """For commands that only read, so that a mistyped path does not leave an empty store behind."""
    if not path.exists():
        raise WorkbenchError(f"{path}: there is no such store; import something first, or give --store")
    return open_store(path)


def open_store(path: Path) -> Tables:
    store = Tables(path)
    for notice in store.notices:
        say(f"{notice}.", err=True)
    return store


def check_splits(store: Tables, splits: Iterable[str]) -> None:
    store_splits = store.library.splits()
    if unknown := set(splits) - set(store_splits):
        raise click.UsageError(
            f"no split is called {min(unknown)!r}; the store has: {', '.join(filter(None, store_splits)) or 'none'}"
        )


def chosen_generators(store: Tables, names: tuple[str, ...]) -> tuple[str, ...]:
    """Those of --generator, as a filter takes them."""
    known = (*GENERATOR_NAMES, *store.rivals.names(), "all") if names else ()
    if unknown := set(names) - set(known):
        raise click.UsageError(printable(f"no generator is called {min(unknown)!r}; choose from {', '.join(known)}"))
    return () if "all" in names else names or OURS


def say(text: str, err: bool = False) -> None:
    click.echo(printable(text), err=err)


@contextmanager
def working(message: str) -> Iterator[None]:
    say(f"{message}.", err=True)
    with Console(stderr=True).status(""):
        yield


def standard_input() -> bytes:
    if sys.stdin.isatty():
        say("Paste the text, then press Ctrl+D.", err=True)
    return sys.stdin.buffer.read()


def write_out(chunks: Iterable[Chunk]) -> None:
    """Data for other programs: UTF-8 whatever the locale, and unaltered unless a terminal shows it."""
    is_a_terminal = sys.stdout.isatty()
    for chunk in chunks:
        is_shown = is_a_terminal and isinstance(chunk, str)
        sys.stdout.buffer.write(as_bytes(printable(str(chunk).replace("\r\n", "\n")) if is_shown else chunk))
    sys.stdout.buffer.flush()


def write_to(store: Tables, output: Path | None, chunks: Iterable[Chunk]) -> None:
    if output is None or str(output) == "-":
        write_out(chunks)
    else:
        write_beside(store, output, chunks)


def report_format(form: str | None, as_json: bool, output: Path | None) -> str:
    suffix = output.suffix.lower() if output else ""
    by_suffix = next((name for name, ending in SUFFIXES.items() if ending == suffix), "") if suffix else "text"
    if not (chosen := "json" if as_json else form or by_suffix):
        raise click.UsageError(f"no format ends in {suffix}; give --format, or end in {' '.join(SUFFIXES.values())}")
    return chosen


def rater_name() -> str:
    return rater_called(click.get_current_context().find_root().params.get("rater"))


def run_job(store: Tables, kind: str, arguments: Mapping[str, object], detach: bool, is_a_remark: bool = False) -> None:
    """`is_a_remark` sends the summary to standard error, for a command that has a result to print."""
    number = control.start(store, kind, arguments)
    if detach:
        say(f"Started job {number}. Follow it with: qg-workbench jobs --wait {number}")
        return
    try:
        wait_for(store, number, is_a_remark)
    except KeyboardInterrupt:
        control.cancel(store, number)
        say("Cancelling; what is finished stays in the store.", err=True)
        wait_for(store, number)


def wait_for(store: Tables, number: int, is_a_remark: bool = False) -> None:
    """Show the job's progress, then its outcome. Exits with 1 unless everything was done."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TextColumn("{task.fields[words]}")
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(store.jobs.get(number).kind, total=1, words="")
        while job := next((job for job in control.active_jobs(store) if job.number == number), None):
            bar.update(task, completed=job.share_done, words=progress_words(job))
            bar.update(task, description=printable(job.summary.partition(",")[0][:50]) or job.kind)
            time.sleep(_POLL_SECONDS)
    _report(store, store.jobs.get(number), is_a_remark)


def _report(store: Tables, job: Job, is_a_remark: bool) -> None:
    for line in read_log(store, job.number).splitlines():
        if line.startswith(control.PROBLEM_PREFIX):
            say(line.removeprefix(control.PROBLEM_PREFIX), err=True)
        elif line.startswith(REMARK_PREFIX):
            say(line.removeprefix(REMARK_PREFIX), err=True)
    if job.state != "done":
        raise WorkbenchError(
            job.summary if job.state == "failed" else f"job {job.number} is {job.state}. {job.summary}"
        )
    say(f"{job.summary}.", err=is_a_remark)
    if job.problems:
        sys.exit(1)
