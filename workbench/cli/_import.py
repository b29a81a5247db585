from pathlib import Path

import click

from workbench._assets import asset_path
from workbench.cli._shared import detach_option, run_job
from workbench.store._store import Tables


@click.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--split", default="", metavar="NAME", help="Put the recipes in this split.")
@click.option("--samples", is_flag=True, help="Import the sample recipes that come with the program.")
@detach_option
@click.pass_obj
def command(path: Path, paths: tuple[Path, ...], split: str, samples: bool, detach: bool) -> None:
    """Import R2VQ files, or folders of them. Importing twice adds nothing twice."""
    sources = [*paths, *[asset_path("samples.csv")] * samples]
    if not sources:
        raise click.UsageError("give a file or folder to import, or --samples")
    with Tables(path) as store:
        run_job(store, "import", {"paths": [str(source.absolute()) for source in sources], "split": split}, detach)
