"""Who a pronoun is, where the passage leaves no choice."""

from collections.abc import Callable

from workbench.wh.entities import is_person, is_time
from workbench.wh.tree import NOUNS, Node, Tree

PERSONAL = frozenset("he she it they ele ela eles elas".split())
AS_SUBJECT = {"him": "he", "her": "she", "them": "they", "his": "he", "its": "it", "their": "they"}
_LOOK_BACK = 3  # sentences that have only that pronoun to offer

Referent = tuple[Tree, Node]
Resolver = Callable[[Node], Referent | None]


def resolve(trees: list[Tree], position: int, pronoun: Node) -> Referent | None:
    """An earlier subject or name, if nothing else since its sentence began agrees with the pronoun."""
    pronoun = pronoun.origin or pronoun
    word = AS_SUBJECT.get(pronoun.word, pronoun.word)
    # "Ana saw her": an object is not its own clause's subject.
    ruled_out = _subject_of(pronoun.head) if pronoun.relation in ("obj", "iobj", "obl") else None
    found: list[Referent] = []
    for back, tree in enumerate(reversed(trees[max(position - _LOOK_BACK, 0) : position + 1])):
        before = tree.nodes[: pronoun.index] if back == 0 else tree.nodes
        found += [(tree, node) for node in before if node is not ruled_out and _agrees(tree, node, word)]
        if len({node.lemma for _, node in found}) > 1:
            return _same_subject(trees[position], pronoun, word) if back == 0 else None
        for own, node in found:
            is_prominent = node.relation == "nsubj" or (word in ("he", "she") and node.entity == "per")
            if (is_prominent or (ruled_out and back == 0 and node.relation == "obj")) and not node.is_quoted:
                return own, node
        if found or (back and not any(AS_SUBJECT.get(node.word, node.word) == word for node in before)):
            break
    return None if found else _named_later(trees[position], pronoun, word)


def _subject_of(verb: Node | None) -> Node | None:
    while verb and not verb.first("nsubj") and verb.relation in ("conj", "xcomp", "advcl"):
        verb = verb.head
    return verb.first("nsubj") if verb else None


def _same_subject(tree: Tree, pronoun: Node, word: str) -> Referent | None:
    """'When the ship reached the bay, it sank': a subject carries over from an opening clause, for things."""
    verb = pronoun.head
    if verb is None or pronoun.relation != "nsubj" or word not in ("it", "they"):
        return None
    opening = [c.first("nsubj") for c in verb.each("advcl") if c.index < pronoun.index and not c.first("obj")]
    return next(((tree, node) for node in opening if node and _agrees(tree, node, word)), None)


def _named_later(tree: Tree, pronoun: Node, word: str) -> Referent | None:
    """'When he came home, Rui slept.'"""
    verb = pronoun.head
    if word not in ("he", "she") or not verb or verb.relation != "advcl" or pronoun.relation != "nsubj":
        return None
    named = verb.head.first("nsubj") if verb.head else None
    return (tree, named) if named and named.index > verb.index and _agrees(tree, named, word) else None


def _agrees(tree: Tree, node: Node, word: str) -> bool:
    if node.upos not in NOUNS or node.relation in ("compound", "flat", "appos", "conj") or node.is_aside:
        return False
    if node.first("cop") or is_time(tree, node) or node.is_plural != (word in ("they", "eles", "elas")):
        return False
    if tree.words.code == "pt":
        return not node.has("Gender=Masc" if word.startswith("ela") else "Gender=Fem")
    if word == "they":
        return is_person(tree, node) or node.relation in ("nsubj", "obj")
    if word == "it":
        return not is_person(tree, node)
    other = tree.words["men" if word == "she" else "women"]
    is_named = node.upos == "PROPN" and (node.entity not in ("loc", "org", "event") or node.relation == "nsubj")
    return (is_person(tree, node) or is_named) and not any(n.lemma in other for n in (node, *node.each("compound")))
