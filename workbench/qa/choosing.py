"""Which of a question's choices a model's answer names."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

_LETTER = re.compile(
    r"(?i:(?:the )?(?:answer|option|choice)(?: is)?:? ?)?(?:\(([A-Za-z])\)|([A-Z])(?:[).:]|$)|([a-z])\W*$)"
)
_ARTICLES = ("a", "an", "the")


def chosen(choices: Sequence[str], answer: str) -> str | None:
    """By its words or its letter; None if it names none, or several."""
    said = _words(answer)
    if same := [choice for choice in choices if _words(choice) == said]:
        return same[0]
    if found := _LETTER.match(answer.strip(" *\n")):
        place = ascii_uppercase.index("".join(found.groups("")).upper())
        return choices[place] if place < len(choices) else None
    named = [choice for choice in choices if _words(choice) in said]
    named = [
        choice for choice in named if not any(_words(choice) in _words(other) for other in named if other != choice)
    ]
    fitting = named or [choice for choice in choices if said.strip() and said in _words(choice)]
    return fitting[0] if len(fitting) == 1 else None


def _words(text: str) -> str:
    """With a space at each end, so that '2 cups' is not found in '12 cups'."""
    words = re.findall(r"\d+(?:[/.,-]\d+)*|[^\W\d]+", text.lower())
    return f" {' '.join(word for word in words if word not in _ARTICLES)} "
