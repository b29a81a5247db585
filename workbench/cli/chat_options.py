"""The options of every command that asks a language model. None has a default here; those are `Chat`'s."""

from collections.abc import MutableMapping
from dataclasses import fields
from functools import partial
from typing import Any

import click

from workbench.cli.options import defaulting_to, together
from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat
from workbench.llm.checking import checked

_COUNT, _option = click.IntRange(min=1), partial(defaulting_to, Chat())


way_options = together(
    _option("endpoint", str, "An OpenAI-compatible server, such as http://localhost:8000/v1.", "URL"),
    _option("key-variable", str, "The environment variable that holds its key.", "NAME"),
    _option("batch", str, "Write requests.jsonl here, and read replies.jsonl, in OpenAI's batch format.", "FOLDER"),
    _option("prompt", str, "Your own template for the prompt.", "FILE"),
    _option("max-tokens", _COUNT, "The most tokens of a reply, counting any thinking."),
    _option("concurrency", _COUNT, "How many calls to make at once."),
    _option("timeout", click.FloatRange(0, min_open=True), "Seconds to wait for a reply."),
)
# Each reaches the command under the name of its field of `Chat`, and --dry-run as `dry_run`.
chat_options = together(
    _option("model", str, "A chat model: a hub name, a folder, or its name at the endpoint.", "NAME"),
    way_options,
    _option("device", str, "For a local model: auto, cpu, mps, cuda or cuda:1.", "DEVICE"),
    click.option("--dry-run", is_flag=True, help="Only show the prompt and the number of calls."),
)


def chat_of(options: MutableMapping[str, Any]) -> Chat:
    """It takes its own out of a command's `**options`, and leaves the rest."""
    if not (chat := optional_chat_of(options)):
        raise click.UsageError("name a model with --model")
    return chat


def optional_chat_of(options: MutableMapping[str, Any]) -> Chat | None:
    """None if none of the options was given."""
    taken = {field.name: options.pop(field.name, None) for field in fields(Chat)}
    given = {name: value for name, value in taken.items() if value is not None}
    try:
        return checked(Chat(**given)) if given else None
    except WorkbenchError as error:
        raise click.UsageError(str(error)) from None
