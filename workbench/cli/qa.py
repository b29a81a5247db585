import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from workbench.cli.chat_options import chat_of, chat_options
from workbench.cli.following import run_job, wait_for
from workbench.cli.opening import existing_store, open_store
from workbench.cli.options import detach_option, rater_name
from workbench.cli.printing import say, write_to
from workbench.cli.qa_options import (
    given_only,
    run_options,
    subject_options,
    training_options,
)
from workbench.cli.report_options import output_option, report_format, report_options
from workbench.corpus.run import Settings
from workbench.corpus.table import Table
from workbench.formats.jsonl import json_line
from workbench.jobs import control
from workbench.jobs import runs as run_jobs
from workbench.llm.prompts import template
from workbench.paths import typed_path
from workbench.qa.report import comparison
from workbench.qa.tables import comparison_tables, tables
from workbench.qa.verdicts import is_right
from workbench.services.chatting import preview
from workbench.services.provenance import style_notice
from workbench.services.runs import asking, judging, planning, ranking, reporting, wording
from workbench.services.runs.devices import device_warning
from workbench.store.store import Tables

_VERDICTS = {"right": True, "wrong": False, "undo": None}


@click.group("qa")
def command() -> None:
    """Train and test models that answer the questions."""


@command.command()
@click.option(
    "--preset",
    type=click.Choice(list(planning.PRESETS)),
    default="standard",
    show_default=True,
    help="quick takes minutes on a CPU. paper queues the four runs that Tu et al. report. Any other option "
    "overrides the preset.",
)
@click.option("--model", metavar="NAME", help="A sequence-to-sequence model's hub name or folder.  [default: t5-small]")
@training_options
@run_options
@click.pass_obj
def train(path: Path, /, preset: str, name: str, dry_run: bool, detach: bool, **options: Any) -> None:
    """Fine-tune a model on one split's questions, and test it on another's."""
    with _store_for(path, options["release"]) as store:
        if preset == "paper" and (notice := style_notice(store)):
            say(notice, err=True)
        _begin(store, name, preset, planning.training(preset, given_only(options)), dry_run, detach)


@command.command("eval")
@click.argument("subject", required=False, metavar="[RUN_OR_MODEL]")
@click.option(
    "--model", metavar="NAME", help="The same as the argument: a run, a hub name, a folder, or a served name."
)
@click.option("--predictions", metavar="FILE", help="Score this file's answers.")
@subject_options
@run_options
@click.pass_obj
def evaluate(path: Path, /, subject: str | None, name: str, dry_run: bool, detach: bool, **options: Any) -> None:
    """Test a trained run, any sequence-to-sequence, extractive or chat model, an endpoint, or a file of answers."""
    with _store_for(path, options["release"]) as store:
        planned = planning.testing(store, given_only(options | {"model": subject or options["model"]}))
        _begin(store, name, planning.stem_of(planned[""]), planned, dry_run, detach)


def _store_for(path: Path, release: str | None) -> Tables:
    """A release's folder has all that a run needs, so it may start a store."""
    return open_store(path) if release and typed_path(release).is_dir() else existing_store(path)


def _begin(store: Tables, name: str, stem: str, planned: Mapping[str, Settings], dry_run: bool, detach: bool) -> None:
    """Everything is queued first, so that a dropped connection loses nothing."""
    runs = run_jobs.create(store, name, stem, planned)
    jobs = [] if dry_run else [run_jobs.start(store, run.name) for run in runs]
    names = " ".join(run.name for run in runs)
    _warn_of_the_device(store, [run.name for run in runs])
    if detach:
        say(f"Queued {names}. Follow with: qg-workbench qa list")
        return
    _follow(store, [run.job.number for run in runs if run.job and run.job.kind == "check"] + jobs, names)
    runs = [store.runs.get(run.name) for run in runs]
    if dry_run:
        for run in runs:
            if asking.has_a_prompt(store, run):
                say(asking.preview(store, run))
            if run.settings.judge:
                say(f"{run.settings.judge} would then get one call for each answer that does not match.")
        say(f"Nothing was started. Start with: qg-workbench qa resume {names}")
    elif all(run.is_finished for run in runs):
        _print_report(store, [run.name for run in runs], "text", None)


def _warn_of_the_device(store: Tables, names: Sequence[str]) -> None:
    """Said here, since the jobs of detached runs could tell only their logs."""
    if warning := device_warning(*(store.runs.get(name).settings for name in names)):
        say(warning, err=True)


def _follow(store: Tables, jobs: Sequence[int], names: str) -> None:
    try:
        for job in jobs:
            wait_for(store, job, is_a_remark=True)
    except KeyboardInterrupt:
        say(f"\nThe work goes on. Stop it with: qg-workbench qa cancel {names}", err=True)
        raise SystemExit(1) from None


@command.command()
@click.argument("names", nargs=-1, required=True, metavar="RUN...")
@click.option("--detach", is_flag=True, help="Queue them and return.")
@click.pass_obj
def resume(path: Path, names: tuple[str, ...], detach: bool) -> None:
    """Start runs, or go on with them after a crash, a cancellation or a batch's replies."""
    with existing_store(path) as store:
        jobs = [run_jobs.start(store, name) for name in names]
        _warn_of_the_device(store, names)
        if not detach:
            _follow(store, jobs, " ".join(names))


def _for_each(name: str, action: Callable[[Tables, str], None], description: str) -> None:
    @command.command(name, help=description)
    @click.argument("names", nargs=-1, required=True, metavar="RUN...")
    @click.pass_obj
    def act(path: Path, names: tuple[str, ...]) -> None:
        with existing_store(path) as store:
            for run in names:
                action(store, run)


_for_each("cancel", run_jobs.cancel, "Stop runs, after a checkpoint from which they can be resumed.")
_for_each("remove", run_jobs.remove, "Delete runs, with their weights and results.")


@command.command("list")
@click.pass_obj
def list_runs(path: Path) -> None:
    """List the runs, and how far each has come."""
    with existing_store(path) as store:
        control.active_jobs(store)
        runs = store.runs.all()
    rows = [[run.name, wording.state_of(run), run.settings.release or "-", wording.news_of(run)] for run in runs]
    say("\n".join(Table("", [["run", "state", "release", ""], *rows], 4).lines()[1:]) if rows else "There are no runs.")


@command.command()
@click.argument("names", nargs=-1, metavar="[RUN]...")
@report_options(reporting.FORMATS)
@click.pass_obj
def report(path: Path, names: tuple[str, ...], form: str | None, as_json: bool, output: Path | None) -> None:
    """Show how well these runs answered, or all that have finished.

    Scores are given overall, by family, and by how many steps away the evidence is, beside what guessing would
    score.
    """
    with existing_store(path) as store:
        _print_report(store, names, report_format(form, as_json, output), output)


def _print_report(store: Tables, names: Sequence[str], form: str, output: Path | None) -> None:
    figures = reporting.figures(store, names)
    write_to(store, output, reporting.rendered(figures, tables(figures), form, shutil.get_terminal_size().columns))


@command.command()
@click.argument("release", default="", metavar="[RELEASE]")
@report_options(ranking.FORMATS, "svg is the plot.")
@click.pass_obj
def leaderboard(path: Path, release: str, form: str | None, as_json: bool, output: Path | None) -> None:
    """Rank the finished runs on a release: overall, by family, by reach and by pairs, with floors and a plot."""
    form = report_format(form, as_json, output)
    with existing_store(path) as store:
        figures = ranking.figures(store, release)
        write_to(store, output, ranking.rendered(figures, form, shutil.get_terminal_size().columns))


@command.command()
@click.argument("first")
@click.argument("second")
@report_options(reporting.FORMATS)
@click.pass_obj
def compare(path: Path, first: str, second: str, form: str | None, as_json: bool, output: Path | None) -> None:
    """Compare two runs on the questions that both answered."""
    with existing_store(path) as store:
        figures = comparison(reporting.pairs_of(store, first, second))
        laid_out = comparison_tables(first, second, figures)
        write_to(store, output, reporting.rendered(figures, laid_out, report_format(form, as_json, output)))


@command.command()
@click.argument("name", metavar="RUN")
@click.option(
    "--wrong",
    is_flag=True,
    help="Only the wrong answers. A list in another order counts as right, and so does what a judge or a person "
    "accepted.",
)
@output_option
@click.pass_obj
def answers(path: Path, name: str, wrong: bool, output: Path | None) -> None:
    """Print a run's answers as JSON Lines, with their scores and what is wrong with them."""
    with existing_store(path) as store:
        results = reporting.answers_of(store, name)
        if wrong:
            results = [result for result in results if result.is_scored and not is_right(result)]
        write_to(store, output, (json_line(reporting.record(result)) for result in results))


@command.command()
@click.argument("name", metavar="RUN")
@chat_options
@detach_option
@click.pass_obj
def judge(path: Path, /, name: str, dry_run: bool, detach: bool, **options: Any) -> None:
    """Have a chat model judge whether a run's answers that do not match mean the same."""
    chat = chat_of(options)
    with existing_store(path) as store:
        requests = judging.requests_for(store, name, template("verdict", chat.prompt))
        if dry_run:
            say(preview(store, chat, requests))
        else:
            run_job(store, "judge answers", {"run": name, "chat": chat.as_dict()}, detach)


@command.command()
@click.argument("name", metavar="RUN")
@click.argument("question", metavar="ID")
@click.argument("verdict", type=click.Choice(list(_VERDICTS)))
@click.option("--reason", default="", help="Why, to keep with the verdict.")
@click.pass_obj
def overrule(path: Path, name: str, question: str, verdict: str, reason: str) -> None:
    """Say yourself whether an answer is right, or take that back. `qa answers` gives the ids."""
    with existing_store(path) as store:
        judging.overrule(store, name, question, rater_name(), _VERDICTS[verdict], reason)
