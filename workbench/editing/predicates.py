"""Edits to an event's frame and semantic roles."""

import re
from collections.abc import Iterable
from dataclasses import replace

from workbench.corpus import Document, Sentence, WorkbenchError
from workbench.corpus.sentence import Argument, Predicate, bio_spans
from workbench.editing.places import Place, sentences_of
from workbench.editing.revising import revised

# VerbAtlas's roles, the most usual in recipes first.
ROLES = """Patient Theme Time Location Destination Attribute Co-Patient Instrument Result Purpose Source Goal Value
Extent Co-Theme Material Product Cause Agent""".split()


def predicate_of(sentence: Sentence, event: int) -> Predicate:
    """An empty one, if the event has none."""
    covering = (predicate for predicate in sentence.predicates if predicate.start <= event < predicate.end)
    return next(covering, Predicate(event, event + 1, sentence.tokens[event].frame, ()))


def frame_name(text: str) -> str:
    if not (words := re.findall(r"[A-Z][A-Z/-]*", text.upper())):
        raise WorkbenchError("A frame is named in English words, as COOK or COMBINE_MIX_UNITE.")
    return "_".join(words)


def set_frame(document: Document, event: Place, frame: str) -> Document:
    sentence = sentences_of(document)[event.sentence]
    predicate = predicate_of(sentence, event.token)
    if frame and predicate not in sentence.predicates:
        sentence = _with_arguments(sentence, predicate, ())
    tokens = tuple(replace(t, frame=frame) if n == predicate.start else t for n, t in enumerate(sentence.tokens))
    return revised(document, {event.sentence: replace(sentence, tokens=tokens)})


def set_argument(document: Document, event: Place, old: Argument | None, new: Argument | None) -> Document:
    """The verb's other roles on the same words go."""
    sentence = sentences_of(document)[event.sentence]
    predicate = predicate_of(sentence, event.token)
    if new and _overlap(new, predicate):
        raise WorkbenchError("Those words include the verb itself. Mark fewer words.")
    arguments = [argument for argument in predicate.arguments if argument != old]
    if new:
        arguments = [argument for argument in arguments if not _overlap(new, argument)] + [new]
    return revised(document, {event.sentence: _with_arguments(sentence, predicate, arguments)})


def _overlap(one: Argument, other: Argument | Predicate) -> bool:
    return one.start < other.end and other.start < one.end


def _with_arguments(sentence: Sentence, predicate: Predicate, arguments: Iterable[Argument]) -> Sentence:
    """In one column, which takes the place of all that the verb had."""
    tokens, width = sentence.tokens, max(len(token.roles) for token in sentence.tokens)
    columns = [_column(sentence, n) for n in range(width)]
    of_other_verbs = [column for column in columns if _verb(column) not in (predicate.start, -1)]
    of_this_verb = [""] * len(tokens)
    for argument in (Argument("V", predicate.start, predicate.end), *arguments):
        for n in range(argument.start, argument.end):
            of_this_verb[n] = f"{'I' if n > argument.start else 'B'}-{argument.role}"
    columns = sorted([of_this_verb, *of_other_verbs], key=_verb)
    rows = [_without_trailing_blanks(row) for row in zip(*columns, strict=True)]
    return replace(sentence, tokens=tuple(replace(token, roles=row) for token, row in zip(tokens, rows, strict=True)))


def _column(sentence: Sentence, number: int) -> list[str]:
    return [token.roles[number] if number < len(token.roles) else "" for token in sentence.tokens]


def _without_trailing_blanks(tags: tuple[str, ...]) -> tuple[str, ...]:
    while tags and not tags[-1]:
        tags = tags[:-1]
    return tags


def _verb(column: list[str]) -> int:
    return next((start for role, start, _ in bio_spans(column) if role == "V"), -1)
