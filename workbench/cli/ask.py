import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from workbench.annotate import Annotator
from workbench.cli.annotation_options import existing_folder, models_option, parser_option
from workbench.cli.generation_options import generation_options, options_from
from workbench.cli.shared import kind_option, language_option, say, standard_input, write_out
from workbench.corpus import FAMILIES, Document, InputError, WorkbenchError
from workbench.formats.plain import STANDARD_INPUT
from workbench.formats.reading import files_under, read_numbered
from workbench.formats.records import Entry
from workbench.formats.writing import HANDOUTS, WRITERS
from workbench.pipeline import ask, why_unaskable
from workbench.services.annotating import annotate_each
from workbench.study.handout import BEST, best
from workbench.wh.patterns import load_patterns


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
@click.option("--why", is_flag=True, help="Print each question's reasoning.")
@click.option("--dropped", is_flag=True, help="Print the dropped questions instead, with their reasons.")
@generation_options
@kind_option
@language_option
@parser_option
@models_option
def command(
    paths: tuple[Path, ...], name: str, why: bool, dropped: bool, parser: str, models: Path | None, **given: Any
) -> None:
    """Print the questions and answers of files, folders, or standard input as -. Touches no store."""
    problems: list[str] = []

    def complain(problem: str) -> None:
        problems.append(problem)
        say(problem, err=True)

    stated = given.pop("kind") or "", given.pop("language") or ""
    options, status = options_from(given), "dropped" if dropped else "kept"
    load_patterns(options.patterns)  # a bad file fails before any work
    annotator = Annotator(parser, existing_folder(models), lambda notice: say(f"{notice}.", err=True))
    entries = (
        Entry(document, document.title, "", [q for q in ask(document, options) if q.status == status])
        for document in _annotated(_documents(paths, stated, complain), annotator, complain)
    )
    if name == "text":
        for entry in entries:
            say("\n".join(_as_text(entry, why)))
    elif name in HANDOUTS:
        write_out(
            WRITERS[name](replace(entry, questions=best(entry.questions, options.cap or BEST)) for entry in entries)
        )
    else:
        write_out(WRITERS[name](entries))
    sys.exit(bool(problems))


def _documents(paths: tuple[Path, ...], stated: tuple[str, str], complain: Callable[[str], None]) -> Iterator[Document]:
    for path in files_under(paths):
        content: Path | bytes = standard_input() if path == Path("-") else path
        for _, item in read_numbered(content, STANDARD_INPUT * (path == Path("-")), *stated):
            if isinstance(item, InputError):
                complain(str(item))
            else:
                yield item


def _annotated(
    documents: Iterator[Document], annotator: Annotator, complain: Callable[[str], None]
) -> Iterator[Document]:
    """Only those with no annotation at all are annotated, and the others do not wait on the parser."""
    has_failed = False
    for document in documents:
        ready, problems = [document] if document.is_annotated else [], list[str]()
        try:
            if not ready and not has_failed:
                ready, problems = annotate_each(annotator, [document])
        except WorkbenchError as error:
            has_failed, problems = True, [f"skipped the plain documents: {error}"]
        problems += filter(None, map(why_unaskable, ready))
        for problem in problems:
            complain(problem)
        yield from (d for d in ready if not why_unaskable(d))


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
    yield ""
