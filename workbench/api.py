"""The library in one place: read a file, annotate it, generate its questions, or go through a store's."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from workbench import pipeline
from workbench.annotate import Annotator
from workbench.competence import Options
from workbench.corpus import Document, Evidence, InputError, Question, WorkbenchError
from workbench.corpus.document import KINDS, LANGUAGES
from workbench.corpus.handout import Setup
from workbench.formats.writing import HANDOUTS, format_of, write_file
from workbench.quiz import sheets
from workbench.quiz.candidates import Candidate, Shapes
from workbench.store import Filter, Store

__all__ = [
    "Annotator",
    "Document",
    "Evidence",
    "Filter",
    "InputError",
    "Options",
    "Question",
    "Setup",
    "Store",
    "WorkbenchError",
    "annotate",
    "ask",
    "generate",
    "in_form",
    "read",
    "write_handout",
]


def read(path: str | Path, *, kind: str = "", language: str = "", encoding: str = "") -> Iterator[Document]:
    """The recipes and passages in a file or folder. Raises `InputError` on reaching one that cannot be read.

    `kind` (recipe or passage), `language` (en or pt) and `encoding` override what is detected. What is left out is
    logged as a warning.
    """
    for value, known in ((kind, KINDS), (language, LANGUAGES)):
        if value and value not in known:
            raise WorkbenchError(f"{value!r} is none of {', '.join(known)}")
    yield from _documents(pipeline.read([Path(path)], kind, language, encoding=encoding))


def annotate(documents: Iterable[Document], *, parser: str = "auto") -> Iterator[Document]:
    """Each with the layers that it lacked. A parser's model is downloaded the first time that it is needed."""
    annotator = Annotator(parser)
    for document in documents:
        yield from _documents(pipeline.annotate(annotator, [document]))


def generate(document: Document, options: Options | None = None) -> list[Question]:
    """The questions that are kept for an annotated recipe or passage; a passage's come best first."""
    if not document.is_annotated:
        raise WorkbenchError(f"{document.id} has no annotation; pass it through `annotate` first")
    return _kept(pipeline.generate(document, options or Options()))


def ask(path: str | Path, options: Options | None = None, *, parser: str = "auto") -> Iterator[Question]:
    """All three steps, as the `ask` command takes them: only what has no annotation at all is annotated."""
    for outcome in pipeline.ask(pipeline.read([Path(path)]), Annotator(parser), options or Options()):
        yield from _kept(outcome)


def in_form(
    document: Document, questions: Iterable[Question], form: str, options: Options | None = None
) -> list[Question]:
    """As `ask --form` gives them. `options` are those that the questions were generated with."""
    shapes = Shapes(document, options or Options())
    return sheets.in_form(list(map(Candidate.of, questions)), shapes, sheets.FormTally(Setup(form=form).form))


def write_handout(
    path: str | Path,
    document: Document,
    questions: Iterable[Question],
    setup: Setup | None = None,
    options: Options | None = None,
) -> None:
    """Of the best of the questions, in the format that the file's ending stands for."""
    if not (writer := HANDOUTS.get(format_of(Path(path)))):
        endings = ", ".join(Path(writer.file_name).suffix for writer in HANDOUTS.values())
        raise WorkbenchError(f"{path}: a handout's name ends in one of {endings}")
    setup = setup or Setup()
    setup, tally = replace(setup, title=setup.title or document.title), sheets.FormTally()
    if not (best := sheets.best_sheets(document, questions, options or Options(), setup, tally, writer.is_online)):
        raise WorkbenchError(f"{path}: not written, since there is no question to put in it")
    write_file(Path(path), writer(best))


def _documents(outcomes: Iterable[Document | pipeline.Skipped]) -> Iterator[Document]:
    for outcome in outcomes:
        if isinstance(outcome, Document):
            yield outcome
        elif outcome.error:
            raise outcome.error


def _kept(outcome: pipeline.Asked | pipeline.Skipped) -> list[Question]:
    if isinstance(outcome, pipeline.Asked):
        return [question for question in outcome.questions if question.status == "kept"]
    if outcome.error:
        raise outcome.error
    return []
