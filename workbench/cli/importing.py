from pathlib import Path

import click

from workbench.asset_files import SAMPLE_PASSAGES, asset_path
from workbench.cli.shared import detach_option, kind_option, language_option, open_store, run_job, standard_input
from workbench.formats.plain import STANDARD_INPUT
from workbench.services.importing import spool


@click.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, type=click.Path(exists=True, allow_dash=True, path_type=Path))
@click.option("--split", default="", metavar="NAME", help="Put the documents in this split.")
@click.option("--sample-passages", is_flag=True, help="Import the sample passages, in English and Portuguese.")
@click.option("--samples", is_flag=True, help="Import the sample recipes that come with the program.")
@kind_option
@language_option
@detach_option
@click.pass_obj
def command(
    path: Path,
    /,
    paths: tuple[Path, ...],
    split: str,
    samples: bool,
    sample_passages: bool,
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
    with open_store(path) as store:
        arguments = spool(store, standard_input(), STANDARD_INPUT) if Path("-") in paths else {"paths": []}
        arguments["paths"] += [str(source.absolute()) for source in sources if source != Path("-")]
        run_job(store, "import", {**arguments, "split": split, **stated}, detach)
