"""Writing questions that are in no store, and from which nobody has picked."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.competence.options import Options
from workbench.corpus import WorkbenchError
from workbench.corpus.handout import Setup
from workbench.formats.reading import files_under
from workbench.formats.records import Entry
from workbench.formats.writing import HANDOUTS, Chunk, write_file
from workbench.quiz.candidates import Candidate, Shapes
from workbench.quiz.sheets import FormTally, best_sheets, in_form, titled
from workbench.services.exporting import Outcome, as_data
from workbench.services.overwriting import check_not_a_source, check_not_rated


def written(
    name: str, entries: Iterable[Entry], options: Options, wishes: Mapping[str, Any], outcome: Outcome
) -> Iterator[Chunk]:
    """`wishes` are as for an export, and `options` those that the questions were generated with."""
    if name in HANDOUTS:
        return _handouts(name, list(entries), options, Setup(**wishes), outcome)
    return as_data(name, formed(entries, options, wishes.get("form", "open"), outcome), wishes, outcome)


def formed(entries: Iterable[Entry], options: Options, form: str, outcome: Outcome) -> Iterator[Entry]:
    tally = FormTally(form)
    for entry in entries:
        candidates = [Candidate.of(question) for question in entry.questions]
        yield replace(entry, questions=in_form(candidates, Shapes(entry.document, options), tally))
    outcome.remarks += tally.in_words()


def _handouts(name: str, entries: list[Entry], options: Options, setup: Setup, outcome: Outcome) -> Iterator[Chunk]:
    writer, tally, sheets = HANDOUTS[name], FormTally(setup.form), []
    for entry in entries:
        own_setup = replace(setup, title=titled(setup.title, entry.title, len(entries) > 1))
        sheets += best_sheets(entry.document, entry.questions, options, own_setup, tally, writer.is_online)
    outcome.count, outcome.remarks = tally.written.total(), tally.in_words()
    return writer(sheets)


def check_output(output: Path, sources: Iterable[Path]) -> None:
    """Before the work, which may be long."""
    if not output.absolute().parent.is_dir():
        raise WorkbenchError(f"{output}: cannot be written: there is no such folder")
    check_not_rated(output)
    check_not_a_source(output, files_under(sources))


class _NoQuestionError(Exception):
    """It stops the writing before the draft takes the file's place."""


def save_if_any(output: Path, chunks: Iterable[Chunk], outcome: Outcome) -> None:
    """With no question, an earlier file stays. The count is known only once all the chunks have been taken."""

    def checked() -> Iterator[Chunk]:
        yield from chunks
        if not outcome.count:
            raise _NoQuestionError

    with suppress(_NoQuestionError):
        write_file(output, checked())
