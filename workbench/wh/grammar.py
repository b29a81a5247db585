"""What a language must be able to do to word a question."""

from functools import cache
from importlib import import_module
from typing import NamedTuple, Protocol

from workbench.corpus.document import LANGUAGES
from workbench.language.forms import Tense
from workbench.language.vocabulary import Vocabulary
from workbench.wh.cast.linking import Being
from workbench.wh.clauses import Clause
from workbench.wh.phrases import Piece
from workbench.wh.tree import Node, Tree

DISAGREES = "the verb does not agree with the subject that the parser gave it"


class Opening(NamedTuple):
    """The question word with all that moves along with it."""

    words: str
    is_plural: bool = False
    stranded: str = ""  # what stays where the answer was
    has_noun: bool = False  # the answer's own, so that the clause agrees with it as before


class Grammar(Protocol):
    TENSE_OF_A_REPORT: str  # what the present becomes

    def about_subject(self, clause: Clause, opening: Opening, rest: list[Piece]) -> list[Piece]:
        """Who found it?"""

    def about_other(
        self, clause: Clause, opening: Opening, subject: str, rest: list[Piece], needs_no_subject: bool = False
    ) -> list[Piece]:
        """When did she find it?"""

    def in_the_active(self, clause: Clause, opening: Opening, thing: str, rest: list[Piece]) -> list[Piece]:
        """Who found it? The clause is passive, `thing` is its subject, and `rest` has its participle."""

    def about_action(self, clause: Clause, subject: str, context: str) -> str:
        """What did she do?"""

    def about_a_duty(self, clause: Clause, subject: str) -> str:
        """What must she do?"""

    def about_a_charge(self, clause: Clause, party: list[Piece]) -> list[Piece]:
        """What falls to the captain?"""

    def attributed(self, name: str, question: str) -> str:
        """According to the king, who found it?"""

    def all_of(self, noun: Node, name: str, owner: str) -> str:
        """the stages of a voyage; `owner` may be ''."""

    def about_outcome(self, clause: Clause, circumstance: str) -> str:
        """What happened when it rained?"""

    def about_nature(self, clause: Clause, subject: str) -> str:
        """What was it like?"""

    def about_feeling(self, clause: Clause, subject: str) -> str:
        """How did she feel?"""

    def about_speech(self, kind: str, name: str, speaker: Being, listener: str) -> str:
        """What did she ask him? `kind` is said, asked or replied."""

    def about_a_motive(self, name: str, speaker: Being, quoted: str) -> str:
        """Why did she say “Go”?"""

    def about_difference(self, clause: Clause, subject: str, noun: Node, other: str) -> str:
        """How does it differ from a boat? `noun` is the head of `other`."""

    def about_a_thing(self, noun: Node, words: list[Piece]) -> list[Piece]:
        """(How did she feel) about the gift"""

    def on_doing(self, verb: Node) -> str:
        """on seeing"""

    def while_doing(self, verb: Node) -> str:
        """while running"""

    def feeling(self, adjective: str, being: Being | None) -> str:
        """In agreement with whoever feels it."""

    def for_what(self, tree: Tree) -> Opening:
        """What (is it used) for"""

    def is_an_order(self, verb: Node) -> bool: ...

    def backshifted(self, verb: Node) -> str:
        """'will' -> 'would', 'want' -> 'wanted'."""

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

    def as_a_subject(self, noun: Node, nodes: list[Node]) -> list[Piece]:
        """A noun phrase from elsewhere in the text, with the article that it needs: 'a fox' -> 'the fox'."""

    def as_it_stands_alone(self, noun: Node, nodes: list[Node]) -> list[Piece]:
        """Without its preposition, and so with any article that had gone into that."""

    def in_place_of(self, pronoun: Node, name: str) -> str:
        """'his', 'the king' -> 'the king's'; '' where a name cannot stand there."""

    def one_of_a_kind(self, title: list[Node]) -> str:
        """'Scottish chemist' -> 'a Scottish chemist'."""

    def inside(self, place: str) -> str:
        """'a vila' -> 'na vila'."""

    def governed(self, preposition: str, phrase: str) -> str:
        """'de', 'o rei' -> 'do rei'."""

    def for_a_clitic(self, clitic: str, name: str) -> str:
        """'lhe', 'o rei' -> 'ao rei'."""

    def pronoun_for(self, pronoun: Node, being: Being) -> str:
        """'my' -> 'her'; '' where the gender is not known."""

    def finite(self, lemma: str, tense: Tense, is_plural: bool) -> str: ...

    def participle(self, lemma: str, subject: Node) -> str: ...

    def passive_auxiliary(self, lemma: str, tense: Tense, is_plural: bool) -> tuple[str, str]:
        """Its lemma and its form."""


@cache
def grammar_of(words: Vocabulary) -> Grammar:
    """The class `English` of english.py, for "en"."""
    name = LANGUAGES[words.code]
    grammar: Grammar = getattr(import_module(f"{__package__}.{name.lower()}"), name)(words)
    return grammar
