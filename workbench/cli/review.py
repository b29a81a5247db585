from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from workbench.cli.chat_options import chat_options, optional_chat_of
from workbench.cli.following import run_job
from workbench.cli.opening import check_splits, chosen_generators, existing_store
from workbench.cli.options import (
    detach_option,
    document_option,
    family_option,
    generator_option,
    rater_name,
    split_option,
)
from workbench.cli.printing import say, write_out
from workbench.corpus.plain_names import answer_in_words
from workbench.corpus.review import Proposal
from workbench.formats.jsonl import json_line
from workbench.services.chatting import preview
from workbench.services.finding import document_called
from workbench.services.reviewing import planned_requests
from workbench.store import Filter
from workbench.store.store import Tables


@click.command("review")
@chat_options
@split_option
@document_option
@generator_option
@family_option
@click.option("--take", multiple=True, metavar="ID", help="Accept a proposal as your own decision; repeat for more.")
@click.option(
    "--leave", multiple=True, metavar="ID", help="Decline a proposal, and keep its question as it is; repeat for more."
)
@click.option("--json", "as_json", is_flag=True, help="List the proposals as JSON Lines.")
@detach_option
@click.pass_obj
def command(
    path: Path, /, take: tuple[str, ...], leave: tuple[str, ...], as_json: bool, detach: bool, **options: Any
) -> None:
    """Have a language model propose rejections and rewordings of the kept questions.

    Without --model, list the proposals that wait, or --take or --leave some.
    """
    is_dry, chat = options.pop("dry_run"), optional_chat_of(options)
    if chat and (take or leave or as_json):
        raise click.UsageError("--take, --leave and --json are for an earlier review's proposals; drop --model")
    if not chat and (is_dry or detach or any(options.values())):
        raise click.UsageError("name a model with --model")
    with existing_store(path) as store:
        if chat:
            arguments = {"chat": chat.as_dict(), "filter": asdict(_chosen(store, **options))}
            if is_dry:
                say(preview(store, chat, planned_requests(store, arguments)))
            else:
                run_job(store, "review", arguments, detach)
        elif take or leave:
            _decide(store, take, leave)
        else:
            _list(store, as_json)


def _chosen(store: Tables, **narrowing: tuple[str, ...]) -> Filter:
    check_splits(store, narrowing["splits"])
    return Filter(
        splits=narrowing["splits"],
        families=narrowing["families"],
        documents=tuple(document_called(store, name) for name in narrowing["documents"]),
        generators=chosen_generators(store, narrowing["generators"]),
    )


def _decide(store: Tables, take: tuple[str, ...], leave: tuple[str, ...]) -> None:
    with store.transaction():  # so that a mistyped id decides nothing
        for question in take:
            store.reviews.take(store.reviews.proposal(question), rater_name())
        for question in leave:
            store.reviews.leave(store.reviews.proposal(question), rater_name())
    say(f"Took {len(take):,} and left {len(leave):,}; {store.reviews.count_proposals():,} to go.")


def _list(store: Tables, as_json: bool) -> None:
    proposals = store.reviews.proposals()
    if as_json:
        write_out(json_line(_record(proposal)) for proposal in proposals)
    elif not proposals:
        say("No proposal is waiting. Have a model make some with --model.", err=True)
    else:
        say("\n".join(map(_in_words, proposals)))


def _record(proposal: Proposal) -> dict[str, str]:
    asked, review = proposal
    said = {"model": review.model, "verdict": review.verdict, "wording": review.wording, "reason": review.reason}
    return {"id": asked.id, "document": asked.document, "question": asked.question, "answer": asked.answer, **said}


def _in_words(proposal: Proposal) -> str:
    asked, review = proposal
    change = f"reword it as “{review.wording}”" if review.wording else "reject it"
    heading = f"{asked.id}  {asked.question} → {answer_in_words(asked)}"
    return f"{heading}\n    the model {review.model} would {change}: {review.reason}"
