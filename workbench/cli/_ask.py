import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from workbench.cli._generation_options import generation_options, options_from
from workbench.cli._shared import say, write_out
from workbench.competence import Options, generate
from workbench.corpus import FAMILIES, InputError
from workbench.formats import read_file
from workbench.formats._reading import files_under
from workbench.formats._records import Entry
from workbench.formats._writing import WRITERS


@click.command("ask")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--format",
    "name",
    type=click.Choice(["text", "jsonl", "csv", "squad"]),
    default="text",
    show_default=True,
    help="How to print them.",
)
@click.option("--why", is_flag=True, help="Print each question's reasoning.")
@click.option("--dropped", is_flag=True, help="Print the dropped questions instead, with their reasons.")
@generation_options
def command(paths: tuple[Path, ...], name: str, why: bool, dropped: bool, **given: Any) -> None:
    """Print the questions and answers of annotated recipes. Touches no store."""
    problems: list[InputError] = []
    entries = _entries(paths, options_from(given), "dropped" if dropped else "kept", problems)
    if name == "text":
        for entry in entries:
            say("\n".join(_as_text(entry, why)))
    else:
        write_out(WRITERS[name](entries))
    sys.exit(bool(problems))


def _entries(paths: tuple[Path, ...], options: Options, status: str, problems: list[InputError]) -> Iterator[Entry]:
    for path in files_under(paths):
        for item in read_file(path):
            if not isinstance(item, InputError) and not item.has_events:
                item = InputError(str(path), f"skipped recipe {item.id}: it has no annotated events")
            if isinstance(item, InputError):
                problems.append(item)
                say(str(item), err=True)
            else:
                yield Entry(item, item.title, "", [q for q in generate(item, options) if q.status == status])


def _as_text(entry: Entry, why: bool) -> Iterator[str]:
    yield f"# {entry.title} ({entry.document.id})"
    for family in FAMILIES:
        questions = [question for question in entry.questions if question.family == family]
        if questions:
            yield f"\n## {family}"
        for question in questions:
            yield f"{question.question}\n    {question.answer or '(unanswerable)'}"
            if question.reason:
                yield f"    dropped: {question.reason}"
            if why:
                yield f"    why: {'; '.join(question.evidence.reasoning)}"
    yield ""
