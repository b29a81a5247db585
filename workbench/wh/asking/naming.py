"""Naming people and things in a question: each once by its name, and after that by a pronoun."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.wh.cast.linking import Being
from workbench.wh.cast.mentions import NAME, PRONOUN, Mention
from workbench.wh.cast.model import SURE, Cast, Reference
from workbench.wh.grammar import grammar_of
from workbench.wh.phrases import Piece, is_whole, noun_alone, personal_name, spelled
from workbench.wh.tree import NOUNS, VERBAL, Node, Tree

UNRESOLVED = "it has a pronoun, and the passage does not make certain who or what is meant"
_BEYOND_DOUBT = 0.9
_LONGEST_NAME, _LONGEST_OWNER = 7, 4  # words


class Doubt(NamedTuple):
    claim: str
    percent: int | None = None  # the chance that the claim is right, where there is one

    def __str__(self) -> str:
        return self.claim if self.percent is None else f"{self.claim} ({self.percent}%)"


@dataclass
class Wording:
    """A part of a question. `beings` are those that the question has named by its end."""

    pieces: list[Piece] = field(default_factory=list)
    flaw: str = ""
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    beings: list[Being] = field(default_factory=list)
    names_the_clitic: bool = False
    said: list[Node] = field(default_factory=list)  # the text's words that `pieces` has in another form

    def __str__(self) -> str:
        return spelled(self.pieces)

    @classmethod
    def joined(cls, pieces: Sequence[Piece], *parts: "Wording") -> "Wording":
        """`pieces` word it, and it rests on all that its parts rest on."""
        return cls(
            [spelled(pieces)],
            next(filter(None, (part.flaw for part in parts)), ""),
            list(dict.fromkeys(note for part in parts for note in part.notes)),
            list(dict.fromkeys(doubt for part in parts for doubt in part.doubts)),
            list(dict.fromkeys(being for part in parts for being in part.beings)),
            said=[piece for part in parts for piece in (*part.pieces, *part.said) if isinstance(piece, Node)],
        )


class Namer:
    """For the words of one sentence, which is the passage's `number`th."""

    def __init__(self, tree: Tree, cast: Cast, number: int) -> None:
        self._tree, self._cast, self._number = tree, cast, number
        self._words, self._grammar = tree.words, grammar_of(tree.words)
        self._owners: dict[Being, Being] = {}  # of those last named as somebody's

    def worded(self, nodes: Sequence[Node], named: Collection[Being] = (), finite: Node | None = None) -> Wording:
        """A piece for each node. `finite` is a verb that the grammar words itself, and that may carry a clitic."""
        wording = Wording(beings=list(named))
        for node in nodes:
            reference = self._cast.reference(node)
            if self._cast.is_a_party(node) or self.is_a_pronoun(node):
                wording.pieces.append(self._for_a_pronoun(node, wording))
                continue
            wording.pieces.append(self._without_pointing(node))
            if reference and reference.mention.kind != PRONOUN:
                if reference.being in wording.beings and reference.being.is_person:
                    wording.flaw = wording.flaw or "it would name somebody twice"
                wording.beings.append(reference.being)
            elif (clitic := self._cast.reference(node, of_a_clitic=True)) and clitic.being not in wording.beings:
                wording.flaw = UNRESOLVED
        if finite and (clitic := self._cast.reference(finite, of_a_clitic=True)):
            self._spell_out(clitic, finite.word.rpartition("-")[2], wording)
        return wording

    def _without_pointing(self, node: Node) -> Piece:
        """'these seeds' -> 'the seeds', where the text has just spoken of seeds."""
        noun, article = node.head, self._words.tables["as_an_article"].get(node.word)
        if article is None or noun is None or noun.upos != "NOUN" or node.relation not in ("det", "case"):
            return node
        own, trees = (noun.origin or noun).index, self._cast.trees
        earlier = [*(trees[self._number - 1].nodes if self._number else ()), *trees[self._number].nodes[:own]]
        return article if any(other.lemma == noun.lemma for other in earlier) else node

    def is_a_pronoun(self, node: Node) -> bool:
        is_listed = node.word in self._words.third_person and node.upos in ("PRON", "DET", "ADP")
        is_an_article = node.word in self._words["articles"] and node.relation not in ("obj", "iobj")
        return is_listed and not is_an_article and not node.has("Reflex=Yes") and not self._is_a_dummy(node)

    def _is_a_dummy(self, pronoun: Node) -> bool:
        """'when it was dark'."""
        verb = pronoun.head
        states = [verb, *verb.each("xcomp")] if verb and pronoun.relation == "nsubj" else []
        return pronoun.word in self._words["dummies"] and any(state.lemma in self._words["weather"] for state in states)

    def _for_a_pronoun(self, pronoun: Node, wording: Wording) -> Piece:
        being, chance = self._cast.meant_by(pronoun)
        is_owner = pronoun.label == "nmod:poss" or pronoun.relation == "det"
        if self._cast.is_a_party(pronoun):
            if being and being in wording.beings:
                kept = self._grammar.pronoun_for(pronoun, being)
                if not kept:
                    wording.flaw = wording.flaw or UNRESOLVED
                return kept or pronoun
        elif (being in wording.beings and (chance >= SURE or not being.words)) or (
            chance < SURE and self._is_bound(pronoun, wording.beings)
        ):
            return pronoun
        elif being and pronoun.relation == "nsubj" and not wording.beings and self._cast.is_the_unnamed_hero(being):
            wording.beings.append(being)
            wording.doubts.append(Doubt(f"the passage never names “{pronoun.word}”"))
            return pronoun
        name = self.name(being, wording.beings) if being and chance >= SURE else ""
        worded = name and self._grammar.in_place_of(pronoun, name)
        if not being or not worded or (is_owner and name.count(" ") >= _LONGEST_OWNER):
            wording.flaw = UNRESOLVED
            return pronoun
        self._note(wording, f"“{pronoun.word}” is {name}", being, chance)
        return worded

    def _is_bound(self, pronoun: Node, named: list[Being]) -> bool:
        """A reader takes the 'his' of 'took his axe' for the taker's, as in the text."""
        reference, is_an_owner = (
            self._cast.reference(pronoun),
            pronoun.label == "nmod:poss" or pronoun.relation == "det",
        )
        return is_an_owner and reference is not None and any(being.agrees_with(reference.mention) for being in named)

    def _spell_out(self, clitic: Reference, word: str, wording: Wording) -> None:
        """'deu-lhe' -> 'deu ao rei'."""
        if clitic.being in wording.beings:
            return
        name = self.name(clitic.being, wording.beings) if clitic.chance >= SURE else ""
        if not name or any(isinstance(piece, Node) and piece.upos in VERBAL for piece in wording.pieces[:1]):
            wording.flaw = UNRESOLVED
            return
        self._note(wording, f"“{word}” is {name}", clitic.being, clitic.chance)
        wording.pieces.insert(0, self._grammar.for_a_clitic(word, name))
        wording.names_the_clitic = True

    def of(self, being: Being | None, chance: float, called: str, named: Collection[Being] = ()) -> Wording:
        """Of someone whom no word of the clause names. `called` is what the explanation calls them."""
        wording, name = Wording(beings=list(named)), self.name(being, named) if being and chance >= SURE else ""
        if being is None or not name:
            return Wording(flaw=UNRESOLVED)
        wording.pieces.append(name)
        self._note(wording, f"{called} is {name}", being, chance)
        return wording

    def _note(self, wording: Wording, claim: str, being: Being, chance: float) -> None:
        wording.notes.append(claim)
        wording.beings += [being, *filter(None, [self._owners.get(being)])]
        if chance < _BEYOND_DOUBT:
            wording.doubts.append(Doubt(claim, round(100 * chance)))

    def name(self, being: Being, named: Collection[Being] = (), may_have_an_owner: bool = True) -> str:
        """Its best short name at this point, the most used or else the latest; '' if the passage has given it none."""
        mentions = self._cast.names(being, self._number)
        told = [mention for mention in mentions if not mention.node.is_quoted] or mentions
        names = Counter(filter(None, (self._short_name(being, mention, named, may_have_an_owner) for mention in told)))
        return max(names, key=names.__getitem__, default="")

    def _short_name(self, being: Being, mention: Mention, named: Collection[Being], may_have_an_owner: bool) -> str:
        tree, noun, words = mention.tree, mention.node, self._words
        is_a_group = bool(mention.is_plural) and not noun.has("Number=Plur")
        if mention.kind == NAME and not is_a_group and (name := personal_name(tree, noun)):
            return spelled(self._grammar.as_a_subject(noun, name))
        nodes = core(tree, noun, is_a_group)
        is_vague = noun.has_word(words["negations"] | words["quantifiers"] | words["others"])
        is_vague |= noun.lemma in words["idioms"] or any(node.word in words["speakers"] for node in nodes)
        if not nodes or len(nodes) > _LONGEST_NAME or is_vague or not is_whole(nodes, tree):
            return ""
        owners = [node for node in nodes if self.is_a_pronoun(node)]
        if not owners:
            return spelled(self._grammar.as_a_subject(noun, nodes))
        owner = self._cast.being_of(owners[0]) if may_have_an_owner and owners == nodes[:1] else None
        if owner is None:
            return ""
        if owner in named:
            return spelled(nodes)
        called, self._owners[being] = self.name(owner, may_have_an_owner=False), owner
        is_short = called and called.count(" ") < _LONGEST_OWNER
        owned = self._grammar.in_place_of(owners[0], called) if is_short else ""
        return spelled([owned, *nodes[1:]]) if owned else ""


def core(tree: Tree, noun: Node, is_a_group: bool) -> list[Node]:
    """The noun with its adjectives, and with an 'of' phrase that is short."""
    nodes = noun_alone(tree, noun)
    ends = [] if is_a_group else noun.each("conj")
    ends += [child for child in noun.children if child.has("Reflex=Yes")]  # "the queen herself"
    for child in noun.each("nmod", "appos"):
        is_needed = tree.preposition(child) in tree.words["of"] and len(child.subtree()) < 5 and child.upos in NOUNS
        is_its_name = child.relation == "appos" and not tree.is_set_off(child)
        if child.index > noun.index and not is_needed and not is_its_name:
            ends.append(child)
    end = min((child.subtree()[0].index for child in ends), default=len(tree.nodes))
    nodes = [node for node in nodes if node.index < end and node not in noun.each("cc")]
    return nodes[:-1] if len(nodes) > 1 and nodes[-1].word in ("'s", "'") else nodes
