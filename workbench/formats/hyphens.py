"""Telling a hyphen that a typesetter added at the end of a line from one that belongs to the word."""

import re

from workbench.formats.language import language_code
from workbench.language.en.dictionary import word_classes

_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]+)[-‐]\n([^\W\d_]+)")
_PORTUGUESE_ENDINGS = re.compile(r"se|lhes?|me|te|nos|vos|[ln]?[oa]s?")
_OPEN_COMPOUNDS = frozenset("self well non anti vice recém guarda bem pós pré".split())
_LINKS = frozenset("in of to and de da do".split())  # mother-in-law


def mended(text: str) -> str:
    """With each broken word on one line. The text's own spelling decides, and then the dictionary."""
    written = set(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)?", _BROKEN.sub(" ", text).lower()))
    is_english = language_code(text) == "en"

    def is_a_word(word: str) -> bool:
        return word in written or (is_english and bool(word_classes(word)))

    def whole(broken: re.Match[str]) -> str:
        first, second = broken[1].lower(), broken[2].lower()
        if len(first) == 1 or f"{first}-{second}" in written or (broken[2][0].isupper() and not broken[1].isupper()):
            belongs = True
        elif is_a_word(first + second):
            belongs = False
        else:
            is_verb_and_pronoun = not is_english and re.search("(ou|eu|iu|[aei][mr]|ava|ia|[áêí])$", first)
            belongs = (
                first in _OPEN_COMPOUNDS
                or (first in _LINKS and text[broken.start() - 1] == "-")
                or second.startswith("feira")
                or bool(is_verb_and_pronoun and _PORTUGUESE_ENDINGS.fullmatch(second))
                or (not is_english and second in ("se", "lhe", "lhes"))
                or (min(len(first), len(second)) > 2 and is_a_word(first) and is_a_word(second))
            )
        return f"{broken[1]}{'-' if belongs else ''}{broken[2]}"

    return _BROKEN.sub(whole, text)
