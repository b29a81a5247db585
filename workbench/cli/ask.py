import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import click

from workbench import pipeline
from workbench.annotate import Annotator
from workbench.cli.annotation_options import existing_folder, models_option, parser_option
from workbench.cli.generation_options import generation_options, options_from
from workbench.cli.output_options import chosen_format, output_options, wishes_from
from workbench.cli.page import print_page
from workbench.cli.shared import encoding_option, kind_option, language_option, say, standard_input, write_out
from workbench.competence import Options
from workbench.corpus import WorkbenchError
from workbench.corpus.handout import BEST, Setup
from workbench.corpus.text import counted
from workbench.formats import listing
from workbench.formats.handouts.sheet import Sheet
from workbench.formats.reading import files_under
from workbench.formats.records import Entry
from workbench.formats.writing import HANDOUTS, WRITERS, Chunk, write_file
from workbench.quiz.candidates import Candidate, Shapes
from workbench.quiz.sheets import FormTally, best_sheets, in_form, titled
from workbench.selection.keeping import Tally, is_left_without, none_above_the_line
from workbench.selection.showing import FEW
from workbench.services.exporting import Outcome, as_squad, check_not_a_source, check_not_rated

_FORMATS = ("text", "jsonl", "csv", "squad", *HANDOUTS)


@click.command("ask")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--format",
    "name",
    type=click.Choice(_FORMATS),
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
    name, why = chosen_format(name, output, _FORMATS), why or details
    output = None if str(output) == "-" else output
    if output:
        _check_output(output, paths)
    wishes = wishes_from(arguments, name)
    spans_only, of_squad = wishes.pop("spans_only", False), Outcome()
    if "count" in wishes and name not in HANDOUTS:
        raise click.UsageError("--best is for a handout; --cap limits the questions of any format")
    kind, language, encoding = (arguments.pop(name) or "" for name in ("kind", "language", "encoding"))
    items = pipeline.read(paths, kind, language, standard_input, encoding, lambda line: say(line, err=True))
    options, status = replace(options_from(arguments), models=str(models or "")), "dropped" if dropped else "kept"
    setup = Setup(**{"count": options.cap or BEST, **wishes})
    if name in HANDOUTS:  # a handout chooses its own set, among the questions that have its form
        options = options.for_proposing
    pipeline.check(options)
    annotator = Annotator(parser, existing_folder(models), lambda notice: say(f"{notice}.", err=True))
    skipped, tally, forms = list[pipeline.Skipped](), Tally(), FormTally(setup.form)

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
    if name in HANDOUTS:
        sheets = _sheets(list(asked()), options, setup, forms, HANDOUTS[name].is_online)
        has_questions, chunks = bool(sheets), HANDOUTS[name](sheets)
    elif name == "squad":
        chunks = list(as_squad(_in_form(asked(), options, forms), spans_only, of_squad))
        has_questions = bool(of_squad.count)
    else:
        has_questions, entries = _peeked(_in_form(asked(), options, forms))
        chunks = listing.write(entries, why, details) if name == "text" else WRITERS[name](entries)
    if output and has_questions:
        write_file(output, chunks)
    elif name == "text" and not output and sys.stdout.isatty():
        for entry in entries:
            print_page(entry, why, is_short=not (shows_all or dropped or arguments["cap"]), details=details)
    elif name == "text" and not output:
        for text in chunks:
            click.echo(text, nl=False)
    elif not output:
        write_out(chunks)
    for line in (*([tally.in_words()] if tally.counts.total() else []), *forms.in_words(), *of_squad.remarks):
        say(f"{line}.", err=True)
    if output and not has_questions:
        raise WorkbenchError(f"{output}: not written, since there is no question to put in it")
    if output:
        written = of_squad.count if name == "squad" else forms.written.total()
        say(f"Wrote {counted(written, 'question')} to {output}.", err=True)
    sys.exit(bool(skipped))


def _check_output(output: Path, paths: Iterable[Path]) -> None:
    """Before the work, which may be long."""
    if not output.absolute().parent.is_dir():
        raise WorkbenchError(f"{output}: cannot be written: there is no such folder")
    check_not_rated(output)
    check_not_a_source(output, files_under(paths))


def _sheets(entries: list[Entry], options: Options, setup: Setup, tally: FormTally, is_online: bool) -> list[Sheet]:
    sheets = []
    for entry in entries:
        own_setup = replace(setup, title=titled(setup.title, entry.title, len(entries) > 1))
        sheets += best_sheets(entry.document, entry.questions, options, own_setup, tally, is_online)
    return sheets


def _in_form(entries: Iterable[Entry], options: Options, tally: FormTally) -> Iterator[Entry]:
    for entry in entries:
        candidates = [Candidate.of(question) for question in entry.questions]
        yield replace(entry, questions=in_form(candidates, Shapes(entry.document, options), tally))


def _peeked(entries: Iterator[Entry]) -> tuple[bool, Iterator[Entry]]:
    """Whether any has a question, and all of them."""
    seen = []
    for entry in entries:
        seen.append(entry)
        if entry.questions:
            return True, chain(seen, entries)
    return False, iter(seen)
