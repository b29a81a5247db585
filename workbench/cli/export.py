from pathlib import Path
from typing import Any

import click

from workbench.cli.output_options import chosen_format, output_options, wishes_from
from workbench.cli.shared import (
    check_splits,
    chosen_generators,
    confidence_option,
    document_option,
    existing_store,
    family_option,
    generator_option,
    quality_option,
    say,
    split_option,
    subset_option,
    write_to,
)
from workbench.corpus.question import STATUSES
from workbench.corpus.text import counted
from workbench.formats.writing import HANDOUTS
from workbench.services.exporting import FORMATS, WITHOUT_FORMS, Outcome, check_handout_path, exported
from workbench.services.finding import document_called
from workbench.store import Filter


@click.command("export")
@click.option(
    "--format",
    "name",
    type=click.Choice(FORMATS),
    default="jsonl",
    show_default=True,
    help="text is a list to read; r2vq gives the recipes with their annotation, and kitchen with what is true after "
    "each event; ratings gives every score and comment as CSV. worksheet (HTML) and docx are handouts to print; "
    "moodle, gift and qti (Canvas) to import.",
)
@output_options
@document_option
@click.option("--verified", is_flag=True, help="Only the recipes that someone has marked as verified.")
@split_option
@generator_option
@family_option
@subset_option
@quality_option
@confidence_option
@click.option(
    "--status",
    "statuses",
    multiple=True,
    type=click.Choice(STATUSES),
    default=["kept"],
    show_default=True,
    help="Only questions with this status; repeat for more. human means those that came with the documents.",
)
@click.pass_obj
def command(
    path: Path,
    /,
    name: str,
    output: Path | None,
    splits: tuple[str, ...],
    families: tuple[str, ...],
    subsets: tuple[str, ...],
    statuses: tuple[str, ...],
    min_confidence: float,
    min_quality: float | None,
    documents: tuple[str, ...],
    verified: bool,
    generators: tuple[str, ...],
    **arguments: Any,
) -> None:
    """Save the store's questions, quizzes, recipes or ratings to a file."""
    name = chosen_format(name, output, FORMATS)
    wishes, outcome = wishes_from(arguments, name), Outcome()
    if name in WITHOUT_FORMS and wishes.get("form", "open") != "open":
        raise click.UsageError(f"--form is for questions, and {name} holds none of ours; choose another --format")
    with existing_store(path) as store:
        check_splits(store, splits)
        chosen = Filter(
            splits=splits,
            families=families,
            subsets=subsets,
            statuses=statuses,
            min_confidence=min_confidence,
            min_quality=min_quality,
            documents=tuple(document_called(store, document) for document in documents),
            verified=verified,
            generators=chosen_generators(store, generators),
        )
        if output and name in HANDOUTS:
            check_handout_path(store, output)
        write_to(store, output, exported(store, name, chosen, wishes, outcome))
    has_none = outcome.noun == "question" and not outcome.count and not outcome.remarks
    hint = " Run `qg-workbench generate`, or widen the filters." if has_none else ""
    say(f"Exported {counted(outcome.count, outcome.noun)}.{hint}", err=True)
    for line in (*outcome.remarks, *outcome.first_warnings):
        say(f"{line}.", err=True)
