from pathlib import Path

import click
from click.core import ParameterSource

from workbench.cli.shared import (
    check_splits,
    confidence_option,
    existing_store,
    family_option,
    quality_option,
    say,
    split_option,
    subset_option,
    write_to,
)
from workbench.corpus.question import STATUSES
from workbench.corpus.text import counted
from workbench.selection.sets import BEST
from workbench.services.exporting import FORMATS, export_size, exported, warning
from workbench.store import Filter

_BY_ENDING = {".csv": "csv", ".json": "squad", ".html": "worksheet", ".gift": "gift"}


@click.command("export")
@click.option(
    "--format",
    "name",
    type=click.Choice(FORMATS),
    default="jsonl",
    show_default=True,
    help="r2vq gives the recipes with their annotation, and kitchen with what is true after each event; "
    "ratings gives every score and comment as CSV; worksheet (HTML) and gift (Moodle) are for a class.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write here, not to standard output.",
)
@click.option("--document", "documents", multiple=True, metavar="ID", help="Only this document; repeat for more.")
@click.option(
    "--best",
    type=click.IntRange(min=1),
    default=BEST,
    show_default=True,
    metavar="N",
    help="For worksheet and gift: how many questions to take of a document in which none were picked.",
)
@click.option("--verified", is_flag=True, help="Only the recipes that someone has marked as verified.")
@split_option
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
    help="Which questions; human is those that came with the recipes. Repeat for more.",
)
@click.pass_obj
def command(
    path: Path,
    name: str,
    output: Path | None,
    splits: tuple[str, ...],
    families: tuple[str, ...],
    subsets: tuple[str, ...],
    statuses: tuple[str, ...],
    min_confidence: float,
    min_quality: float | None,
    documents: tuple[str, ...],
    best: int,
    verified: bool,
) -> None:
    """Export questions, recipes or ratings."""
    chosen = Filter(
        splits=splits,
        families=families,
        subsets=subsets,
        statuses=statuses,
        min_confidence=min_confidence,
        min_quality=min_quality,
        documents=documents,
        verified=verified,
    )
    with existing_store(path) as store:
        check_splits(store, splits)
        for document in documents:
            store.library.get(document)  # which names one that is unknown
        count, noun = export_size(store, name, chosen, best)
        write_to(store, output, exported(store, name, chosen, best))
        hint = " Run `qg-workbench generate`, or widen the filters." if noun == "question" and not count else ""
        say(f"Exported {counted(count, noun)}.{hint}", err=True)
        if caution := warning(store, name, chosen):
            say(f"{caution}.", err=True)
        is_default_format = click.get_current_context().get_parameter_source("name") is ParameterSource.DEFAULT
        if is_default_format and output and (likely_format := _BY_ENDING.get(output.suffix.lower())):
            say(f"{output} holds JSON Lines, whatever its name; you may want --format {likely_format}.", err=True)
