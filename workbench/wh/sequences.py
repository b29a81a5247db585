"""Step 1: a sentence as sequences of labels, one kind for each aspect (section 4.2)."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.wh.facts import verbs_of
from workbench.wh.phrases import spelled
from workbench.wh.roles import connector, is_agent, role_of
from workbench.wh.tree import Node, Tree, trimmed

_PARTS_OF_SPEECH = {"ADP": "prep", "CCONJ": "conj", "SCONJ": "conj", "PROPN": "noun"}
_TAGS = ("adj", "adv", "aux", "conj", "det", "intj", "noun", "num", "part", "prep", "pron", "punct", "sym", "verb", "x")
_RELATIONS = """acl advcl advmod agent amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root
vocative xcomp"""
_LINKED_WITHIN = 6  # words
CONNECTORS_OF_SENTENCES = ("so", "and", "therefore", "for")
ENTITIES = ("per", "org", "loc", "event", "time", "val")
LABELS = {
    "syntactic": (*ENTITIES, *_TAGS),
    "semantic": ("a0", "a1", "v", "mnr", "tmp", "loc", "dur", "frq", "cau", "prp"),
    "dependency": tuple(_RELATIONS.split()),
    "relative": _TAGS,
    "discourse": ("arg1", "arg2"),
}


class Element(NamedTuple):
    label: str
    head: Node
    nodes: list[Node]


class Sequence(NamedTuple):
    aspect: str
    elements: list[Element]
    connector: str = ""
    restatement: str = ""  # the simpler sentence that it is of, if any


def sequences(tree: Tree) -> list[Sequence]:
    """There is a semantic one for each predicate, and a discourse one for each connector."""
    predicates = [node for node in tree.nodes if node.upos == "VERB" or node.first("cop")]
    return [
        Sequence("syntactic", _with_entities(tree)),
        *(found for predicate in predicates if len((found := _roles(tree, predicate)).elements) > 1),
        Sequence("dependency", _relations(tree)),
        Sequence("relative", [Element(_tag(tree, node), node, [node]) for node in tree.nodes]),
        *filter(None, (_arguments(tree, predicate) for predicate in predicates)),
        *_links(tree),
    ]


def restated_sequences(tree: Tree) -> list[Sequence]:
    found = [_roles(tree, tree.root), Sequence("dependency", _relations(tree))]
    if tree.is_speech:
        found += filter(None, (_arguments(tree, clause) for clause in tree.root.children if verbs_of(clause)))
    wording = spelled(tree.nodes)
    return [sequence._replace(restatement=wording) for sequence in found]


def links_of_result(tree: Tree, clause: Node) -> list[Node]:
    """The 'so' of 'so she left', and not of 'she was so tired'."""
    if "_".join(mark.word for mark in clause.each("mark")) in tree.words["purposes_or_results"]:
        return [] if clause.has_word(tree.words["modals"]) else [clause.opening]
    subject = clause.first("nsubj")
    start = (subject or clause).index if subject or tree.words.does("leave_subjects_unwritten") else 0
    links = (child.opening for child in clause.children if child.index < start)
    is_compared = clause.has_word(tree.words["relatives"] | tree.words["comparisons"])
    return [link for link in links if tree.opens_with(link.index, tree.words["results"]) and not is_compared]


def _links(tree: Tree) -> Iterator[Sequence]:
    """With the sentence before, for which the linking word stands as `arg2`: 'Therefore…', 'For…'."""
    root, words = tree.root, tree.words
    before = tree.nodes[: min(root.index, _LINKED_WITHIN)]
    if tree.opens_with(0, words["reason_openers"]) and verbs_of(root) and (tree.nodes[0].relation != "case"):
        yield Sequence(
            "discourse", [Element("arg1", tree.nodes[0], tree.nodes[:1]), Element("arg2", root, tree.nodes)], "for"
        )
    for node in before:
        is_placed = node.word not in words["loose_consequences"] or (node.index < 2 and node.head is root)
        size = tree.opens_with(node.index, words["consequences"] | words["loose_consequences"])
        if size and is_placed and not node.is_quoted:
            link = Element("arg2", node, tree.nodes[node.index : node.index + size])
            yield Sequence("discourse", [Element("arg1", root, trimmed(tree.nodes) or [root]), link], "therefore")
            break


def _relations(tree: Tree) -> list[Element]:
    return [Element("agent" if n.relation == "obl" and is_agent(tree, n) else n.relation, n, [n]) for n in tree.nodes]


def _tag(tree: Tree, node: Node) -> str:
    """Parsers disagree on what 'where' and the relative 'that' are."""
    if node.word in tree.words["where"]:
        return "adv"
    if node.word in tree.words["relatives"] and node.relation in ("nsubj", "obj", "obl"):
        return "pron"
    return _PARTS_OF_SPEECH.get(node.upos, node.upos.lower())


def _with_entities(tree: Tree) -> list[Element]:
    groups: list[tuple[str, list[Node]]] = []
    for node in tree.nodes:
        if node.entity in ENTITIES and not node.opens_entity and groups and groups[-1][0] == node.entity:
            groups[-1][1].append(node)
        else:
            groups.append((node.entity if node.entity in ENTITIES else _tag(tree, node), [node]))
    return [
        Element(label, next((n for n in reversed(nodes) if n.head not in nodes), nodes[0]), nodes)
        for label, nodes in groups
    ]


def _roles(tree: Tree, predicate: Node) -> Sequence:
    verb = predicate.first("cop") or predicate
    elements = [Element("v", predicate, [verb])]
    for child in predicate.children:
        if role := role_of(tree, child):
            elements.append(Element(role, child, trimmed(child.subtree()) or [child]))
    return Sequence("semantic", sorted(elements, key=lambda element: element.nodes[0].index))


def _arguments(tree: Tree, clause: Node) -> Sequence | None:
    """`arg2` is the clause that gives the reason, the time or the condition, wherever it stands."""
    main = clause.head
    if main is None or clause.relation not in ("advcl", "conj", "parataxis"):
        return None
    second = clause.subtree()
    first = trimmed([node for node in main.subtree() if not second[0].index <= node.index <= second[-1].index])
    if not first or not trimmed(second):
        return None
    arguments = [(main, first), (clause, trimmed(second))]
    earlier, later = sorted((main, clause), key=lambda node: node.index)
    kind = connector(tree, clause)
    kind = kind if clause.relation != "parataxis" or kind == "because" else ""
    is_a_result = any(earlier.index < link.index for link in links_of_result(tree, later))
    if not kind and is_a_result:
        kind, arguments = "so", arguments if later is main else arguments[::-1]
    elif not kind and clause.relation == "conj" and clause.has_word(tree.words["additions"]):
        kind, arguments = "and", arguments[::-1]
    elements = [Element(f"arg{n}", head, nodes) for n, (head, nodes) in enumerate(arguments, 1)]
    return Sequence("discourse", elements, kind) if kind else None
