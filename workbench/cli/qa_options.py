"""The options of runs. None has a default here, so that what was not given is left to the preset."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import click

from workbench.cli.chat_options import way_options
from workbench.cli.options import defaulting_to, family_option, subset_option, together
from workbench.corpus.question import FORMS
from workbench.corpus.run import JUDGES_KEY_VARIABLE, Settings

_COUNT, _setting = click.IntRange(min=1), partial(defaulting_to, Settings())


def given_only(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None and value != ()}


training_options = together(
    _setting("epochs", _COUNT, "How many times to go through the training examples.  [default: 3]"),
    _setting("max-examples", _COUNT, "Train on a random sample of this many."),
    _setting("learning-rate", click.FloatRange(0, min_open=True), "The peak learning rate of AdamW."),
    _setting("checkpoint-seconds", click.FloatRange(0), "Seconds between checkpoints."),
)
subject_options = together(
    way_options,
    _setting("shots", click.IntRange(min=0), "Show a chat model this many examples from the training split.", "K"),
    _setting("judge", str, "A chat model that judges whether the other answers mean the same.", "NAME"),
    _setting("judge-endpoint", str, "Its server.  [default: it is reached as the tested model is]", "URL"),
    _setting(
        "judge-key-variable", str, f"The variable with that server's key.  [default: {JUDGES_KEY_VARIABLE}]", "NAME"
    ),
)
run_options = together(
    click.option("--name", default="", help="What to call the run.  [default: after the preset or the model]"),
    _setting("release", str, "Take the questions of this release, by its name or its folder.", "NAME"),
    _setting("train-split", str, "The split to train on, and to take the most frequent answers from.", "NAME"),
    click.option(
        "--eval-split", "--split", metavar="NAME", help="The split to test on.  [default: val, or a release's test]"
    ),
    family_option,
    subset_option,
    _setting(
        "questions",
        click.Choice(["generated", "imported"]),
        "Use the generated questions, or those that came with the documents.",
    ),
    _setting("form", click.Choice(FORMS), "Only those that have this form. Choices are scored by accuracy."),
    _setting(
        "context",
        click.Choice(["plain", "roles", "none"]),
        "What a model reads. plain is the text, roles adds what a recipe leaves unsaid, and none hides the text.",
    ),
    _setting("max-eval", _COUNT, "Test on a random sample of this many."),
    _setting("batch-size", _COUNT, "Examples in one training step, over all processes."),
    _setting("max-input", click.IntRange(min=32), "The most tokens of question and text that a model reads."),
    _setting("max-answer", _COUNT, "The most tokens that an answer may have."),
    _setting("seed", int, "The random seed for samples, batches and dropout."),
    click.option(
        "--floor/--no-floor",
        default=None,
        help="Also ask each question without its text, to show how much can be guessed.  [default: floor]",
    ),
    _setting("device", str, "auto, cpu, mps, cuda, or GPUs as torch numbers them: cuda:0,1.", "DEVICE"),
    _setting("precision", click.Choice(["auto", "fp32"]), "auto is bf16 where the device has it."),
    _setting("processes", _COUNT, "How many GPUs or CPU processes to spread the run over."),
    _setting("launcher", str, "Your own launcher's command, as for several machines.", "COMMAND"),
    click.option("--share", is_flag=True, default=None, help="Do not wait for other runs to leave the device."),
    click.option(
        "--dry-run", is_flag=True, help="Only check the examples, and show any prompt; `qa resume` starts it."
    ),
    click.option("--detach", is_flag=True, help="Queue it and return."),
)
