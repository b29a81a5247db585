"""The words of assets/quiz.toml."""

import re
from functools import cache
from typing import Any

from workbench.asset_files import read_table


@cache
def quiz_words(section: str) -> dict[str, Any]:
    """A table of it, such as a language's code."""
    words: dict[str, Any] = read_table("quiz.toml")[section]
    return words


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
