from pathlib import Path

import click

from workbench.cli.following import run_job
from workbench.cli.opening import existing_store
from workbench.cli.options import detach_option
from workbench.cli.printing import say, write_out
from workbench.formats.reports import indented_json
from workbench.selection.report import evaluation_text


@click.command("judge")
@click.option(
    "--fit",
    is_flag=True,
    help="Learn from this store's decisions and ratings. It is kept only if it is better on held-out documents.",
)
@click.option(
    "--evaluate",
    is_flag=True,
    help="Print how well the judge tells usable questions from the rest, and what each threshold would keep.",
)
@click.option(
    "--models",
    type=click.Path(file_okay=False, resolve_path=True),
    help="The folder of your own judge.  [default: beside the store]",
)
@click.option("--with-reviews", is_flag=True, help="Take the verdicts of a model's `review` as labels too.")
@click.option("--with-model-ratings", is_flag=True, help="Take models' ratings in studies as labels too.")
@click.option("--json", "as_json", is_flag=True, help="Print the evaluation as JSON.")
@detach_option
@click.pass_obj
def command(path: Path, /, fit: bool, evaluate: bool, as_json: bool, detach: bool, **arguments: object) -> None:
    """Train or test the judge, which estimates how likely each question is to be usable."""
    if not fit and not evaluate:
        raise click.UsageError("give --fit, --evaluate or both")
    with existing_store(path) as store:
        if fit:
            run_job(store, "fit judge", arguments, detach, is_a_remark=evaluate)
        if evaluate:
            run_job(store, "evaluate judge", arguments, detach, is_a_remark=True)
        if evaluate and not detach:
            groups = store.judge_evaluations.latest()["groups"]
            if as_json:
                write_out([indented_json(groups)])
            else:
                say(evaluation_text(groups))
