from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from workbench.cli.annotation_options import existing_folder, models_option, parser_option
from workbench.cli.chat_options import chat_of, chat_options
from workbench.cli.following import run_job
from workbench.cli.generation_options import generation_options, options_from
from workbench.cli.opening import check_splits, existing_store
from workbench.cli.options import detach_option, document_option, split_option, workers_option
from workbench.cli.printing import say
from workbench.corpus.chat import Chat
from workbench.corpus.generators import rival_name
from workbench.corpus.question import RIVAL
from workbench.pipeline import GENERATORS, Generator
from workbench.services.chatting import preview
from workbench.services.finding import document_called
from workbench.services.rival_requests import planned_requests
from workbench.services.statistics import counts_by_rule, rule_table

_OF_A_MODEL = {*Chat().as_dict(), "dry_run"}
_OF_EVERY_GENERATOR = {"generator", "splits", "documents", "cap", "min_quality", "parser", "models", "detach"}
_WHAT_NEXT = """\
Read them with `qg-workbench`, or save them with `qg-workbench export`.
`qg-workbench stats --rules` says why the others were dropped."""


@click.command("generate")
@click.option(
    "--generator",
    type=click.Choice(list(GENERATORS)),
    help="llm has a --model write questions, which are stored beside ours; --cap says how many of each document.  "
    "[default: competence for recipes, and wh for passages]",
)
@split_option
@document_option
@generation_options
@parser_option
@models_option
@workers_option
@chat_options
@detach_option
@click.pass_obj
def command(
    path: Path,
    /,
    generator: str | None,
    splits: tuple[str, ...],
    documents: tuple[str, ...],
    parser: str,
    models: Path | None,
    workers: int | None,
    detach: bool,
    dry_run: bool,
    **options: Any,
) -> None:
    """Generate questions about the imported documents.

    They replace the earlier ones, but questions that someone has rated or decided on are never deleted. Recipes
    with no annotation are annotated first.
    """
    _check_flags(generator == RIVAL)
    chat = chat_of(options) if generator == RIVAL else None
    with existing_store(path) as store:
        check_splits(store, splits)
        arguments = {
            "options": asdict(options_from({name: options[name] for name in options.keys() - _OF_A_MODEL})),
            "splits": splits,
            "documents": [document_called(store, name) for name in documents],
            "parser": parser,
            "models": existing_folder(models),
            "workers": workers,
        }
        if chat:
            arguments["chat"] = chat.as_dict()
        elif isinstance(rules := GENERATORS.get(generator or ""), Generator):
            arguments["kinds"] = [rules.kind]
        if chat and dry_run:
            say(preview(store, chat, planned_requests(store, arguments)))
            return
        run_job(store, "rival" if chat else "generate", arguments, detach)
        if detach:
            return
        if not chat:
            say(_WHAT_NEXT, err=True)
        elif counts := counts_by_rule(store, splits, (rival_name(chat.model),)):
            say("\n".join(["", *rule_table(counts).lines()]))


def _check_flags(is_a_model: bool) -> None:
    """A flag that would be ignored is refused."""
    context = click.get_current_context()
    for parameter in context.command.params:
        name = str(parameter.name)
        is_given = context.get_parameter_source(name) is ParameterSource.COMMANDLINE
        if is_given and name not in _OF_EVERY_GENERATOR and (name in _OF_A_MODEL) != is_a_model:
            cause = "is for our rules, and not for" if is_a_model else "needs"
            raise click.UsageError(f"{parameter.opts[0]} {cause} --generator {RIVAL}")
