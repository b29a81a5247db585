"""Who a pronoun subject is, where the passage leaves no choice."""

from workbench.wh._entities import is_person, is_time
from workbench.wh._tree import Node, Tree

PERSONAL = frozenset("he she it they ele ela eles elas".split())
_LOOK_BACK = 3  # sentences that have only that pronoun to offer

Referent = tuple[Tree, Node]


def resolve(trees: list[Tree], position: int, pronoun: Node) -> Referent | None:
    """The subject of an earlier clause, if nothing else since that sentence began agrees with the pronoun."""
    found: list[Referent] = []
    for back, tree in enumerate(reversed(trees[max(position - _LOOK_BACK, 0) : position + 1])):
        before = tree.nodes[: pronoun.index] if back == 0 else tree.nodes
        found += [(tree, node) for node in before if _agrees(tree, node, pronoun)]
        subjects = [(own, node) for own, node in found if node.relation == "nsubj" and not node.is_quoted]
        if len({node.lemma for _, node in found}) > 1:
            return None
        if subjects:
            return subjects[0]
        if found or (back and not any(node.word == pronoun.word for node in before)):
            return None
    return None


def _agrees(tree: Tree, node: Node, pronoun: Node) -> bool:
    if node.upos not in ("NOUN", "PROPN") or node.relation in ("compound", "flat", "appos", "conj") or node.is_aside:
        return False
    if node.first("cop") or is_time(tree, node) or node.is_plural != (pronoun.word in ("they", "eles", "elas")):
        return False
    if tree.words.code == "pt":
        return not node.has("Gender=Masc" if pronoun.word.startswith("ela") else "Gender=Fem")
    if pronoun.word == "they":
        return is_person(tree, node) or node.relation in ("nsubj", "obj")
    if pronoun.word == "it":
        return not is_person(tree, node)
    other = tree.words["men" if pronoun.word == "she" else "women"]
    is_named = (node.upos == "PROPN" and node.entity not in ("loc", "org", "event")) or (
        node.relation == "nsubj" and node.upos == "PROPN"
    )
    return (is_person(tree, node) or is_named) and not any(n.lemma in other for n in (node, *node.each("compound")))
