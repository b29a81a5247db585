"""The library in one place: read a file, annotate it, generate its questions, or go through a store's."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from workbench import pipeline
from workbench.annotate import Annotator
from workbench.competence import Options
from workbench.corpus import Document, Evidence, InputError, Question, WorkbenchError
from workbench.corpus.document import KINDS, LANGUAGES
from workbench.store import Filter, Store

__all__ = [
    "Annotator",
    "Document",
    "Evidence",
    "Filter",
    "InputError",
    "Options",
    "Question",
    "Store",
    "WorkbenchError",
    "annotate",
    "ask",
    "generate",
    "read",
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
