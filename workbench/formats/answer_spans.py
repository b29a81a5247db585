"""The spans of a document's text that answer a question. The same words elsewhere may be a coincidence."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from workbench.corpus import ASPECTS, Document, Question, Span
from workbench.corpus.references import REFERENCE
from workbench.formats.occurrences import Searchable

# The other answers of this family are worked out, so the "two" of "two eggs" is no count of bowls.
_STATED_CARDINALITIES = ("cardinality.pieces", "cardinality.more", "cardinality.longer")
_OF_UTENSILS = ("implicit", "location_change")  # their answers are things, even with no article
# What may stand between an amount and its food: "2 cups (500 ml) of warm water".
_BEFORE_ITS_FOOD = re.compile(r"\.? ?(\([^()\n]*\) ?)?([^\W\d]+ ){0,2}")
_WORD = re.compile(r"\w+")
_NEXT_WORD = re.compile(r" ([^\W\d_]+)")
_WORD_BEFORE = re.compile(r"(\w+) \Z")
_STEM = 4  # letters, by which a question's "sauted" meets the text's "saute"


class Ground(IntEnum):
    """Why an occurrence is taken for the answer, the best reason first."""

    IN_THE_EVIDENCE = 0
    BESIDE_THE_EVIDENCE = 1
    LISTED = 2  # it names one of the ingredients
    LIKE_THE_QUESTION = 3


class Place(NamedTuple):
    """The best sorts first."""

    ground: Ground
    doubt: tuple[float, ...]
    span: Span


class SpanFinder:
    def __init__(self, document: Document) -> None:
        self._text, self._searchable = document.text, Searchable(document.text, document.language)
        self._lists = self._searchable.lists
        self._slight_words = self._lists["articles"] | self._lists["leads"] | self._lists["after_names"]
        line_starts = [match.end() for match in re.finditer("\n", self._text)]
        self._sentence_starts = sorted({0, *line_starts, *(start for _, start, _ in document.step_sentences())})
        self._end_of_list = sum(len(line.surface) + 1 for line in document.ingredients)
        self._verbs = {
            (offset + sentence.offsets[event.start][0], offset + sentence.offsets[event.end - 1][1])
            for _, offset, sentence in document.step_sentences()
            for event in sentence.events
        }

    def spans(self, question: Question) -> list[Span]:
        """In the order of its answers, for those that have one."""
        if question.form in ("true_false", "ordering") or question.family == "unanswerable":
            return []
        if question.family == "cardinality" and question.rule not in _STATED_CARDINALITIES:
            return []
        places = [place for answer in question.answers if (place := self._best_place(answer, question))]
        places.sort(key=lambda place: place.ground)
        # Where the evidence has "the skillet", another answer's "pan" nearby is likely to be another pan.
        kept = [place for place in places if place.ground in (places[0].ground, Ground.LIKE_THE_QUESTION)]
        return list(dict.fromkeys(place.span for place in kept))

    def _best_place(self, answer: str, question: Question) -> Place | None:
        evidence = question.evidence.spans
        is_placed = answer and evidence and question.family in (*ASPECTS, REFERENCE)
        if is_placed and self._text.startswith(answer, start := evidence[0][0]):
            return Place(Ground.IN_THE_EVIDENCE, (), (start, start + len(answer)))
        wordings = list(self._wordings(answer))
        core = [token.key for token in self._searchable.tokens(wordings[-1].rstrip(".!"))]
        if not core or " ".join(core) in self._lists["not_of_the_text"]:
            return None
        places = []
        for shortened, wording in enumerate(wordings):
            spans = [span for span in self._searchable.find(wording) if not self._is_another_thing(span, question)]
            for place in self._places(spans, core, question):
                places.append(place._replace(doubt=(shortened, *place.doubt)))
        return min(places, default=None)

    def _wordings(self, answer: str) -> Iterator[str]:
        """'by using a knife', 'using a knife', 'a knife'."""
        yield answer
        first, _, rest = answer.partition(" ")
        if rest and first.lower() in self._lists["leads"]:
            yield from self._wordings(rest)

    def _is_another_thing(self, span: Span, question: Question) -> bool:
        """For 'the stew', the verb 'stew'. For 'the sugar', part of 'the brown sugar' that the question names."""
        articles, before = self._lists["articles"], self._word_before(span)
        openings = {wording.partition(" ")[0] for answer in question.answers for wording in self._wordings(answer)}
        if not openings & articles and question.family not in _OF_UTENSILS:
            return False
        if span in self._verbs or not before:
            return span in self._verbs
        longer_name = _spaced(f"{before} {self._text[slice(*span)]}")
        if any(longer_name in _spaced(answer) for answer in question.answers):
            return False
        return any(f" {article}{longer_name}" in _spaced(question.question) for article in articles)

    def _places(self, spans: list[Span], core: list[str], question: Question) -> Iterator[Place]:
        is_an_amount = any(map(self._searchable.is_a_number, core[:2]))
        evidence = question.evidence.spans
        for span in spans:
            if overlaps := [other for other in evidence if span[0] < other[1] and other[0] < span[1]]:
                is_compound = not is_an_amount and not self._ends_a_name(span, overlaps)
                words_left_over = min(len(self._text[slice(*other)].split()) for other in overlaps) - len(core)
                yield Place(Ground.IN_THE_EVIDENCE, (is_compound, max(words_left_over, 0)), span)
            elif not evidence or question.status == "human":
                shared = self._shared_words(span, question)
                if shared or not is_an_amount:
                    yield Place(Ground.LIKE_THE_QUESTION, (-shared, span[0] < self._end_of_list), span)
            elif (distance := self._distance(span, evidence, is_an_amount)) is not None:
                yield Place(Ground.BESIDE_THE_EVIDENCE, (distance,), span)
        listed = [span for span in spans if span[1] < self._end_of_list and self._is_a_whole_name(span)]
        if evidence and not is_an_amount and len({self._sentence(span) for span in listed}) == 1:
            yield Place(Ground.LISTED, (), listed[0])

    def _distance(self, span: Span, evidence: tuple[Span, ...], is_an_amount: bool) -> int | None:
        """To the evidence in its sentence, if it may belong to that."""
        near = [other for other in evidence if self._sentence(other) == self._sentence(span)]
        if is_an_amount:
            gaps = [self._text[span[1] : start] for start, _ in near if start >= span[1]]
            gaps = [gap for gap in gaps if not self._lists["joiners"] & set(gap.split())]
            return min((len(gap) for gap in gaps if _BEFORE_ITS_FOOD.fullmatch(gap)), default=None)
        if not self._is_a_whole_name(span):
            return None
        return min((max(start - span[1], span[0] - end) for start, end in near), default=None)

    def _word_before(self, span: Span) -> str:
        before = _WORD_BEFORE.search(self._text[max(span[0] - 30, 0) : span[0]])
        return before[1].lower() if before else ""

    def _is_a_whole_name(self, span: Span) -> bool:
        """Not so the 'sauce' of 'soy sauce'."""
        is_general = self._text[slice(*span)].lower() in self._lists["general_names"]
        is_modified = self._word_before(span) not in ("", *self._slight_words)
        return self._ends_a_name(span) and not (is_general and is_modified)

    def _ends_a_name(self, span: Span, evidence: list[Span] | None = None) -> bool:
        """Not so the 'chicken' of 'chicken stock'."""
        following = _NEXT_WORD.match(self._text, span[1])
        ends_with_evidence = any(end <= span[1] for _, end in evidence or ())
        return ends_with_evidence or not following or following[1].lower() in self._lists["after_names"]

    def _sentence(self, span: Span) -> Span:
        number = bisect_right(self._sentence_starts, span[0])
        is_last = number == len(self._sentence_starts)
        return self._sentence_starts[number - 1], len(self._text) if is_last else self._sentence_starts[number]

    def _shared_words(self, span: Span, question: Question) -> int:
        """Between the question and the rest of the span's sentence."""
        start, end = self._sentence(span)
        rest = f"{self._text[start : span[0]]} {self._text[span[1] : end]}"
        return len(self._stems(rest) & self._stems(question.question))

    def _stems(self, text: str) -> set[str]:
        words = set(_WORD.findall(text.lower())) - self._slight_words - self._lists["common"]
        return {word[:_STEM] for word in words if len(word) > 2}


def _spaced(text: str) -> str:
    """Its words in lower case, with a space on each side of each."""
    return f" {' '.join(_WORD.findall(text.lower()))} "
