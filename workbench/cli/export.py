from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from workbench.cli.filter_options import filter_from, filter_options
from workbench.cli.opening import existing_store
from workbench.cli.output_options import chosen_format, output_options, wishes_from
from workbench.cli.printing import say, write_to
from workbench.corpus.question import STATUSES
from workbench.corpus.text import counted
from workbench.formats.writing import FILE_NAMES, HANDOUTS
from workbench.services.exporting import Outcome, exported
from workbench.services.overwriting import check_handout_path


@click.command("export")
@click.option(
    "--format",
    "name",
    type=click.Choice(list(FILE_NAMES)),
    default="jsonl",
    show_default=True,
    help="text is a list to read; r2vq gives the recipes with their annotation, and kitchen with what is true after "
    "each event; ratings gives every score and comment as CSV. worksheet (HTML) and docx are handouts to print; "
    "moodle, gift and qti (Canvas) to import.",
)
@output_options
@filter_options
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
def command(path: Path, /, name: str, output: Path | None, statuses: tuple[str, ...], **arguments: Any) -> None:
    """Save the store's questions, quizzes, recipes or ratings to a file."""
    name = chosen_format(name, output, FILE_NAMES)
    wishes, outcome = wishes_from(arguments, name), Outcome()
    with existing_store(path) as store:
        chosen = replace(filter_from(store, arguments), statuses=statuses)
        if output and name in HANDOUTS:
            check_handout_path(store, output)
        write_to(store, output, exported(store, name, chosen, wishes, outcome))
    has_none = outcome.noun == "question" and not outcome.count and not outcome.remarks
    hint = " Run `qg-workbench generate`, or widen the filters." if has_none else ""
    say(f"Exported {counted(outcome.count, outcome.noun)}.{hint}", err=True)
    for line in (*outcome.remarks, *outcome.first_warnings):
        say(f"{line}.", err=True)
