"""What its ending tells of a Portuguese word."""

import re

from workbench.language.morphology import Morphology, PastVerb
from workbench.language.pt.contractions import preposition_in
from workbench.language.pt.inflection import masculine_singular

_PRETERITE = re.compile(r"(?<=\w{2})(?:[oei]u|([aei]ram))$")


class PortugueseMorphology(Morphology):
    def as_a_past_verb(self, word: str) -> PastVerb | None:
        ending = _PRETERITE.search(word)
        if ending is None:
            return None
        vowel = ending[0][0].replace("o", "a")
        return PastVerb(f"{word[: ending.start()]}{vowel}r", is_plural=bool(ending[1]))

    def plain_adjective(self, word: str) -> str:
        return masculine_singular(word)

    def uncontracted(self, word: str) -> str:
        return preposition_in(word) or word
