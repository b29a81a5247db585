"""The ingredient list, and what 'the remaining ingredients' or 'the first four ingredients' stand for."""

import re

from workbench.corpus import Document
from workbench.language.en.inflection import cased, content_words, head, number_word, singular
from workbench.language.en.word_classes import MEASURES

_ASIDE = re.compile(
    r"\([^)]*\)?|[,;:].*|\b(?:for|to taste|as needed|plus|such as|from|cut|at room)\b.*| - .*", re.IGNORECASE
)
_SIZES = frozenset(
    "a an of to or x and about few some large medium small big whole heaping level fl lbs tbl qt pkg".split()
)
_MAX_NAME_WORDS = 4


class IngredientList:
    def __init__(self, document: Document) -> None:
        self._lines = [line.surface for line in document.ingredients]
        self._document = document
        self.words = frozenset().union(*map(content_words, self._lines))

    def meant_by(self, phrase_start: int, phrase_end: int) -> list[str]:
        """The names that the 'ingredients' at this place in the text stand for; none if that is unclear."""
        if not self._lines:
            return []
        text = self._document.text
        start = max(text.rfind(mark, 0, phrase_start) for mark in (". ", "\n", ", ", " and ")) + 1
        phrase = text[start:phrase_end].lower().partition(" except")[0]
        names = [listed_name(line) for line in self._lines]
        if first := re.search(r"first (\w+) ingredients$", phrase):
            count = next((n for n in range(2, 11) if first[1] in (str(n), number_word(n))), 0)
            return names[:count] if all(names[:count]) else []
        steps_start = text.index("\n\n")
        is_alone = len(re.findall(r"\bingredients\b", text[steps_start:], re.IGNORECASE)) == 1
        if not is_alone or not re.search(r"\b(all|remaining|rest of|other)( of)?( the)? ingredients$", phrase):
            return []
        named_elsewhere = content_words(text[steps_start:])
        left = [
            name
            for line, name in zip(self._lines, names, strict=True)
            if not (
                {head(name), singular(name.split()[0].lower())} if name else content_words(line) - MEASURES - _SIZES
            )
            & named_elsewhere
        ]
        return left if all(left) else []


def listed_name(line: str) -> str:
    """'2 cups plain flour, sifted' -> 'plain flour'."""
    words = _ASIDE.sub("", re.sub(r"(?<=less), ", " ", line)).split()  # "boneless, skinless chicken"
    while words and (not words[0][0].isalpha() or singular(words[0].lower().rstrip(".")) in MEASURES | _SIZES):
        del words[0]
    is_clean = 0 < len(words) <= _MAX_NAME_WORDS and all(re.fullmatch(r"[^\W\d_]+(-[^\W\d_]+)*", w) for w in words)
    return cased(" ".join(words)) if is_clean else ""
