"""What a word's spelling tells, whatever the parser made of it."""

from typing import NamedTuple


class PastVerb(NamedTuple):
    lemma: str
    is_plural: bool


class Morphology:
    """This one can tell nothing. A language overrides what it has a dictionary or endings for."""

    def word_classes(self, word: str) -> frozenset[str]:
        """Of NOUN, VERB, ADJ and ADV; none for a word that is not known."""
        return frozenset()

    def is_a_plural_and_no_adjective(self, word: str) -> bool:
        return False

    def is_past_of(self, lemma: str, word: str) -> bool:
        return False

    def is_participle_of(self, lemma: str, word: str) -> bool:
        return False

    def as_a_past_verb(self, word: str) -> PastVerb | None:
        """By its ending alone."""
        return None

    def plain_adjective(self, word: str) -> str:
        """As a word list has it."""
        return word

    def uncontracted(self, word: str) -> str:
        """The preposition of a contraction; any other word as it is."""
        return word
