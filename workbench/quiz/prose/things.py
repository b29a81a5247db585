"""The people, places and things that a passage speaks of, each with its kind and its short names."""

from collections.abc import Iterator
from dataclasses import dataclass

from workbench.wh.asking.naming import Namer, core
from workbench.wh.cast.linking import Being
from workbench.wh.cast.model import Cast
from workbench.wh.entities import is_person, is_place, is_time
from workbench.wh.grammar import grammar_of
from workbench.wh.phrases import Piece, is_whole, noun_alone, personal_name, spelled
from workbench.wh.tree import CONTENT, NOUNS, Node, Tree

PERSON, BODY, NAMED_PLACE, NAMED_THING, PLACE, THING, TIME = (
    "person",
    "body",
    "named place",
    "named thing",
    "place",
    "thing",
    "time",
)
_STANDING_ALONE = ("nsubj", "obj", "iobj", "obl", "nmod", "conj", "appos", "root", "xcomp")
_LONGEST = 8  # words


@dataclass(frozen=True, eq=False)
class Thing:
    """One noun phrase. `sentence` counts from 0."""

    tree: Tree
    sentence: int
    noun: Node
    kind: str
    being: Being | None

    @property
    def words(self) -> frozenset[str]:
        """Those that name it."""
        parts = (self.noun, *self.noun.each("compound", "flat", "appos"))
        own = {part.lemma for part in parts if part.upos in CONTENT}
        return frozenset(own.union(self.being.words if self.being else ()))

    @property
    def is_named(self) -> bool:
        return self.noun.upos == "PROPN"

    @property
    def is_plural(self) -> bool:
        return self.noun.has("Number=Plur")

    @property
    def gender(self) -> str:
        return self.being.gender if self.being else ""

    @property
    def places(self) -> list[tuple[int, Node]]:
        """Where the passage mentions it, by sentence."""
        mentions = self.being.mentions if self.being else ()
        return [(self.sentence, self.noun), *((mention.sentence, mention.node) for mention in mentions)]


def thing_at(cast: Cast, sentence: int, noun: Node) -> Thing:
    tree, noun = cast.trees[sentence], noun.origin or noun
    reference = cast.reference(noun)
    return Thing(tree, sentence, noun, _kind(tree, noun), reference.being if reference else None)


def _kind(tree: Tree, noun: Node) -> str:
    is_a_name = noun.upos == "PROPN"
    if is_time(tree, noun):
        return TIME
    if noun.lemma in tree.words["bodies"] or (is_a_name and noun.entity == "org" and not noun.is_somebody):
        return BODY
    if is_person(tree, noun):
        return PERSON
    if is_place(tree, noun):
        return NAMED_PLACE if is_a_name else PLACE
    return NAMED_THING if is_a_name else THING


def things_in(cast: Cast) -> Iterator[Thing]:
    for number, tree in enumerate(cast.trees):
        for node in tree.nodes:
            if node.upos in NOUNS and node.relation in _STANDING_ALONE and _can_be_offered(tree, node):
                yield thing_at(cast, number, node)


def _can_be_offered(tree: Tree, noun: Node) -> bool:
    """Not 'in fact', 'no king', 'a kind [of bread]', nor what the text only calls something else."""
    words, above = tree.words, noun.head
    is_vague = noun.has_word(words["negations"] | words["quantifiers"] | words["others"] | words["back_pointers"])
    is_a_formula = noun.lemma in words["idioms"] | words["no_options"] or len(noun.form) < 3
    is_bare = noun.upos == "NOUN" and not noun.has("Number=Plur") and not noun.first("det", "nummod", "nmod", "amod")
    is_bare &= not any(case.has("Definite=") or case.has("PronType=Art") for case in noun.each("case"))
    is_said_of_another = noun.relation in ("appos", "xcomp") or (noun.first("cop") and not noun.first("case"))
    is_in_a_name = above is not None and noun.entity != "" and above.entity == noun.entity and not noun.opens_entity
    is_in_a_name &= noun.relation == "nmod" and not noun.opening.opens_entity
    is_a_mass = is_bare and noun.relation in ("nsubj", "obj") and noun.lemma in words["masses"]
    return not (is_vague or is_a_formula or (is_bare and not is_a_mass) or is_said_of_another or is_in_a_name)


def names_of(thing: Thing, cast: Cast, is_definite: bool) -> list[str]:
    """The plainest first. A person's is the one that the passage uses most."""
    tree, noun, grammar = thing.tree, thing.noun, grammar_of(thing.tree.words)
    namer = Namer(tree, cast, thing.sentence)
    if thing.kind == PERSON and (name := personal_name(tree, noun)):
        return [spelled(grammar.as_a_subject(noun, name))]
    names = []
    for nodes in (core(tree, noun, False), noun_alone(tree, noun)):
        if _is_clean(thing, nodes):
            is_pointed_at = nodes[0].word in tree.words["pointers"]
            with_article = grammar.as_a_subject if is_definite or is_pointed_at else grammar.as_it_stands_alone
            pieces = with_article(noun, nodes)
            wording = namer.worded([piece for piece in pieces if isinstance(piece, Node)])
            if not wording.flaw and not any(map(_is_a_pronoun, wording.pieces)):
                names.append(spelled([*(piece for piece in pieces if isinstance(piece, str)), *wording.pieces]))
    return list(dict.fromkeys(names))


def _is_a_pronoun(piece: Piece) -> bool:
    return isinstance(piece, Node) and (piece.upos == "PRON" or piece.has("Poss=Yes"))


def _is_clean(thing: Thing, nodes: list[Node]) -> bool:
    """Whole, short, and not cut off from an 'of' that it needs."""
    tree, noun = thing.tree, thing.noun
    if not (noun in nodes and len(nodes) <= _LONGEST and is_whole(nodes, tree)):
        return False
    following = tree.uncontracted(tree.word(nodes[-1].index + 1))
    is_cut = following in tree.words["of"] or following in ("-", "'s") or tree.word(nodes[0].index - 1) == "-"
    is_cut |= any(child.index == nodes[-1].index + 1 for child in noun.each("acl")) and len(nodes) < 3 and not thing.is_named
    is_odd = any(node.upos in ("VERB", "AUX", "SCONJ", "PUNCT", "X") and node.relation != "amod" and node.word != "-" for node in nodes)
    return not (is_cut or is_odd) and nodes[-1].upos in (*NOUNS, "ADJ", "NUM") and nodes[0].upos not in ("ADP", "CCONJ", "ADV")
