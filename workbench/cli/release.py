from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from workbench.cli.filter_options import filter_from, filter_options
from workbench.cli.following import run_job
from workbench.cli.opening import existing_store
from workbench.cli.options import detach_option, workers_option
from workbench.cli.printing import say
from workbench.paths import typed_path
from workbench.release.items import Terms
from workbench.release.manifest import check_is_free, write_folder


@click.command("release")
@click.argument("name")
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FOLDER", help="A new folder.  [default: NAME]"
)
@click.option(
    "--licence",
    "--license",
    "licences",
    multiple=True,
    metavar="[SOURCE=]ID",
    help="The licence of the texts that state none, such as CC-BY-4.0; or that of one file or folder. Repeat for more.",
)
@click.option(
    "--per-document",
    type=click.IntRange(min=1),
    default=Terms.per_document,
    show_default=True,
    metavar="N",
    help="The most questions of a form that one document may give.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="The same store and seed give the same bytes.")
@click.option("--copy", is_flag=True, help="Write out a release that the store already has, as it was.")
@click.option("--dry-run", is_flag=True, help="Only say what it would keep and leave out.")
@filter_options
@workers_option
@detach_option
@click.pass_obj
def command(
    path: Path,
    /,
    name: str,
    output: Path | None,
    licences: tuple[str, ...],
    per_document: int,
    seed: int,
    copy: bool,
    dry_run: bool,
    workers: int | None,
    detach: bool,
    **filters: Any,
) -> None:
    """Freeze the kept questions as a benchmark that is hard to guess.

    The folder gets the questions, a data card, and tasks for lm-evaluation-harness.
    """
    terms = Terms(name=name, seed=seed, per_document=per_document, licences=licences)
    folder = typed_path(output or name).absolute()
    check_is_free(folder)
    with existing_store(path) as store:
        if copy:
            write_folder(folder, store.releases.files(name))
            say(f"Wrote {name} to {folder}.")
            return
        chosen = filter_from(store, filters)
        arguments = {"terms": asdict(terms), "folder": str(folder), "filter": asdict(chosen), "dry_run": dry_run}
        run_job(store, "release", arguments | {"workers": workers}, detach)
