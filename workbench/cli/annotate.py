from pathlib import Path
from typing import Any

import click

from workbench.cli.annotation_options import existing_folder, models_option, parser_option
from workbench.cli.following import run_job
from workbench.cli.opening import check_splits, existing_store
from workbench.cli.options import detach_option, split_option, workers_option
from workbench.cli.printing import say, write_out
from workbench.corpus import LAYERS
from workbench.corpus.states import KITCHEN
from workbench.formats.reports import indented_json
from workbench.store.location import models_folder
from workbench.store.store import Tables

_FITTED = (*LAYERS, KITCHEN)


@click.command("annotate")
@parser_option
@split_option
@click.option("--again", is_flag=True, help="Predict afresh the layers that were predicted before.")
@click.option(
    "--fit",
    is_flag=True,
    help="Train the annotation models on the recipes that came with annotation or labels, or that someone verified.",
)
@click.option(
    "--evaluate", is_flag=True, help="Score the annotation models against those same recipes. Changes nothing."
)
@click.option("--folds", type=click.IntRange(min=2), metavar="N", help="With --evaluate: cross-validate.")
@click.option(
    "--layer",
    "layers",
    multiple=True,
    type=click.Choice(_FITTED),
    help="With --fit or --folds: fit only this layer; repeat for more.",
)
@click.option("--json", "as_json", is_flag=True, help="With --evaluate: print the scores as JSON.")
@models_option
@workers_option
@detach_option
@click.pass_obj
def command(path: Path, /, fit: bool, evaluate: bool, as_json: bool, detach: bool, **arguments: Any) -> None:
    """Work out the actions, foods and tools in recipes.

    This adds only the annotation that a recipe lacks. `generate` does it by itself for recipes that have none.
    """
    for is_wrong, rule in (
        (fit + evaluate + arguments["again"] > 1, "choose one of --fit, --evaluate and --again"),
        ((arguments["folds"] or as_json) and not evaluate, "--folds and --json go with --evaluate"),
        (arguments["layers"] and not (fit or arguments["folds"]), "--layer goes with --fit or --folds"),
        (detach and evaluate, "--evaluate cannot be detached"),
    ):
        if is_wrong:
            raise click.UsageError(rule)
    with existing_store(path) as store:
        check_splits(store, arguments["splits"])
        named_folder = arguments["models"] if fit else existing_folder(arguments["models"])
        arguments |= {
            "models": str(models_folder(store.path, named_folder).absolute()),
            "layers": arguments["layers"] or _FITTED,
        }
        if evaluate:
            _evaluate(store, arguments, as_json)
        else:
            run_job(store, "fit" if fit else "annotate", arguments, detach)


def _evaluate(store: Tables, arguments: dict[str, Any], as_json: bool) -> None:
    from workbench.services import annotator_scores

    try:
        results = annotator_scores.figures(store, arguments)
    except annotator_scores.TooManyFoldsError as error:
        raise click.UsageError(str(error)) from None
    if as_json:
        write_out([indented_json(results)])
    else:
        say("\n\n".join("\n".join(table.lines()) for table in annotator_scores.tables(results)))
