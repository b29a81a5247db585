"""The feelings that a sentence states ("was afraid") or plainly shows ("fell into a rage", "wept")."""

from typing import NamedTuple

from workbench.wh.tree import Node, Tree, in_order, trimmed


class Emotion(NamedTuple):
    """`predicate` is that of the clause whose subject feels it. `name` is '' where `nodes` name the feeling."""

    head: Node
    nodes: list[Node]
    predicate: Node
    name: str = ""
    goes_with_a_deed: bool = False  # 'ran home in terror'
    feeler: Node | None = None  # where that is not the subject


def emotion_at(tree: Tree, node: Node) -> Emotion | None:
    words = tree.words
    if node.is_aside:
        return None
    if is_a_feeling(tree, node):
        return _stated(tree, node)
    if node.upos == "NOUN" and node.lemma in words.tables["emotions"]:
        return _named(tree, node)
    is_explained = any(child.lemma in words.tables["emotions"] for child in node.each("obl"))  # 'wept for joy'
    is_by_somebody = node.first("nsubj") or node.relation in ("conj", "xcomp")
    if node.upos == "VERB" and node.lemma in words.tables["displays"] and is_by_somebody and not is_explained:
        verb = node.head if node.relation == "xcomp" and node.head else node
        return Emotion(node, [node], verb, words.tables["displays"][node.lemma])
    return None


def is_a_feeling(tree: Tree, node: Node) -> bool:
    feelings, plain = tree.words["feelings"], tree.words.morphology.plain_adjective
    return node.upos in ("ADJ", "VERB") and (node.word in feelings or plain(node.word) in feelings)


def _stated(tree: Tree, adjective: Node) -> Emotion | None:
    verb, feeler = adjective.head, None
    if adjective.first("cop") or (adjective.is_passive and not adjective.first("obj")):
        predicate = adjective
    elif verb and adjective.relation == "xcomp" and verb.lemma in tree.words["becoming"]:
        predicate = verb
    elif verb and adjective.relation in ("ccomp", "xcomp") and verb.lemma in tree.words["causing_feelings"]:
        predicate, feeler = verb, adjective.first("nsubj") or verb.first("obj")  # 'made the king angry'
        if feeler is None:
            return None
    elif verb and adjective.relation in ("advcl", "conj") and not adjective.first("nsubj", "mark", "obj", "aux"):
        if (adjective.relation == "conj") != bool(verb.first("cop")) or is_a_feeling(tree, verb):
            return None
        predicate = verb  # 'went home, pleased with the bargain'; 'was well, and glad'
    elif (
        verb
        and verb.head
        and adjective.relation in ("amod", "acl")
        and verb.relation == "nsubj"
        and adjective.word in tree.words["passing_feelings"]
    ):
        predicate = verb.head  # 'said the astonished prince'
    else:
        return None
    joined = [
        other
        for other in adjective.each("conj")
        if is_a_feeling(tree, other) and not other.first("cop", "aux", "xcomp")
    ]
    is_compared = adjective.has_word(tree.words["comparisons"])
    is_a_formula = adjective.word in tree.words["formulas"] and any(  # 'afraid to move'
        child.lemma not in tree.words["perceiving"] for child in adjective.each("ccomp", "xcomp")
    )
    if is_compared or is_a_formula:
        return None
    end = max(node.index for node in (adjective, *joined))
    nodes = in_order(node for node in adjective.subtree() if adjective.index <= node.index <= end)
    return Emotion(adjective, trimmed(nodes) if end - adjective.index < 6 else [adjective], predicate, feeler=feeler)


def _named(tree: Tree, noun: Node) -> Emotion | None:
    words, preposition = tree.words, tree.preposition(noun)
    verb = noun if noun.first("cop") else noun.head
    if verb and verb.lemma in words["fullness"] and noun.relation in ("obl", "nmod"):  # 'was full of joy'
        is_felt = True
    else:
        is_felt = verb is not None and (preposition or verb.lemma) in words["signs_of_feeling"]
        is_felt &= (noun.relation in ("obl", "obj") or verb is noun) and not noun.first("nmod", "acl")
    if verb is None or not is_felt or (verb.upos == "NOUN" and verb is not noun) or noun.has_word(words["negations"]):
        return None
    is_the_news = verb is noun or verb.lemma in words["fullness"] | words["becoming"] | words["taken_by_feelings"]
    nodes = trimmed([node for node in noun.subtree() if node.index <= noun.index]) if verb is not noun else [noun]
    return Emotion(noun, nodes, verb, words.tables["emotions"][noun.lemma], not is_the_news)
