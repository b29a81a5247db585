"""A language's question words and word lists, from assets/."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from workbench.asset_files import read_table
from workbench.corpus.document import LANGUAGES
from workbench.language.en.morphology import EnglishMorphology
from workbench.language.morphology import Morphology
from workbench.language.pt.morphology import PortugueseMorphology

_MORPHOLOGIES = {"en": EnglishMorphology, "pt": PortugueseMorphology}


@dataclass(frozen=True, eq=False)
class Vocabulary:
    code: str
    words: dict[str, str]
    connectors: dict[str, str]  # by the word
    lists: dict[str, frozenset[str]]
    third_person: dict[str, frozenset[str]]  # the gender and number of each pronoun
    tables: dict[str, dict[str, str]]
    morphology: Morphology

    def __getitem__(self, name: str) -> frozenset[str]:
        return self.lists[name]

    def ends(self, word: str, endings: str) -> bool:
        """`endings` names a list."""
        return word.endswith(tuple(self.lists[endings]))

    def does(self, habit: str) -> bool:
        return habit in self.lists["habits"]


@cache
def language_table(language: str) -> dict[str, Any]:
    """english.toml, for "en"."""
    return read_table(f"{LANGUAGES[language].lower()}.toml")


@cache
def vocabulary(language: str, variety: str = "") -> Vocabulary:
    """A variety's words replace the language's own."""
    table = language_table(language)
    connectors = {word: name for name, words in table["connectors"].items() for word in words.split()}
    more = read_table(table["dictionary"])["lists"] if "dictionary" in table else {}
    lists = {name: frozenset(words.split()) for name, words in (more | table["lists"]).items()}
    pronouns = {
        word: frozenset(agreement.split("_"))
        for agreement, words in table["third_person"].items()
        for word in words.split()
    }
    tables = {name: dict(pair.split(">") for pair in pairs.split()) for name, pairs in table["tables"].items()}
    words = table["words"] | table["varieties"].get(variety, {}).get("words", {})
    return Vocabulary(language, words, connectors, lists, pronouns, tables, _MORPHOLOGIES.get(language, Morphology)())


def variety_of(text: str, language: str) -> str:
    """The one whose spellings and words the text has more of than of the language's own; else ''."""
    lower = text.lower()
    for name, variety in language_table(language)["varieties"].items():
        if "signs" in variety and len(re.findall(variety["signs"], lower)) > len(re.findall(variety["against"], lower)):
            return str(name)
    return ""
