"""What the dictionary tells of an English word."""

import re

from workbench.language.en import dictionary
from workbench.language.morphology import Morphology


class EnglishMorphology(Morphology):
    def word_classes(self, word: str) -> frozenset[str]:
        return dictionary.word_classes(word)

    def is_a_plural_and_no_adjective(self, word: str) -> bool:
        return bool(re.search("[^sui]s$", word)) and "ADJ" not in dictionary.word_classes(word)

    def is_past_of(self, lemma: str, word: str) -> bool:
        return dictionary.inflected(lemma, "VBD") == word

    def is_participle_of(self, lemma: str, word: str) -> bool:
        return dictionary.inflected(lemma, "VBN") == word
