"""What the writers of handouts are given."""

from dataclasses import dataclass
from typing import Any

from workbench.corpus import Document, Question
from workbench.corpus.document import LANGUAGES
from workbench.corpus.text import printable
from workbench.language.vocabulary import language_table

# No XML file can hold these.
_NOT_CHARACTERS = dict.fromkeys((*range(0xD800, 0xE000), 0xFFFE, 0xFFFF), "\ufffd")


@dataclass(frozen=True)
class Sheet:
    """One version of a handout.

    For a platform, an open question or a gap has every spelling that earns the mark among its `answers`. One with
    no `answers` is left to a person.
    """

    document: Document
    title: str
    questions: tuple[Question, ...]
    version: str = ""
    numbering: str = "auto"
    doubtful: frozenset[str] = frozenset()  # the open questions whose answers may be out of date, by id

    @property
    def words(self) -> dict[str, Any]:
        return words_for(self.document)

    @property
    def version_name(self) -> str:
        return self.words["version"].format(self.version) if self.version else ""

    @property
    def name(self) -> str:
        return one_line(f"{self.title} ({self.version_name})" if self.version else self.title)


def language_of(document: Document) -> str:
    return document.language if document.language in LANGUAGES else "en"


def words_for(document: Document) -> dict[str, Any]:
    words: dict[str, Any] = language_table(language_of(document))["worksheet"]
    return words


def one_line(text: str) -> str:
    """Fit for any of the formats."""
    return printable(" ".join(text.split())).translate(_NOT_CHARACTERS)
