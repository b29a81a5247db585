import json
from pathlib import Path
from typing import Any

import click

from workbench.cli.annotation_options import existing_folder, models_option, parser_option
from workbench.cli.shared import check_splits, detach_option, existing_store, run_job, say, split_option, write_out
from workbench.corpus import LAYERS
from workbench.corpus.table import Table
from workbench.corpus.text import counted
from workbench.services.annotating import models_folder
from workbench.store.store import Tables


@click.command("annotate")
@parser_option
@split_option
@click.option("--again", is_flag=True, help="Predict afresh the layers that were predicted before.")
@click.option("--fit", is_flag=True, help="Instead, fit the models on the recipes that people annotated.")
@click.option("--evaluate", is_flag=True, help="Instead, score the models against those recipes. Changes nothing.")
@click.option("--folds", type=click.IntRange(min=2), metavar="N", help="With --evaluate: cross-validate.")
@click.option(
    "--layer",
    "layers",
    multiple=True,
    type=click.Choice(LAYERS),
    help="With --fit or --folds: fit only this layer; repeat for more.",
)
@click.option("--json", "as_json", is_flag=True, help="With --evaluate: print the scores as JSON.")
@models_option
@detach_option
@click.pass_obj
def command(path: Path, /, fit: bool, evaluate: bool, as_json: bool, detach: bool, **arguments: Any) -> None:
    """Add the layers of annotation that the recipes lack. Those that they have stay as they are."""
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
            "models": str(models_folder(store, named_folder).absolute()),
            "layers": arguments["layers"] or LAYERS,
        }
        if evaluate:
            _evaluate(store, arguments, as_json)
        else:
            run_job(store, "fit" if fit else "annotate", arguments, detach)


def _evaluate(store: Tables, arguments: dict[str, Any], as_json: bool) -> None:
    from workbench.annotate.evaluation import evaluate
    from workbench.services.fitting import gold_documents

    documents, folds = gold_documents(store, arguments), arguments["folds"] or 1
    if folds > len(documents):
        raise click.UsageError(f"{folds} folds need as many annotated recipes, and there are {len(documents)}")
    evaluation = evaluate(documents, [Path(arguments["models"])], folds, arguments["layers"])
    scores = {measure: score.as_dict() for measure, score in evaluation.items()}
    parsers = sorted({document.parser for document in documents})
    if as_json:
        figures = {"recipes": len(documents), "parsers": parsers, "folds": folds, "scores": scores}
        write_out([json.dumps(figures, indent=2), "\n"])
        return
    rows = [[measure, *(f"{value:,}" for value in score.values())] for measure, score in scores.items()]
    title = f"{counted(len(documents), 'recipe')}, parsed by {', '.join(parsers)}"
    if folds > 1:
        title += f", in {folds} folds"
    say("\n".join(Table(title, [["", "gold", "predicted", "precision", "recall", "F1"], *rows]).lines()))
