"""The options that `ask` and `export` share: where the questions go, in what form, and how a handout looks."""

import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from workbench.cli.options import together
from workbench.cli.printing import say
from workbench.corpus.handout import BEST, LEVELS, NUMBERINGS, SHEET_FORMS, VERSIONS
from workbench.formats.writing import HANDOUTS, format_of, misnamed, unfit_wish

_OF_HANDOUTS = ("title", "versions", "level", "numbering")
output_options = together(
    click.option(
        "-o",
        "--output",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Write here, not to standard output. Without --format, an ending such as .docx chooses it.",
    ),
    click.option(
        "--form",
        type=click.Choice(SHEET_FORMS),
        help="Ask in this form. A question that has too few wrong options for a choice stays open. One that cannot "
        "be made into a statement, gap or ordering is left out. A handout is chosen from those that have the "
        "form.  [default: open, or as picked in the app]",
    ),
    click.option(
        "--spans-only",
        is_flag=True,
        help="With --format squad, keep only answers that stand word for word in the text, and unanswerable "
        "questions. Training an extractive model needs this.",
    ),
    click.option(
        "--best",
        "count",
        type=click.IntRange(min=1),
        metavar="N",
        help=f"For a handout: how many questions to take of a document in which none were picked.  [default: {BEST}]",
    ),
    click.option("--title", help="A handout's title.  [default: the document's]"),
    click.option(
        "--versions",
        type=click.IntRange(1, len(VERSIONS)),
        metavar="N",
        help="How many versions of a handout to make. Each has its questions and options in another order.",
    ),
    click.option(
        "--level",
        type=click.Choice(LEVELS),
        help="Prefer easier or harder questions for a handout. A question counts as harder if its answer is far from"
        " the words that it repeats.",
    ),
    click.option(
        "--numbering",
        type=click.Choice(NUMBERINGS),
        help="What to number in a printed passage, so that the answer key can point to it.  [default: lines if its "
        "paragraphs are long]",
    ),
)


def chosen_format(name: str, output: Path | None, known: Collection[str]) -> str:
    """That of --format, or else of the file's ending. Refuses a file that its program could not open."""
    is_stated = click.get_current_context().get_parameter_source("name") is not ParameterSource.DEFAULT
    if output and str(output) != "-":
        if not is_stated and (by_ending := format_of(output)) in known:
            name = by_ending
        if cause := misnamed(output, name):
            raise click.UsageError(cause)
        if not is_stated and output.suffix.lower() == ".json":
            say(f"{output} will hold JSON Lines, whatever its name; you may want --format squad.", err=True)
    elif name in HANDOUTS and HANDOUTS[name].is_binary and sys.stdout.isatty():
        raise click.UsageError(f"a terminal cannot show {name}; add -o {HANDOUTS[name].file_name}")
    return name


def wishes_from(arguments: dict[str, Any], name: str) -> dict[str, Any]:
    """Takes these options out of `arguments`. Those given are fields of a handout's `Setup`, or `spans_only`."""
    wishes = {field: arguments.pop(field) for field in ("form", "count", *_OF_HANDOUTS)}
    for field in _OF_HANDOUTS:
        if wishes[field] is not None and name not in HANDOUTS:
            raise click.UsageError(f"--{field} is for a handout; give --format {', '.join(HANDOUTS)}, or -o quiz.docx")
    if arguments.pop("spans_only"):
        wishes["spans_only"] = True
    given = {field: value for field, value in wishes.items() if value is not None}
    if cause := unfit_wish(name, given):
        raise click.UsageError(cause)
    return given
