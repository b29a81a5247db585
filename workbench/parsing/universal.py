"""Converting the trees of spaCy's English models to Universal Dependencies, where content words are the heads."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.corpus import Word

_RENAMED = {
    "ROOT": "root",
    "acomp": "xcomp",
    "agent": "obl:agent",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "advcl",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prep": "obl",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "DET")
_UNDER_A_NOUN = {"prep": "nmod", "pcomp": "acl", "npadvmod": "nmod:unmarked"}


@dataclass
class _Node:
    word: Word
    head: int | None
    relation: str


def to_universal(words: Sequence[Word]) -> tuple[Word, ...]:
    nodes = [_Node(word, word.head, "compound" if word.relation == "nmod" else word.relation) for word in words]
    _promote_objects_of_prepositions(nodes)
    for node in nodes:
        if node.head is not None and nodes[node.head].word.upos in _NOMINAL:
            node.relation = _UNDER_A_NOUN.get(node.relation, node.relation)
    _flatten_coordination(nodes)
    _promote_predicates(nodes)
    return tuple(Word(n.word.lemma, n.word.upos, n.head, _relation(n), n.word.features, n.word.entity) for n in nodes)


def _relation(node: _Node) -> str:
    if node.relation == "aux" and node.word.lemma == "to":
        return "mark"
    return _RENAMED.get(node.relation, node.relation)


def _children(nodes: list[_Node], head: int, *relations: str) -> list[int]:
    return [n for n, node in enumerate(nodes) if node.head == head and node.relation in relations]


def _promote(nodes: list[_Node], child: int, head: int, demoted_to: str) -> None:
    """The child takes its head's place and dependents."""
    for node in nodes:
        if node.head == head:
            node.head = child
    nodes[child].head, nodes[child].relation = nodes[head].head, nodes[head].relation
    nodes[head].head, nodes[head].relation = child, demoted_to


def _promote_objects_of_prepositions(nodes: list[_Node]) -> None:
    """Right to left, so that in 'out of the pan' the pan climbs past both."""
    for position in reversed(range(len(nodes))):
        node = nodes[position]
        if node.relation not in ("prep", "agent", "dative", "pcomp") and node.word.upos != "ADP":
            continue
        objects = _children(nodes, position, "pobj") or _children(nodes, position, "pcomp", "prep")
        is_gerund = node.relation == "pcomp" and node.word.upos == "VERB"  # "by stirring in a pan"
        if not objects or node.word.upos in _NOMINAL or is_gerund:
            continue
        child = nodes[objects[0]]
        is_clause = child.relation == "pcomp" and child.word.upos in ("VERB", "AUX", "ADJ")
        _promote(nodes, objects[0], position, "mark" if is_clause else "case")
        if child.relation in ("prep", "dative", "advmod", "prt"):
            child.relation = "pcomp" if is_clause else "prep"


def _flatten_coordination(nodes: list[_Node]) -> None:
    """Every conjunct hangs from the first, and 'and' or a comma from the conjunct that follows it."""
    for position, node in enumerate(nodes):
        if node.head is not None and (node.relation == "cc" or node.word.lemma == ",") and node.head < position:
            later = [n for n in _children(nodes, node.head, "conj") if n > position]
            node.head = later[0] if later else node.head
    for node in nodes:
        while node.relation == "conj" and node.head is not None and nodes[node.head].relation == "conj":
            node.head = nodes[node.head].head


def _promote_predicates(nodes: list[_Node]) -> None:
    """In 'it is soft' the head is 'soft'; in 'there is salt' it stays 'is'."""
    for position, node in enumerate(nodes):
        if node.word.lemma != "be" or node.relation in ("aux", "auxpass"):
            continue
        predicates = _children(nodes, position, "attr", "acomp")
        if _children(nodes, position, "expl"):
            for child in predicates[:1]:
                nodes[child].relation = "nsubj"
        elif predicates := predicates or [n for n in _children(nodes, position, "prep") if n > position]:
            _promote(nodes, predicates[0], position, "cop")
