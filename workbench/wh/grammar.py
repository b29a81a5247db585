"""What a language must be able to do to word a question."""

from functools import cache
from importlib import import_module
from typing import NamedTuple, Protocol

from workbench.corpus.document import LANGUAGES
from workbench.language.forms import Tense
from workbench.wh.clauses import Clause
from workbench.wh.phrases import Piece
from workbench.wh.tree import Node, Tree


class Opening(NamedTuple):
    """The question word with all that moves along with it."""

    words: str
    is_plural: bool = False
    stranded: str = ""  # what stays where the answer was
    has_noun: bool = False  # the answer's own, so that the clause agrees with it as before


class Grammar(Protocol):
    def about_subject(self, clause: Clause, opening: Opening, rest: list[Piece]) -> list[Piece]:
        """Who found it?"""

    def about_other(self, clause: Clause, opening: Opening, subject: str, rest: list[Piece]) -> list[Piece]:
        """When did she find it?"""

    def about_action(self, clause: Clause, subject: str, context: str) -> str:
        """What did she do?"""

    def about_outcome(self, clause: Clause, circumstance: str) -> str:
        """What happened when it rained?"""

    def about_nature(self, clause: Clause, subject: str, is_a_feeling: bool) -> str:
        """What was it like? How did she feel?"""

    def after(self, clause: Clause, subject: str, rest: list[Piece]) -> list[Piece]:
        """after she found it; with no subject, after finding it"""

    def identity(self, tree: Tree, word: str, thing: Node, name: str, verb: Node | None, is_past: bool) -> str:
        """Who was Tesla? `verb` is the text's own copula, if it has one."""

    def attribute(self, noun: Node, name: str, owner: str, is_past: bool) -> str:
        """What is the height of the tower?"""

    def with_preposition(self, tree: Tree, preposition: str, word: str, may_strand: bool) -> Opening:
        """`word` is a key of the language's words."""

    def with_noun(self, preposition: str, words: str, is_plural: bool) -> Opening:
        """In which museum"""

    def how_many(self, noun: Node) -> str: ...

    def article(self, noun: Node, nodes: list[Node]) -> str | None:
        """What a noun phrase from elsewhere in the text must begin with to be a subject; None if it needs nothing."""

    def finite(self, lemma: str, tense: Tense, is_plural: bool) -> str: ...

    def participle(self, lemma: str, subject: Node) -> str: ...

    def passive_auxiliary(self, lemma: str, tense: Tense, is_plural: bool) -> tuple[str, str]:
        """Its lemma and its form."""


@cache
def grammar_of(language: str) -> Grammar:
    """The class `English` of english.py, for "en"."""
    name = LANGUAGES[language]
    grammar: Grammar = getattr(import_module(f"{__package__}.{name.lower()}"), name)()
    return grammar
