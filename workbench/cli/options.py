"""The single options that several commands take, and ways to make more."""

from collections.abc import Callable
from typing import Any

import click

from workbench.config import rater_called
from workbench.corpus import WorkbenchError
from workbench.corpus.document import KINDS, LANGUAGES
from workbench.corpus.question import ALL_FAMILIES, ALL_SUBSETS
from workbench.formats.lines import check_encoding

Decorator = Callable[[Any], Any]


def together(*options: Decorator) -> Decorator:
    def decorate(function: Any) -> Any:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def defaulting_to(defaults: object, name: str, kind: Any, text: str, metavar: str | None = None) -> Decorator:
    """Only its help has the default, so that a command can tell whether it was given."""
    if default := getattr(defaults, name.replace("-", "_")):
        text += f"  [default: {default}]"
    return click.option(f"--{name}", type=kind, metavar=metavar, help=text)


detach_option = click.option("--detach", is_flag=True, help="Start the job, print its number and return.")
workers_option = click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many processes share the work.  [default: up to half of a server's cores, or all of a laptop's]",
)
document_option = click.option(
    "--document",
    "documents",
    multiple=True,
    metavar="NAME",
    help="Only this document, by its id, its title or part of its title; repeat for more.",
)
family_option = click.option(
    "--family",
    "families",
    multiple=True,
    type=click.Choice(ALL_FAMILIES),
    metavar="FAMILY",
    help=f"Only this family; repeat for more. One of {', '.join(ALL_FAMILIES)}.",
)
generator_option = click.option(
    "--generator",
    "generators",
    multiple=True,
    metavar="NAME",
    help="Only the questions of competence, wh, person, llm, or one model as llm:MODEL; or all. Repeat for more.  "
    "[default: all but llm]",
)
subset_option = click.option(
    "--subset",
    "subsets",
    multiple=True,
    type=click.Choice(ALL_SUBSETS),
    help="Only this subset; repeat for more. explicit questions need nothing unwritten, hidden and enhanced ones"
    " do, and extra are kinds that Tu et al. lack. paper and own say whose pattern asked about a passage.",
)
confidence_option = click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=0.0,
    metavar="P",
    help="Leave out questions that rest on a prediction whose confidence is below P, from 0 to 1.",
)
quality_option = click.option(
    "--min-quality",
    type=click.FloatRange(0, 1),
    metavar="P",
    help="Leave out questions whose chance of being usable is below P, from 0 to 1. 0 keeps all.  [default: the "
    "judge's threshold]",
)
kind_option = click.option("--kind", type=click.Choice(KINDS), help="Read the text as this.  [default: detected]")
language_option = click.option(
    "--language", type=click.Choice(list(LANGUAGES)), help="The text's language.  [default: detected]"
)
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=lambda _, __, name: _known_encoding(name),
    help="The text's encoding, such as mac_roman or cp1250.  [default: UTF-8, UTF-16 or Windows-1252]",
)
split_option = click.option(
    "--split", "splits", multiple=True, metavar="NAME", help="Only this split; repeat for more."
)


def _known_encoding(name: str | None) -> str:
    try:
        check_encoding(name or "")
    except WorkbenchError as error:
        raise click.BadParameter(str(error)) from None
    return name or ""


def rater_name() -> str:
    return rater_called(click.get_current_context().find_root().params.get("rater"))
