"""Telling a hyphen that a typesetter added at the end of a line from one that belongs to the word."""

import re
from typing import Any

from workbench.corpus.document import LANGUAGES
from workbench.formats.language import language_code
from workbench.language.morphology import Morphology
from workbench.language.vocabulary import language_table, vocabulary

_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]+)[-‐]\n([^\W\d_]+)")
_NO_RULES: dict[str, Any] = {"after": "", "after_inner": "", "patterns": ()}


def mended(text: str, stated_language: str = "") -> str:
    """With each broken word on one line. The text's own spelling decides, and then the dictionary."""
    written = set(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)?", _BROKEN.sub(" ", text).lower()))
    language = stated_language or language_code(text)
    rules = language_table(language)["hyphens"] if language in LANGUAGES else _NO_RULES
    morphology = vocabulary(language).morphology if language in LANGUAGES else Morphology()

    def is_a_word(word: str) -> bool:
        return word in written or bool(morphology.word_classes(word))

    def whole(broken: re.Match[str]) -> str:
        first, second = broken[1].lower(), broken[2].lower()
        if len(first) == 1 or f"{first}-{second}" in written or (broken[2][0].isupper() and not broken[1].isupper()):
            belongs = True
        elif is_a_word(first + second):
            belongs = False
        else:
            belongs = (
                first in rules["after"].split()
                or (first in rules["after_inner"].split() and text[broken.start() - 1] == "-")
                or any(re.search(f"(?:{pattern})$", f"{first}-{second}") for pattern in rules["patterns"])
                or (min(len(first), len(second)) > 2 and is_a_word(first) and is_a_word(second))
            )
        return f"{broken[1]}{'-' if belongs else ''}{broken[2]}"

    return _BROKEN.sub(whole, text)
