import sys
from collections.abc import Iterator
from pathlib import Path

import click

from workbench.asset_files import SAMPLE_PASSAGES, asset_path
from workbench.cli.following import run_job
from workbench.cli.opening import open_store
from workbench.cli.options import detach_option, encoding_option, kind_option, language_option
from workbench.cli.printing import say, standard_input
from workbench.corpus import Document
from workbench.formats.plain import STANDARD_INPUT
from workbench.services.importing import spool


@click.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, type=click.Path(exists=True, allow_dash=True, path_type=Path))
@click.option("--split", default="", metavar="NAME", help="Put the documents in this split.")
@click.option("--sample-passages", is_flag=True, help="Import the sample passages, in English and Portuguese.")
@click.option("--samples", is_flag=True, help="Import the sample recipes that come with the program.")
@click.option("--dry-run", is_flag=True, help="Show what would be imported, and store nothing.")
@kind_option
@language_option
@encoding_option
@detach_option
@click.pass_obj
def command(
    path: Path,
    /,
    paths: tuple[Path, ...],
    split: str,
    samples: bool,
    sample_passages: bool,
    dry_run: bool,
    detach: bool,
    **stated: str | None,
) -> None:
    """Import recipes and passages from files or folders, or from standard input as -.

    The format is told from the content. Importing twice adds nothing twice.
    """
    sources = list(paths)
    if samples:
        sources.append(asset_path("samples.csv"))
    if sample_passages:
        sources += map(asset_path, SAMPLE_PASSAGES)
    if not sources:
        raise click.UsageError("give a file or folder to import, or --samples")
    if dry_run:
        sys.exit(_show(sources, **{name: value or "" for name, value in stated.items()}))
    with open_store(path) as store:
        arguments = spool(store, standard_input(), STANDARD_INPUT) if Path("-") in paths else {"paths": []}
        arguments["paths"] += [str(source.absolute()) for source in sources if source != Path("-")]
        run_job(store, "import", {**arguments, "split": split, **stated}, detach)


def _show(sources: list[Path], kind: str, language: str, encoding: str) -> bool:
    """Whether anything could not be read."""
    from workbench import pipeline  # late, since it loads the generators

    has_failed = False
    for item in pipeline.read(sources, kind, language, standard_input, encoding, lambda line: say(line, err=True)):
        if isinstance(item, Document):
            say("\n".join(_outline(item)))
        else:
            has_failed = True
            say(item.message, err=True)
    return has_failed


def _outline(document: Document) -> Iterator[str]:
    yield f"# {document.title} ({document.kind}, {document.language})\n"
    for line in document.ingredients:
        yield f"- {line.surface}"
    yield from [""] if document.ingredients else []
    for number, step in enumerate(document.steps, 1):
        yield f"{number}. {step.surface}" if document.kind == "recipe" else f"{step.surface}\n"
    yield from [""] if document.kind == "recipe" else []
