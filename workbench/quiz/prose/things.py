"""The people, places and things that a passage speaks of, each with its kind and its short names."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from workbench.quiz.prose.likeness import likeness
from workbench.wh.asking.naming import Namer, core
from workbench.wh.cast.linking import Being
from workbench.wh.cast.mentions import PRONOUN, Mention
from workbench.wh.cast.model import Cast
from workbench.wh.entities import acts_like_a_person, is_person, is_place, is_time
from workbench.wh.grammar import grammar_of
from workbench.wh.phrases import is_whole, noun_alone, personal_name, phrase, spelled
from workbench.wh.tree import CONTENT, NOUNS, Node, Tree, trimmed

PERSON, BODY, PLACE, THING, TIME = "person", "body", "place", "thing", "time"
NAMED_PLACE, NAMED_THING = "named place", "named thing"
SOMEBODY = (PERSON, BODY)
_STANDING_ALONE = ("nsubj", "obj", "iobj", "obl", "nmod", "conj", "appos", "root", "xcomp")
_LONGEST = 12  # words


@dataclass(frozen=True, eq=False)
class Thing:
    """One noun phrase. `sentence` counts from 0."""

    tree: Tree
    sentence: int
    noun: Node
    kind: str
    being: Being | None
    listeners: frozenset[Being | None] = frozenset()  # whom it speaks with

    def likeness(self, other: "Thing") -> float | None:
        is_unknown = self.is_named or other.is_named
        return None if is_unknown else likeness(self.tree.words.code, self.noun.lemma, other.noun.lemma)

    @property
    def words(self) -> frozenset[str]:
        """Those that name it."""
        parts = (self.noun, *self.noun.each("compound", "flat", "appos"))
        own = {part.lemma for part in parts if part.upos in CONTENT}
        return frozenset(own.union(self.being.words if self.being else ()))

    @property
    def is_named(self) -> bool:
        return _is_a_name(self.noun)

    @property
    def has_a_name(self) -> bool:
        """Here or elsewhere in the passage. 'The Emperor' is none."""
        vague = self.tree.words["anybody_at_all"] | self.tree.words["people"]
        return any(
            _is_a_name(part) and part.lemma not in vague
            for _, node in self.places
            for part in (node, *node.each("flat", "appos"))
        )

    @property
    def is_vague(self) -> bool:
        return self.noun.lemma in self.tree.words["anybody_at_all"]

    @property
    def is_an_animal(self) -> bool:
        return self.noun.lemma in self.tree.words["animals"]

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


def _is_a_name(noun: Node) -> bool:
    return noun.upos == "PROPN" and not noun.form.islower()


def thing_at(cast: Cast, sentence: int, noun: Node) -> Thing:
    tree, noun = cast.trees[sentence], noun.origin or noun
    reference = cast.reference(noun)
    being = reference.being if reference else None
    talks = [{quotation.speaker, quotation.listener} for quotation in cast.quotations if being]
    listeners = frozenset(other for talk in talks if being in talk for other in talk - {being, None})
    return Thing(tree, sentence, noun, _kind(tree, noun, being), being, listeners)


def side_by_side(one: Thing, other: Thing) -> Iterator[tuple[Node, Node]]:
    """Their mentions that share a sentence."""
    theirs: dict[int, list[Node]] = defaultdict(list)
    for sentence, node in other.places:
        theirs[sentence].append(node)
    return ((a, b) for sentence, a in one.places for b in theirs.get(sentence, ()) if a is not b)


def _kind(tree: Tree, noun: Node, being: Being | None) -> str:
    is_a_name = _is_a_name(noun)
    if is_time(tree, noun):
        return TIME
    if noun.lemma in tree.words["bodies"] or (is_a_name and noun.entity == "org" and not noun.is_somebody):
        return BODY
    if is_person(tree, noun):
        return NAMED_THING if is_a_name and not _is_surely_somebody(tree, noun, being) else PERSON
    if is_place(tree, noun):
        return NAMED_PLACE if is_a_name else PLACE
    return NAMED_THING if is_a_name else THING


def _is_surely_somebody(tree: Tree, name: Node, being: Being | None) -> bool:
    """A tagger takes many a place for a person, and many a word that opens a sentence for a name."""
    mentions = being.mentions if being else []
    is_only_first = all(mention.node.is_first and mention.kind != PRONOUN for mention in mentions)
    if is_only_first and name.is_first and not name.children and _is_a_common_word(tree, name):
        return False
    is_in_full = bool(name.each("compound", "flat", "appos")) or name.lemma in tree.words["people"]
    acts = any(
        m.kind == PRONOUN or (m.is_subject and (m.tree.is_of_a_story or not m.tree.states_a_fact or _speaks(m)))
        for m in mentions
    )
    acts |= name.entity == "per" and tree.is_of_a_story and not name.first("case")
    return is_in_full or name.word in tree.words["given_names"] or acts


def _speaks(mention: Mention) -> bool:
    return mention.governor is not None and acts_like_a_person(mention.tree, mention.node, mention.governor)


def _is_a_common_word(tree: Tree, name: Node) -> bool:
    is_known = likeness(tree.words.code, name.word, name.word) is not None
    return is_known and name.word not in tree.words["given_names"] | tree.words["people"] | tree.words["animals"]


def things_in(cast: Cast) -> Iterator[Thing]:
    for number, tree in enumerate(cast.trees):
        for node in tree.nodes:
            if node.upos in NOUNS and node.relation in _STANDING_ALONE and _can_be_offered(tree, node):
                yield thing_at(cast, number, node)


def _can_be_offered(tree: Tree, noun: Node) -> bool:
    """Not 'in fact', 'no king', 'a kind [of bread]', nor what the text only calls something else."""
    words, above = tree.words, noun.head
    is_vague = noun.has_word(words["negations"] | words["quantifiers"] | words["others"] | words["back_pointers"])
    is_vague |= any(part.word in words["negations"] for owner in noun.each("nmod") for part in owner.children)
    is_a_formula = noun.lemma in words["idioms"] | words["no_options"] or len(noun.form) < 3
    is_bare = noun.upos == "NOUN" and not noun.has("Number=Plur") and not noun.first("det", "nummod")
    is_bare &= not any(child.label == "nmod:poss" for child in noun.children)
    is_bare &= not any(case.has("Definite=") or case.has("PronType=Art") for case in noun.each("case"))
    is_said_of_another = noun.relation in ("appos", "xcomp") or bool(noun.first("cop") and not noun.first("case"))
    is_said_of_another |= (
        tree.mark_before(noun) == ","
        and tree.nodes[noun.opening.index - 2].upos == "PROPN"
        and noun.relation != "nsubj"
    )
    is_in_a_name = above is not None and noun.entity != "" and above.entity == noun.entity and not noun.opens_entity
    is_in_a_name &= noun.relation == "nmod" and not noun.opening.opens_entity
    is_a_mass = is_bare and (noun.lemma in words["masses"] or (noun.relation == "nsubj" and tree.states_a_fact))
    return not (is_vague or is_a_formula or (is_bare and not is_a_mass) or is_said_of_another or is_in_a_name)


def names_of(thing: Thing, cast: Cast, is_definite: bool, named: Collection[Being]) -> list[str]:
    """The plainest first. A person's is without titles. 'his' stays only for one whom the question has `named`."""
    tree, noun, grammar = thing.tree, thing.noun, grammar_of(thing.tree.words)
    namer = Namer(tree, cast, thing.sentence)
    if thing.kind == PERSON and (name := personal_name(tree, noun)):
        return [spelled(grammar.as_a_subject(noun, name))]
    names = []
    for nodes in (core(tree, noun, False), noun_alone(tree, noun), _with_its_clause(tree, noun)):
        if nodes and _is_clean(thing, nodes):
            is_pointed_at = nodes[0].word in tree.words["pointers"]
            with_article = grammar.as_a_subject if is_definite or is_pointed_at else grammar.as_it_stands_alone
            pieces = with_article(noun, nodes)
            wording = namer.worded([piece for piece in pieces if isinstance(piece, Node)], named)
            if (
                not wording.flaw
                and not wording.doubts
                and not (wording.notes and noun.lemma in tree.words["abstractions"])
                and not any(map(_is_of_a_speaker, nodes))
            ):
                names.append(spelled([*(piece for piece in pieces if isinstance(piece, str)), *wording.pieces]))
    if not names and thing.kind == PERSON and thing.being and not thing.noun.first("conj", "nummod"):
        names.append(namer.name(thing.being, named))
    return list(dict.fromkeys(filter(None, names)))


def _with_its_clause(tree: Tree, noun: Node) -> list[Node]:
    """A long answer needs long options beside it."""
    is_plain = (
        noun.relation in ("nsubj", "obj")
        and any(c.label == "acl:relcl" for c in noun.children)
        and not noun.first("cop", "conj", "case")
    )
    nodes = phrase(tree, noun) if is_plain else []
    return nodes if nodes == trimmed(noun.subtree()) else []


def _is_of_a_speaker(node: Node) -> bool:
    return node.has("Person=1") or node.has("Person=2")


def _is_clean(thing: Thing, nodes: list[Node]) -> bool:
    """Whole, short, and not cut off from an 'of' that it needs."""
    tree, noun = thing.tree, thing.noun
    if not (noun in nodes and len(nodes) <= _LONGEST and is_whole(nodes, tree)):
        return False
    following = tree.uncontracted(tree.word(nodes[-1].index + 1))
    is_cut = following in tree.words["of"] or following in ("-", "'s") or tree.word(nodes[0].index - 1) == "-"
    is_cut |= (
        any(child.index == nodes[-1].index + 1 for child in noun.each("acl")) and len(nodes) < 3 and not thing.is_named
    )
    in_a_clause = [node for clause in noun.each("acl") for node in clause.subtree()]
    own = [node for node in nodes if node not in in_a_clause and node.relation != "amod" and node.word != "-"]
    is_odd = any(node.upos in ("VERB", "AUX", "SCONJ", "PUNCT", "X") for node in own)
    is_odd |= any("--" in node.form for node in nodes) or nodes[0].word in tree.words["saying"]
    is_odd |= nodes[0].has("PronType=Rel") or nodes[0].word in tree.words["whose"]
    is_odd |= thing.is_named and (nodes[-1].upos == "NOUN" or (nodes[0].has("Number=Plur") and thing.kind == PERSON))
    is_odd |= any(part.first("case") for part in noun.each("conj") if part in nodes)
    is_odd |= any(n.relation in ("nummod", "appos") and n.word[0].isdigit() for n in nodes) and not thing.is_named
    is_odd |= any(node.upos == "VERB" for node in nodes[:1]) or any("." in node.form[1:-1] for node in nodes)
    return (
        not (is_cut or is_odd)
        and nodes[-1].upos in (*NOUNS, "ADJ", "NUM")
        and nodes[0].upos not in ("ADP", "CCONJ", "ADV")
    )
