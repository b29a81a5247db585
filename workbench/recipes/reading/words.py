"""A sentence's words, as the reading rules see them.

The rules use no parts of speech, because files with cooking roles only have none.
"""

import re

from workbench.corpus import Mention, Sentence, Span
from workbench.language.en.dictionary import word_classes
from workbench.language.en.inflection import cased
from workbench.language.en.word_classes import ADVERBS, HEDGES, NUMBER_WORDS, SEQUENCERS, TIME_UNITS

_IN_DURATIONS = frozenset("a an to - – or of at and / full good".split())


class Words(dict[int, str]):
    """The words in lower case, by position; '' outside the sentence."""

    def __init__(self, sentence: Sentence, offset: int) -> None:
        self.sentence = sentence
        self.offset = offset
        self.forms = [token.form.lower().replace("’", "'") for token in sentence.tokens]
        super().__init__(enumerate(self.forms))
        self.mentions = [mention for mention in sentence.mentions if not self._is_measure(mention)]
        self.mention_at = {p: mention for mention in self.mentions for p in range(mention.start, mention.end)}
        self.bracketed = self._bracketed()

    def __missing__(self, position: int) -> str:
        return ""

    def _is_measure(self, mention: Mention) -> bool:
        """The cup in '1/2 cup flour' is sometimes marked as a habitat."""
        is_one_word = mention.end == mention.start + 1
        is_unit = self[mention.start].removesuffix("s") in (
            "cup",
            "c",
            "tb",
            "tbsp",
            "tsp",
            "oz",
            "lb",
            "ml",
            "g",
        )
        return is_one_word and is_unit and self.is_number(mention.start - 1)

    def _bracketed(self) -> frozenset[int]:
        inside: set[int] = set()
        opened: list[int] = []
        for position, form in enumerate(self.forms):
            if form in ("(", "["):
                opened.append(position)
            elif form in (")", "]") and opened:
                inside.update(range(opened.pop(), position + 1))
        return frozenset(inside.union(range(opened[0], len(self.forms))) if opened else inside)

    def span(self, start: int, end: int) -> Span:
        offsets = self.sentence.offsets
        return self.offset + offsets[start][0], self.offset + offsets[end - 1][1]

    def text(self, positions: list[int]) -> str:
        """The words with the source's own spacing."""
        pieces: list[str] = []
        for previous, position in zip([-1, *positions], positions, strict=False):
            closes = self.forms[position] in (",", ".", ";", ":", ")")
            if pieces and not closes and not (previous == position - 1 and self.glued(position)):
                pieces.append(" ")
            pieces.append(self.sentence.tokens[position].form)
        return cased("".join(pieces))

    def glued(self, position: int) -> bool:
        """Whether no space comes before the word."""
        offsets = self.sentence.offsets
        return 0 < position < len(offsets) and offsets[position - 1][1] == offsets[position][0]

    def hyphenated(self, position: int) -> bool:
        """Whether the word is tied to a neighbour, as in 'bite-size'."""
        before = self[position - 1] == "-" and self.glued(position) and self.glued(position - 1)
        return before or (self[position + 1] == "-" and self.glued(position + 1) and self.glued(position + 2))

    def before(self, position: int) -> int:
        """The position of the word before, skipping adverbs."""
        position -= 1
        while self.is_adverb(position):
            position -= 1
        return position

    def is_adverb(self, position: int) -> bool:
        word = self[position]
        if position in self.mention_at or self.hyphenated(position):
            return False
        return word in ADVERBS or word in SEQUENCERS or (word.endswith("ly") and "ADV" in word_classes(word))

    def is_number(self, position: int) -> bool:
        word = self[position]
        return word[:1].isnumeric() or word in NUMBER_WORDS

    def duration_end(self, start: int) -> int:
        """The end of the duration that starts here ('about 5 to 10 more minutes'), or 0."""
        position = start
        while self.is_number(position) or self[position] in HEDGES or self[position] in _IN_DURATIONS:
            if re.search(r"\d(min|hr|hour)", self[position]):
                return position + 1
            position += 1
        opens = self[start] not in ("to", "-", "or", "of", "and", "/", "–")
        if not opens or position == start or not TIME_UNITS.fullmatch(self[position]):
            return 0
        continues = self[position + 1] in ("to", "or", "and")  # 45 minutes to an hour
        return (continues and self.duration_end(position + 2)) or position + 1
