from pathlib import Path

import click

from workbench.cli.following import run_job
from workbench.cli.opening import check_splits, existing_store
from workbench.cli.options import detach_option, split_option
from workbench.cli.printing import say, write_out
from workbench.formats.reports import indented_json
from workbench.study.similarity import DEFAULT_BERT
from workbench.study.similarity_report import comparison_text


@click.command("compare")
@split_option
@click.option(
    "--bert-model",
    default=DEFAULT_BERT,
    show_default=True,
    metavar="NAME",
    help="The model for BERTScore: its name on huggingface.co, or a folder.",
)
@click.option(
    "--no-bertscore", is_flag=True, help="Leave out BERTScore, which downloads a model and needs the ml extra."
)
@click.option("--last", is_flag=True, help="Print the latest comparison, and make no new one.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@detach_option
@click.pass_obj
def command(
    path: Path, splits: tuple[str, ...], bert_model: str, no_bertscore: bool, last: bool, as_json: bool, detach: bool
) -> None:
    """Compare our questions about passages with those that people wrote.

    The scores are BLEU-4, ROUGE-L and BERTScore.
    """
    with existing_store(path) as store:
        check_splits(store, splits)
        if not last:
            model = str(Path(bert_model).absolute()) if Path(bert_model).is_dir() else bert_model
            run_job(
                store, "compare", {"splits": splits, "bert": "" if no_bertscore else model}, detach, is_a_remark=True
            )
        results = store.comparisons.latest()
    if last and not results:
        raise click.ClickException("nothing has been compared yet; leave out --last")
    if as_json and not detach:
        write_out([indented_json(results)])
    elif not detach:
        say(comparison_text(results))
