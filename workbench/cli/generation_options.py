"""The options that `ask` and `generate` share."""

from typing import Any

import click

from workbench.cli.options import confidence_option, family_option, quality_option, subset_option, together
from workbench.competence.options import ADJUNCT_VARIANTS, DEFAULT_READER, PREPOSITION_SOURCES, STYLE_NAMES, Options

_DEFAULTS = Options()
generation_options = together(
    click.option(
        "--style",
        type=click.Choice(STYLE_NAMES),
        default=_DEFAULTS.style,
        show_default=True,
        help="natural asks each fact once, as a person would. paper gives the published methods' own wordings, with "
        "every variant and no quality filter.",
    ),
    family_option,
    subset_option,
    quality_option,
    click.option(
        "--reader",
        flag_value=DEFAULT_READER,
        default="",
        help="Let a reading model check the questions on English prose, for truer qualities. Needs the ml extra.",
    ),
    confidence_option,
    click.option(
        "--patterns",
        multiple=True,
        type=click.Path(exists=True, dir_okay=False, resolve_path=True),
        help="A file of your own patterns for passages; repeat for more.",
    ),
    click.option(
        "--adjuncts",
        type=click.Choice(ADJUNCT_VARIANTS),
        default=_DEFAULTS.adjuncts,
        show_default=True,
        help='How many optional phrases, such as "in the pan", a recipe question has: the fewest that make it clear,'
        " the most, both variants, or every combination. auto is fewest in the natural style, and every in the "
        "paper style.",
    ),
    click.option(
        "--cap",
        type=click.IntRange(min=1),
        metavar="N",
        help="Keep at most N questions of each document: a good and varied set, of which none answers another.",
    ),
    click.option(
        "--seed",
        type=int,
        default=_DEFAULTS.seed,
        show_default=True,
        help="Change this to draw other questions where they are chosen by lot.",
    ),
    click.option(
        "--prepositions",
        type=click.Choice(PREPOSITION_SOURCES),
        default=_DEFAULTS.prepositions,
        show_default=True,
        help="How to choose the preposition for a tool or place that the recipe does not name. bert needs the ml "
        "extra.",
    ),
    click.option(
        "--masked-model",
        default=_DEFAULTS.masked_model,
        show_default=True,
        metavar="NAME",
        help="The hub name or folder of the model for --prepositions bert.",
    ),
)


def options_from(arguments: dict[str, Any]) -> Options:
    return Options(**{name: value for name, value in arguments.items() if value != ()})
