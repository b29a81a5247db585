"""A language's question words and word lists, from assets/."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from workbench.asset_files import read_table
from workbench.corpus.document import LANGUAGES


@dataclass(frozen=True)
class Vocabulary:
    code: str
    words: dict[str, str]
    connectors: dict[str, str]  # by the word
    lists: dict[str, frozenset[str]]

    def __getitem__(self, name: str) -> frozenset[str]:
        return self.lists[name]


@cache
def language_table(language: str) -> dict[str, Any]:
    """english.toml, for "en"."""
    return read_table(f"{LANGUAGES[language].lower()}.toml")


@cache
def vocabulary(language: str) -> Vocabulary:
    table = language_table(language)
    connectors = {word: name for name, words in table["connectors"].items() for word in words.split()}
    return Vocabulary(
        language, table["words"], connectors, {k: frozenset(v.split()) for k, v in table["lists"].items()}
    )
