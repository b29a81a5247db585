"""Read, annotate, generate, select: the one path from a file to its questions, with the table of generators."""

import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from workbench import competence, wh
from workbench.annotate import Annotator
from workbench.competence import Options
from workbench.corpus import ASPECTS, FAMILIES, SUBSETS, Document, InputError, Question, WorkbenchError
from workbench.corpus.chat import Reply
from workbench.corpus.question import PATTERN_SOURCES, RIVAL
from workbench.formats.plain import STANDARD_INPUT
from workbench.formats.r2vq import MAX_RECIPE_EVENTS
from workbench.formats.reading import Tell, files_under, read_numbered
from workbench.language.en.instructions import is_instruction
from workbench.llm import rival
from workbench.selection.judge import judge_in
from workbench.selection.keeping import selected, selected_of_a_rival
from workbench.wh.patterns import load_patterns


class Asked(NamedTuple):
    document: Document
    questions: list[Question]  # those kept, and those dropped with their reasons


class Skipped(NamedTuple):
    """`error` is None where nothing went wrong, and there is only nothing to ask."""

    message: str
    error: Exception | None = None


class Generator(NamedTuple):
    kind: str  # of the documents that it asks about
    propose: Callable[[Document, Options], list[Question]]


class ModelGenerator(NamedTuple):
    """It runs only when it is named, on the replies that a service has got from a language model."""

    propose: Callable[[Document, str, Mapping[str, Reply], int | None], list[Question]]


def _wh_questions(document: Document, options: Options) -> list[Question]:
    aspects = _for_passages(options.families, ASPECTS, FAMILIES)
    sources = _for_passages(options.subsets, PATTERN_SOURCES, SUBSETS)
    questions = [q for q in wh.generate(document, aspects, options.patterns, options.style) if q.subset in sources]
    return [
        q.dropped("it is ranked below the least confidence") if q.confidence < options.min_confidence else q
        for q in questions
    ]


def _for_passages(chosen: Sequence[str], of_passages: Sequence[str], of_recipes: Sequence[str]) -> Sequence[str]:
    """Options that leave no recipe question out were not meant to leave passages out."""
    named = [name for name in of_passages if name in chosen]
    return of_passages if not named and set(of_recipes) <= set(chosen) else named


_RIVAL = ModelGenerator(rival.propose)
GENERATORS: dict[str, Generator | ModelGenerator] = {
    "competence": Generator("recipe", competence.generate),
    "wh": Generator("passage", _wh_questions),
    RIVAL: _RIVAL,
}


def rules_for(document: Document) -> list[Generator]:
    return [g for g in GENERATORS.values() if isinstance(g, Generator) and g.kind == document.kind]


def check(options: Options) -> None:
    """Fail on a bad file of patterns, or a damaged judge, before any work is done."""
    judge_in(options.models)
    load_patterns(options.patterns)


def read(
    paths: Iterable[Path],
    kind: str = "",
    language: str = "",
    standard_input: Callable[[], bytes] | None = None,
    encoding: str = "",
    tell: Tell | None = None,
) -> Iterator[Document | Skipped]:
    """The documents of files and folders. With `standard_input`, the path - stands for what that gives."""
    for path in files_under(paths):
        if standard_input and path == Path("-"):
            items = read_numbered(standard_input(), STANDARD_INPUT, kind, language, encoding, tell)
        else:
            items = read_numbered(path, "", kind, language, encoding, tell)
        for _, item in items:
            yield Skipped(str(item), item) if isinstance(item, InputError) else item


def annotate(annotator: Annotator, documents: Sequence[Document]) -> list[Document | Skipped]:
    """Raises only what would stop every document, such as a parser that cannot be had."""
    try:
        return [_within_limits(document) for document in annotator.annotate(documents)]
    except WorkbenchError:
        raise
    except Exception:  # one odd recipe must not cost the user all the others
        if len(documents) > 1:
            return [outcome for document in documents for outcome in annotate(annotator, [document])]
        traceback.print_exc()
        return [_not_annotated(documents[0], "after an internal error; the log has the details")]


def _within_limits(document: Document) -> Document | Skipped:
    if document.event_count > MAX_RECIPE_EVENTS:
        return _not_annotated(document, f"because it has more than {MAX_RECIPE_EVENTS} actions; divide it")
    return document


def _not_annotated(document: Document, cause: str) -> Skipped:
    message = f"{document.id}: not annotated, {cause}"
    return Skipped(message, WorkbenchError(message))


def generate(document: Document, options: Options) -> Asked | Skipped:
    """What the rules for its kind propose about an annotated document, and what of that is kept."""
    if document.kind == "recipe" and not document.has_events:
        return Skipped(
            f"{document.id}: skipped, because no cooking action was found in it; for prose, give --kind passage"
        )
    generators = rules_for(document)
    try:
        questions = [
            question for generator in generators for question in generator.propose(document, options.for_proposing)
        ]
    except WorkbenchError:
        raise
    except Exception as error:  # as in `annotate`
        traceback.print_exc()
        return Skipped(f"{document.id}: skipped after an internal error; the log has the details", error)
    if not questions and document.kind == "passage" and all(map(is_instruction, document.text.splitlines())):
        return Skipped(
            f"{document.id}: no questions, because it has only instructions; for a recipe, give --kind recipe"
        )
    return Asked(document, selected(document, questions, options))


def generate_from_replies(document: Document, model: str, replies: Mapping[str, Reply], options: Options) -> Asked:
    """What a language model wrote about it, and what of that is kept."""
    proposed = _RIVAL.propose(document, model, replies, options.cap)
    return Asked(document, selected_of_a_rival(document, proposed, options))


def ask(items: Iterable[Document | Skipped], annotator: Annotator, options: Options) -> Iterator[Asked | Skipped]:
    """Only documents with no annotation at all are annotated, so the others never wait on a parser."""
    can_annotate = True
    for item in items:
        if isinstance(item, Document) and not item.is_annotated:
            if not can_annotate:
                continue
            try:
                (item,) = annotate(annotator, [item])
            except WorkbenchError as error:
                can_annotate, item = False, Skipped(f"skipped the plain documents: {error}", error)
        yield generate(item, options) if isinstance(item, Document) else item
