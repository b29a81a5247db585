"""The options of the commands that may annotate."""

from pathlib import Path

import click

from workbench.parsing.models import PARSERS

parser_option = click.option(
    "--parser",
    type=click.Choice(PARSERS),
    default="auto",
    show_default=True,
    help="For plain recipes. auto is Stanza if its models are installed, and otherwise spaCy, which it fetches.",
)
models_option = click.option(
    "--models",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="The annotator's own models.  [default: STORE.models if --fit has made it, else the shipped ones]",
)


def existing_folder(models: Path | None) -> str | None:
    """A mistyped folder would silently give the shipped models."""
    if models and not models.is_dir():
        raise click.UsageError(f"there is no folder {models}; `annotate --fit` makes one")
    return str(models.absolute()) if models else None
