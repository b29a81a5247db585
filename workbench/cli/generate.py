from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from workbench.cli.annotation_options import existing_folder, models_option, parser_option
from workbench.cli.generation_options import generation_options, options_from
from workbench.cli.shared import check_splits, detach_option, existing_store, run_job, say, split_option
from workbench.services.statistics import counts_by_rule, rule_table


@click.command("generate")
@split_option
@generation_options
@parser_option
@models_option
@detach_option
@click.pass_obj
def command(
    path: Path, /, splits: tuple[str, ...], parser: str, models: Path | None, detach: bool, **arguments: Any
) -> None:
    """Generate questions, in place of the earlier ones. Rated questions are never deleted.

    Recipes that have no annotation at all are annotated first.
    """
    with existing_store(path) as store:
        check_splits(store, splits)
        annotating = {"parser": parser, "models": existing_folder(models)}
        run_job(store, "generate", {"options": asdict(options_from(arguments)), "splits": splits, **annotating}, detach)
        if not detach:
            say("\n".join(["", *rule_table(counts_by_rule(store, splits)).lines()]))
