"""The library in one place: read a file, annotate it, generate its questions, or go through a store's."""

from collections.abc import Iterable as _Iterable
from collections.abc import Iterator as _Iterator
from pathlib import Path as _Path

from workbench import pipeline as _asking
from workbench.annotate import Annotator
from workbench.competence import Options
from workbench.corpus import Document, Evidence, InputError, Question, WorkbenchError
from workbench.corpus import document as _document
from workbench.formats import reading as _reading
from workbench.services import annotating as _annotating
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


def read(path: str | _Path, *, kind: str = "", language: str = "") -> _Iterator[Document]:
    """The recipes and passages in a file or folder. Raises `InputError` on reaching one that cannot be read.

    `kind` (recipe or passage) and `language` (en or pt) override what is detected.
    """
    for value, known in ((kind, _document.KINDS), (language, _document.LANGUAGES)):
        if value and value not in known:
            raise WorkbenchError(f"{value!r} is none of {', '.join(known)}")
    for file in _reading.files_under([_Path(path)]):
        for item in _reading.read_file(file, kind, language):
            if isinstance(item, InputError):
                raise item
            yield item


def annotate(documents: _Iterable[Document], *, parser: str = "auto") -> _Iterator[Document]:
    """Each with the layers that it lacked. A parser's model is downloaded the first time that it is needed."""
    annotator = Annotator(parser)
    for document in documents:
        yield _annotated(annotator, document)


def generate(document: Document, options: Options | None = None) -> list[Question]:
    """The questions that are kept for an annotated recipe or passage; a passage's come best first."""
    if not document.is_annotated:
        raise WorkbenchError(f"{document.id} has no annotation; pass it through `annotate` first")
    if _asking.why_unaskable(document):
        return []
    return [question for question in _asking.ask(document, options or Options()) if question.status == "kept"]


def ask(path: str | _Path, options: Options | None = None, *, parser: str = "auto") -> _Iterator[Question]:
    """All three steps, as the `ask` command takes them: only what has no annotation at all is annotated."""
    annotator = Annotator(parser)
    for document in read(path):
        yield from generate(document if document.is_annotated else _annotated(annotator, document), options)


def _annotated(annotator: Annotator, document: Document) -> Document:
    done, problems = _annotating.annotate_each(annotator, [document])
    if problems:
        raise WorkbenchError(problems[0])
    return done[0]
