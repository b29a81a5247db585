import shutil
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from workbench.cli.chat_options import chat_of, chat_options
from workbench.cli.following import run_job
from workbench.cli.opening import check_splits, chosen_generators, existing_store, open_store
from workbench.cli.options import (
    confidence_option,
    detach_option,
    family_option,
    generator_option,
    rater_name,
    split_option,
    subset_option,
)
from workbench.cli.printing import say, write_to
from workbench.cli.report_options import report_format, report_options
from workbench.corpus import WorkbenchError
from workbench.corpus.question import FORMS
from workbench.corpus.study import Decision
from workbench.corpus.table import Table
from workbench.corpus.text import counted
from workbench.services.chatting import preview
from workbench.services.studies import designing, model_rating, packets, reporting
from workbench.services.studies.importing import import_study
from workbench.store import Filter
from workbench.study.report import LISTED
from workbench.study.sampling import STRATA

_FILE = click.Path(dir_okay=False, path_type=Path)
_rated_by_option = click.option(
    "--rated-by",
    default="",
    metavar="WHO",
    help="Whose ratings count: people, models, all, or one model's name.  [default: people, if the study has any]",
)


@click.group("study")
def command() -> None:
    """Have people rate a sample of questions, and report the results."""


@command.command()
@click.argument("name")
@click.option(
    "--raters", multiple=True, required=True, metavar="A,B,C", help="Logins or names; none if only models will rate."
)
@click.option("--rubric", default="", help="competence, wh, forms, usable or a file.  [default: by the questions]")
@click.option(
    "--size", type=click.IntRange(min=1), default=100, show_default=True, help="How many generated questions to draw."
)
@click.option(
    "--by", type=click.Choice(STRATA), default="family", show_default=True, help="Draw equally many of each such group."
)
@click.option("--per-item", type=click.IntRange(min=1), help="Ratings of each item.  [default: 3, or all the raters]")
@click.option("--form", type=click.Choice(FORMS), default="open", help="Draw only questions that have this form.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed draws the same sample.")
@click.option("--checks", type=click.IntRange(min=0), default=0, help="How many attention checks each rater gets.")
@click.option("--with-human", is_flag=True, help="Pair each question with the most similar one that a person wrote.")
@click.option(
    "--with-llm",
    is_flag=True,
    help="Pair each question with the most similar one from each model that `generate --generator llm` has run.",
)
@click.option(
    "--system",
    "systems",
    multiple=True,
    metavar="NAME=FILE",
    help="Pair each question with one of another system's, from a JSON Lines or CSV file with document, question"
    " and answer.",
)
@click.option("--search", default="", metavar="WORDS", help="Only questions with these words.")
@split_option
@generator_option
@family_option
@subset_option
@confidence_option
@click.pass_obj
def create(
    path: Path,
    /,
    name: str,
    raters: tuple[str, ...],
    systems: tuple[str, ...],
    search: str,
    splits: tuple[str, ...],
    families: tuple[str, ...],
    subsets: tuple[str, ...],
    min_confidence: float,
    generators: tuple[str, ...],
    **options: Any,
) -> None:
    """Draw a sample of questions, freeze it, and share it out among raters."""
    chosen = Filter(text=search, splits=splits, families=families, subsets=subsets, min_confidence=min_confidence)
    design = designing.Design(
        raters=designing.names_in(raters), chosen=chosen, systems=designing.systems_in(systems), **options
    )
    with existing_store(path) as store:
        check_splits(store, splits)
        chosen = replace(chosen, generators=chosen_generators(store, generators))
        say(designing.create(store, name, replace(design, chosen=chosen)))


@command.command()
@click.argument("name", required=False)
@click.option("--rater", metavar="NAME", help="Whose items.  [default: as in the config file, or your login name]")
@click.pass_obj
def rate(path: Path, name: str | None, rater: str | None) -> None:
    """Rate your items, blind, from where you stopped. With one study in the store, its name can be left out."""
    from workbench.screens.rating_app import rate_study

    with existing_store(path) as store:
        names = store.studies.names()
        if name is None and len(names) != 1:
            raise click.UsageError(f"name a study; the store has: {', '.join(names) or 'none'}")
        study = store.studies.get(name or names[0])
        designing.check_has_people(study)
        rater = rater or (next(iter(study.queues)) if study.is_packet else rater_name())
        if rater not in study.queues:
            raise WorkbenchError(f"{rater} has no items in {study.name}; give --rater one of {', '.join(study.queues)}")
        say(rate_study(store, study, rater))


@command.command("rate-by-model")
@click.argument("name")
@chat_options
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Only this many items, drawn by lot.")
@detach_option
@click.pass_obj
def rate_by_model(path: Path, /, name: str, limit: int | None, dry_run: bool, detach: bool, **options: Any) -> None:
    """Have a language model rate the items, blind, by the study's rubric. Its ratings stay apart from people's."""
    chat = chat_of(options)
    with existing_store(path) as store:
        requests = model_rating.requests_for(store.studies.get(name), chat, limit)
        if dry_run:
            say(preview(store, chat, requests))
        else:
            run_job(store, model_rating.KIND, {"study": name, "chat": chat.as_dict(), "limit": limit}, detach)


@command.command("list")
@click.pass_obj
def list_studies(path: Path) -> None:
    """List the studies, and how far each rater has come."""
    with existing_store(path) as store:
        rows = [
            [listing.name, rater, f"{done} of {assigned}"]
            for listing in store.studies.listings()
            for rater, (done, assigned) in (listing.progress_of_all or {"none": (0, listing.items)}).items()
        ]
    say("\n".join(Table("", [["study", "rater", "scored"], *rows], 2).lines()[1:]) if rows else "There are no studies.")


@command.command()
@click.argument("name")
@click.argument("rater")
@click.option(
    "--to",
    "heirs",
    multiple=True,
    metavar="A,B",
    help="The raters who take them over, present or new.  [default: all the others]",
)
@click.pass_obj
def reassign(path: Path, name: str, rater: str, heirs: tuple[str, ...]) -> None:
    """Give the unfinished items of a rater who quits to others. Merge their packet first, if they have one."""
    with existing_store(path) as store:
        say(designing.hand_over(store, name, rater, designing.names_in(heirs)))


@command.command()
@click.argument("name")
@click.option(
    "--rater", metavar="NAME", help="This rater's blind packet: a spreadsheet if -o ends in .csv, or a store."
)
@click.option("--passed", is_flag=True, help="The questions that passed, as JSON Lines, or CSV if -o ends in .csv.")
@click.option("--results", is_flag=True, help="items.csv and ratings.csv, in the folder -o.")
@_rated_by_option
@click.option("-o", "--output", type=click.Path(path_type=Path), help="The file or folder to write.")
@click.pass_obj
def export(
    path: Path, name: str, rater: str | None, passed: bool, results: bool, rated_by: str, output: Path | None
) -> None:
    """Write a packet for a rater elsewhere, the questions that passed, or the raw results."""
    if bool(rater) + passed + results != 1:
        raise click.UsageError("give one of --rater, --passed and --results")
    if rated_by and not passed:
        raise click.UsageError("--rated-by goes with --passed")
    with existing_store(path) as store:
        if rater:
            say(packets.write_packet(store, name, rater, output or Path(packets.file_name(name, rater, ".sqlite"))))
        elif results:
            say(reporting.write_results(store, name, output or Path(packets.file_name(name, "results", ""))))
        else:
            records = reporting.passed(store, name, rated_by)
            write_to(store, output, reporting.records_as(records, output.suffix if output else ""))
            say(f"Exported {counted(len(records), 'question')}.", err=True)


@command.command("import")
@click.argument("name")
@click.argument("files", nargs=-1, type=_FILE, metavar="[PACKET]...")
@click.option("--theirs", is_flag=True, help="In a conflict, take the packet's value.")
@click.option("--items", type=_FILE, help="Of a finished study: CSV with item, question, and perhaps system and text.")
@click.option("--ratings", type=_FILE, help="Of a finished study: CSV with item, rater, criterion and score.")
@click.option("--rubric", default="", help="The finished study's scales.  [default: told from its criteria]")
@click.pass_obj
def import_(
    path: Path, name: str, files: tuple[Path, ...], theirs: bool, items: Path | None, ratings: Path | None, rubric: str
) -> None:
    """Merge raters' packets into a study, or load a finished one."""
    if items and ratings and not files:
        with open_store(path) as store:
            results = [packets.Merged(*import_study(store, name, items, ratings, rubric))]
    elif files and not items and not ratings:
        with existing_store(path) as store:
            results = [packets.merge_packet(store, name, file, theirs) for file in files]
    else:
        raise click.UsageError("give either packets, or both --items and --ratings")
    for summary, problems, has_conflicts in results:
        for problem in problems:
            say(problem, err=True)
        say(f"{summary} --theirs takes the packet's." if has_conflicts else summary)
    if any(result.problems for result in results):
        sys.exit(1)


@command.command()
@click.argument("name")
@report_options(reporting.FORMATS, "svg is the box plots.")
@click.option(
    "--list",
    "listed",
    type=click.IntRange(min=0),
    default=LISTED,
    help="How many of the worst and most disputed items to list.",
)
@_rated_by_option
@click.pass_obj
def report(
    path: Path, name: str, form: str | None, as_json: bool, listed: int, rated_by: str, output: Path | None
) -> None:
    """Report a study's mean scores, significance tests, agreement, and worst and most disputed items."""

    with existing_store(path) as store:
        figures, width = reporting.figures(store, name, listed, rated_by), shutil.get_terminal_size().columns
        write_to(store, output, reporting.rendered(figures, report_format(form, as_json, output), width))


@command.command()
@click.argument("name")
@click.argument("item")
@click.argument("verdict", type=click.Choice(["accept", "reject", "reword", "clear"]))
@click.option("--question", default="", help="For reword: the new wording.")
@click.option("--answer", default="", help="For reword: the new answer.")
@click.pass_obj
def decide(path: Path, name: str, item: str, verdict: str, question: str, answer: str) -> None:
    """Overrule the ratings of an item, for `export --passed`. The ratings stay with the wording that was rated."""
    if (verdict == "reword") != bool(question.strip() or answer.strip()):
        raise click.UsageError("reword needs --question or --answer, and accept, reject and clear take neither")
    with existing_store(path) as store:
        if not any(rated.id == item for rated in store.studies.get(name).items):
            raise WorkbenchError(f"{name} has no item {item!r}; `study report` lists items by their ids")
        decision = Decision("" if verdict == "clear" else f"{verdict}ed", question.strip(), answer.strip())
        store.studies.decide(name, item, decision, rater_name())
    say(f"{item} is {decision.verdict or 'left to its ratings'}.")
