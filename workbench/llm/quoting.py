"""Finding in a text the words that a model says it has quoted."""

import re
import unicodedata

from workbench.corpus import Span

# A model retypes these in their plain forms.
_ALIKE = ("'‘’", '"“”«»', "-‐‑–—")
_AROUND = " \"'“”‘’«»"


def place_of(quotation: str, text: str, within: Span | None = None) -> Span | None:
    """Whole words, whatever their case, their spacing, and the shapes of their quotation marks and dashes."""
    words = unicodedata.normalize("NFC", quotation).strip(_AROUND).split()
    if not any(character.isalnum() for word in words for character in word):
        return None
    pattern = r"\s+".join("".join(map(_either, word)) for word in words)
    found = re.compile(rf"(?<!\w){pattern}(?!\w)", re.IGNORECASE).search(text, *(within or (0, len(text))))
    return found.span() if found else None


def _either(character: str) -> str:
    return next((f"[{re.escape(alike)}]" for alike in _ALIKE if character in alike), re.escape(character))
