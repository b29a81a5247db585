import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from workbench import pipeline
from workbench.annotate import Annotator
from workbench.cli.annotation_options import existing_folder, models_option, parser_option
from workbench.cli.generation_options import generation_options, options_from
from workbench.cli.options import encoding_option, kind_option, language_option
from workbench.cli.output_options import chosen_format, output_options, wishes_from
from workbench.cli.page import print_page
from workbench.cli.printing import say, standard_input, write_out
from workbench.corpus import WorkbenchError
from workbench.corpus.handout import BEST
from workbench.corpus.text import counted
from workbench.formats import listing
from workbench.formats.records import Entry
from workbench.formats.writing import HANDOUTS, OF_QUESTIONS, Chunk
from workbench.selection.keeping import Tally, is_left_without, none_above_the_line
from workbench.selection.showing import FEW
from workbench.services import asking
from workbench.services.exporting import Outcome, counting


@click.command("ask")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--format",
    "name",
    type=click.Choice(list(OF_QUESTIONS)),
    default="text",
    show_default=True,
    help="How to write them. worksheet (HTML) and docx are handouts to print; moodle, gift and qti (Canvas) to import.",
)
@click.option(
    "--why", is_flag=True, help="Print each question's reasoning, why its other choices are false, and its quality."
)
@click.option(
    "--details", is_flag=True, help="As --why, with each question's rule, and a passage's labels and pattern."
)
@click.option(
    "--all", "shows_all", is_flag=True, help=f"On a terminal, show more than the best {FEW}. A pipe gets all."
)
@click.option("--dropped", is_flag=True, help="Print the dropped questions instead, with their reasons.")
@output_options
@generation_options
@kind_option
@language_option
@encoding_option
@parser_option
@models_option
def command(
    paths: tuple[Path, ...],
    name: str,
    output: Path | None,
    why: bool,
    details: bool,
    shows_all: bool,
    dropped: bool,
    parser: str,
    models: Path | None,
    **arguments: Any,
) -> None:
    """Print questions about a text, or make a quiz of them.

    It reads files, folders, or standard input as -, and stores nothing. For a quiz in Word, add -o quiz.docx.
    """
    name, why = chosen_format(name, output, OF_QUESTIONS), why or details
    output = None if str(output) == "-" else output
    if output:
        asking.check_output(output, paths)
    wishes = wishes_from(arguments, name)
    if "count" in wishes and name not in HANDOUTS:
        raise click.UsageError("--best is for a handout; --cap limits the questions of any format")
    kind, language, encoding = (arguments.pop(name) or "" for name in ("kind", "language", "encoding"))
    items = pipeline.read(paths, kind, language, standard_input, encoding, lambda line: say(line, err=True))
    options, status = replace(options_from(arguments), models=str(models or "")), "dropped" if dropped else "kept"
    wishes = {"count": options.cap or BEST, **wishes}
    if name in HANDOUTS:  # a handout chooses its own set, among the questions that have its form
        options = options.for_proposing
    pipeline.check(options)
    annotator = Annotator(parser, existing_folder(models), lambda notice: say(f"{notice}.", err=True))
    skipped, tally, written = list[pipeline.Skipped](), Tally(), Outcome()

    def asked() -> Iterator[Entry]:
        for outcome in pipeline.ask(items, annotator, options):
            if isinstance(outcome, pipeline.Skipped):
                skipped.append(outcome)
                say(outcome.message, err=True)
            else:
                tally.add(outcome.questions)
                if is_left_without(outcome.questions):
                    say(none_above_the_line(outcome.document.id), err=True)
                questions = [question for question in outcome.questions if question.status == status]
                yield Entry(outcome.document, outcome.document.title, "", questions)

    chunks: Iterable[Chunk]
    if name == "text":
        entries = counting(asking.formed(asked(), options, wishes.get("form", "open"), written), written)
        chunks = listing.write(entries, why, details)
    else:
        chunks = asking.written(name, asked(), options, wishes, written)
    if output:
        asking.save_if_any(output, chunks, written)
    elif name != "text":
        write_out(chunks)
    elif sys.stdout.isatty():
        for entry in entries:
            print_page(entry, why, is_short=not (shows_all or dropped or arguments["cap"]), details=details)
    else:
        for text in chunks:
            click.echo(text, nl=False)
    _sum_up(tally, written, output)
    sys.exit(bool(skipped))


def _sum_up(tally: Tally, written: Outcome, output: Path | None) -> None:
    for line in (*([tally.in_words()] if tally.counts.total() else []), *written.remarks):
        say(f"{line}.", err=True)
    if output and not written.count:
        raise WorkbenchError(f"{output}: not written, since there is no question to put in it")
    if output:
        say(f"Wrote {counted(written.count, 'question')} to {output}.", err=True)
