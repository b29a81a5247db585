"""What a language must be able to do to word a question."""

from typing import NamedTuple, Protocol

from workbench.wh._clauses import Clause
from workbench.wh._phrases import Piece
from workbench.wh._tree import Node, Tree


class UnaskableError(Exception):
    """The match gives no question at all. Its message says why."""


class Opening(NamedTuple):
    """The question word with all that moves along with it."""

    words: str
    is_plural: bool = False
    stranded: str = ""  # a preposition that stays where it was


class Grammar(Protocol):
    def about_subject(self, clause: Clause, opening: Opening, rest: list[Node], has_noun: bool) -> list[Piece]:
        """Who found it? With `has_noun`, the opening keeps the subject's own noun, and so its agreement."""

    def about_other(self, clause: Clause, opening: Opening, subject: str, rest: list[Piece]) -> list[Piece]:
        """When did she find it?"""

    def about_action(self, clause: Clause, subject: str, context: str) -> str:
        """What did she do?"""

    def about_outcome(self, clause: Clause, circumstance: str) -> str:
        """What happened when it rained?"""

    def identity(self, tree: Tree, word: str, thing: Node, name: str, verb: Node | None, is_past: bool) -> str:
        """Who was Tesla? `verb` is the text's own copula, if it has one."""

    def abbreviation(self, letters: str) -> str: ...

    def with_preposition(self, tree: Tree, preposition: str, word: str, may_strand: bool) -> Opening:
        """`word` is a key of the language's words."""

    def counting(self, tree: Tree, noun: Node | None, name: str, preposition: str) -> Opening:
        """How many ships; with no noun, how much."""

    def definite(self, tree: Tree, noun: Node, nodes: list[Node]) -> list[Piece]:
        """A noun phrase from elsewhere in the text, made fit to be a subject."""
