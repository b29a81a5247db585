import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from workbench import pipeline
from workbench.annotate import Annotator
from workbench.cli.annotation_options import existing_folder, models_option, parser_option
from workbench.cli.generation_options import generation_options, options_from
from workbench.cli.shared import encoding_option, kind_option, language_option, say, standard_input, write_out
from workbench.corpus import FAMILIES
from workbench.corpus.question import quality_in_words
from workbench.formats.records import Entry
from workbench.formats.writing import HANDOUTS, WRITERS
from workbench.selection.keeping import Tally, is_left_without, none_above_the_line
from workbench.selection.sets import BEST, for_a_handout


@click.command("ask")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--format",
    "name",
    type=click.Choice(["text", "jsonl", "csv", "squad", *HANDOUTS]),
    default="text",
    show_default=True,
    help="How to print them.",
)
@click.option("--why", is_flag=True, help="Print each question's reasoning, its quality, and what lowers that.")
@click.option("--dropped", is_flag=True, help="Print the dropped questions instead, with their reasons.")
@generation_options
@kind_option
@language_option
@encoding_option
@parser_option
@models_option
def command(
    paths: tuple[Path, ...], name: str, why: bool, dropped: bool, parser: str, models: Path | None, **arguments: Any
) -> None:
    """Print the questions and answers of files, folders, or standard input as -. Touches no store."""
    kind, language, encoding = (arguments.pop(name) or "" for name in ("kind", "language", "encoding"))
    items = pipeline.read(paths, kind, language, standard_input, encoding, lambda line: say(line, err=True))
    options, status = options_from(arguments), "dropped" if dropped else "kept"
    options = replace(options, models=str(models or ""))
    pipeline.check(options)
    annotator = Annotator(parser, existing_folder(models), lambda notice: say(f"{notice}.", err=True))
    skipped, tally = list[pipeline.Skipped](), Tally()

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

    entries = asked()
    if name == "text":
        for entry in entries:
            say("\n".join(_as_text(entry, why)))
    elif name in HANDOUTS:
        write_out(
            WRITERS[name](
                replace(entry, questions=for_a_handout(entry.questions, options.cap or BEST)) for entry in entries
            )
        )
    else:
        write_out(WRITERS[name](entries))
    if tally.counts.total():
        say(f"{tally.in_words()}.", err=True)
    sys.exit(bool(skipped))


def _as_text(entry: Entry, why: bool) -> Iterator[str]:
    yield f"# {entry.title} ({entry.document.id})"
    # A passage's questions are ranked, and stay in that order.
    for family in FAMILIES if entry.document.kind == "recipe" else [""]:
        questions = [question for question in entry.questions if family in ("", question.family)]
        if questions:
            yield f"\n## {family}" if family else ""
        for question in questions:
            yield f"{question.question}\n    {question.answer or '(unanswerable)'}"
            if question.reason:
                yield f"    dropped: {question.reason}"
            if question.evidence.doubts:
                yield f"    doubtful: {'; '.join(question.evidence.doubts)}"
            if why:
                yield f"    why: {'; '.join(question.evidence.reasoning)}"
            if why and question.quality is not None:
                yield f"    quality: {quality_in_words(question)}"
    yield ""
