import json
from pathlib import Path
from typing import Any

import click

from workbench.cli.annotation_options import existing_folder, models_option, parser_option
from workbench.cli.shared import (
    check_splits,
    detach_option,
    existing_store,
    run_job,
    say,
    split_option,
    workers_option,
    write_out,
)
from workbench.corpus import LAYERS
from workbench.corpus.states import KITCHEN
from workbench.corpus.table import Table
from workbench.corpus.text import counted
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
    from workbench.annotate.evaluation import evaluate, evaluate_kitchen
    from workbench.services.fitting import teaching_documents

    (gold, labelled), folds = teaching_documents(store, arguments), arguments["folds"] or 1
    if folds > (fewest := min(len(documents) for documents in (gold, labelled) if documents)):
        raise click.UsageError(f"{folds} folds need as many annotated recipes, and there are {fewest}")
    folder, layers = Path(arguments["models"]), arguments["layers"]
    scores = {name: score.as_dict() for name, score in evaluate(gold, [folder], folds, layers).items()} if gold else {}
    kitchen = evaluate_kitchen(labelled, folder, folds if KITCHEN in layers else 1) if labelled else {}
    parsers = sorted({document.parser for document in (*gold, *labelled)})
    if as_json:
        figures = {"recipes": len(gold), "parsers": parsers, "folds": folds, "scores": scores}
        write_out(
            [
                json.dumps(figures | ({KITCHEN: {"recipes": len(labelled), **kitchen}} if kitchen else {}), indent=2),
                "\n",
            ]
        )
        return
    how = f"parsed by {', '.join(parsers)}" + (f", in {folds} folds" if folds > 1 else "")
    tables = []
    if scores:
        rows = [[measure, *(f"{value:,}" for value in score.values())] for measure, score in scores.items()]
        header = ["", "gold", "predicted", "precision", "recall", "F1"]
        tables.append(Table(f"{counted(len(gold), 'recipe')}, {how}", [header, *rows]))
    if kitchen:
        rows = [[measure, f"{value}%"] for measure, value in kitchen.items() if measure != "events"]
        title = f"The kitchen: {counted(int(kitchen['events']), 'event')} of {counted(len(labelled), 'recipe')}, {how}"
        tables.append(Table(title, [["", "right"], *rows]))
    say("\n\n".join("\n".join(table.lines()) for table in tables))
