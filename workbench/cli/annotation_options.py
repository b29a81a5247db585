"""The options of the commands that may annotate."""

from pathlib import Path

import click

from workbench.parsing.models import PARSERS

parser_option = click.option(
    "--parser",
    type=click.Choice(PARSERS),
    default="auto",
    show_default=True,
    help="The parser for text that has no annotation. auto is Stanza if its models are installed, and otherwise "
    "spaCy, whose model is downloaded once.",
)
models_option = click.option(
    "--models",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="A folder of models that you trained with `annotate --fit`.  [default: STORE.models if it exists, else "
    "the built-in ones]",
)


def existing_folder(models: Path | None) -> str | None:
    """A mistyped folder would silently give the shipped models."""
    if models and not models.is_dir():
        raise click.UsageError(f"there is no folder {models}; `annotate --fit` makes one")
    return str(models.absolute()) if models else None
