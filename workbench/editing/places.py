"""Addressing the words of a recipe's steps."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.corpus import Document, Sentence, Span, Token
from workbench.corpus.sentence import bio_spans

EVENT = "EVENT"


class Place(NamedTuple):
    """Sentences are counted through all the steps."""

    sentence: int
    token: int


class Marked(NamedTuple):
    """An event or a mention."""

    label: str
    start: int
    end: int


def sentences_of(document: Document) -> list[Sentence]:
    return [sentence for step in document.steps for sentence in step.sentences]


def tokens_of(document: Document) -> Iterator[tuple[Place, Token]]:
    for number, sentence in enumerate(sentences_of(document)):
        yield from ((Place(number, position), token) for position, token in enumerate(sentence.tokens))


def marked_in(tokens: Sequence[Token]) -> list[Marked]:
    return [Marked(*span) for span in bio_spans([token.entity for token in tokens])]


def marked_at(sentence: Sentence, token: int | None) -> Marked | None:
    return next((marked for marked in marked_in(sentence.tokens) if marked.start == token), None)


def words_of(sentence: Sentence, start: int, end: int) -> str:
    return sentence.surface[sentence.offsets[start][0] : sentence.offsets[end - 1][1]]


def step_of(document: Document, sentence: int) -> int:
    return list(document.step_sentences())[sentence][0]


def span_of(document: Document, number: int, start: int, end: int) -> Span:
    """Of those words of a sentence, in the document's text."""
    _, offset, sentence = list(document.step_sentences())[number]
    return offset + sentence.offsets[start][0], offset + sentence.offsets[end - 1][1]


def place_at(document: Document, position: int) -> Place:
    """The last word that starts at or before this position in the document's text."""
    place = Place(0, 0)
    for number, (_, offset, sentence) in enumerate(document.step_sentences()):
        if offset <= position < offset + len(sentence.surface) + 1:
            words_begun = sum(offset + start <= position for start, _ in sentence.offsets)
            place = Place(number, max(words_begun - 1, 0))
    return place
