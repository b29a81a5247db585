"""A sentence's words, as the reading rules see them.

The rules use no parts of speech, because files with cooking roles only have none.
"""

import re

from workbench.corpus import Mention, Sentence, Span
from workbench.language.en.dictionary import word_classes
from workbench.language.en.foods import is_a_food
from workbench.language.en.inflection import cased, singular
from workbench.language.en.lexicon import lexicon
from workbench.language.en.word_classes import (
    ADVERBS,
    AUXILIARIES,
    HEDGES,
    MODALS,
    NUMBER_WORDS,
    SEQUENCERS,
    TIME_UNITS,
)

_UNITS = ("cup", "c", "tb", "tbsp", "tsp", "oz", "lb", "ml", "g")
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
        """The cup in '1/2 cup flour' and the bottle in 'a bottle of cider' are sometimes marked as habitats."""
        last = self[mention.end - 1].removesuffix("s")
        is_unit = mention.end == mention.start + 1 and last in _UNITS and self.is_number(mention.start - 1)
        return is_unit or (self.is_packaging(mention.end - 1) and mention.end - mention.start <= 3)

    def is_packaging(self, position: int) -> bool:
        """'A tin of tomatoes' and '2 tins tomatoes', but not 'a tin'."""
        following = self[position + 1]
        is_counted = self.is_number(position - 1) or self.is_number(position - 2) or self[position - 1] == "a"
        is_before_food = following not in lexicon().verb_kinds and is_a_food(singular(following))
        holds_food = following == "of" or (is_counted and is_before_food)
        return holds_food and singular(self[position]) in lexicon().noun_lists["packaging"]

    def opens_remark(self, position: int) -> bool:
        """After a comma: ', I like a cloudy one', ', it should be thick'."""
        word, following = self[position], self[position + 1]
        is_about_it = word in ("it", "this", "they", "that") and (following in AUXILIARIES or following in MODALS)
        return word in ("i", "we") or is_about_it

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
        if end := continues and self.duration_end(position + 2):
            return end
        is_loose = self[position + 1] == "or" and self[position + 2] in ("two", "three", "so", "more", "longer")
        return position + 3 if is_loose else position + 1
