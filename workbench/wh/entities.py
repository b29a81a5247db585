"""Times, values and events, which the Portuguese models lack; and what sort of thing a noun is."""

import re
from collections import Counter

from workbench.wh.tree import Node, Tree

_YEAR = re.compile(r"(1\d|20)\d\ds?")
_ROMAN = re.compile(r"[IVX]+")


def add_entities(tree: Tree) -> None:
    words = tree.words
    for node in tree.nodes:
        if node.entity == "per" and node.opens_entity and re.fullmatch(r"[A-Z]{3,}s?", node.form):
            node.entity = "org"
        if (
            node.upos == "PROPN"
            and node.word in words["given_names"]
            and node.entity != "per"
            and not node.first("case", "flat")
        ):
            node.entity, node.opens_entity = "per", True
        is_people = node.word[:-1] in words["people"] or (
            node.word[:-1] in words["persons"] and words.ends(node.word[:-1], "personal_endings")
        )
        is_a_common_noun = node.word in words["abstractions"] or node.word in words["objects"]
        if (
            node.is_first
            and node.upos == "PROPN"
            and is_a_common_noun
            and not node.entity
            and not node.first("compound", "flat")
            and not tree.nodes[min(node.index + 1, len(tree.nodes) - 1)].form.istitle()
        ):
            node.upos = "NOUN"
        if node.is_first and is_people and node.has("Number=Plur"):
            node.upos, node.entity = "NOUN", ""  # "Farmers", taken for a name by its capital
        if (
            node.form[:1].isupper()
            and node.word in words["events"]
            and (node.index or node.entity)
            and not (node.head and node.relation == "nsubj" and node.head.lemma in words["naming"] | words["reporting"])
        ):
            _mark(_name_around(tree, node), "event")
    for node in tree.nodes:
        if node.entity in ("time", "event", "per"):
            continue
        is_counted = node.head is not None and node.relation == "nummod" and node.head.index > node.index
        is_month = node.word in words["months"] and (words.does("write_months_small") or node.upos == "PROPN")
        is_month &= not (node.entity in ("loc", "org") and not node.opens_entity)  # Rio de Janeiro
        numbers = [child for child in node.children if child.upos == "NUM" or _ROMAN.fullmatch(child.form)]
        if (_YEAR.fullmatch(node.word) and not is_counted) or is_month:
            _mark([*(n for n in numbers if n.index == node.index - 1), node], "time")
        elif node.word.isdigit() and (size := tree.opens_with(node.index + 1, words["eras"])):
            _mark(tree.nodes[node.index : node.index + size + 1], "time")
        elif node.lemma in words["times"] and any(number.index == node.index + 1 for number in numbers):
            _mark(tree.nodes[node.index : node.index + 2], "time")  # "dia 3", "século XV"
    for node in tree.nodes:
        if node.upos == "NUM" and node.entity in ("", "val") and node.lemma not in words["one"]:
            noun = (
                node.head if node.relation == "nummod" and node.head and 0 < node.head.index - node.index < 3 else node
            )
            _mark(tree.nodes[node.index : noun.index + 1], "val")


def share_people(trees: list[Tree]) -> None:
    """'Tesla' is a person throughout a passage that has 'Nikola Tesla', whatever the tagger made of it."""
    named = [node for tree in trees for node in tree.nodes if node.upos == "PROPN"]
    surnames = {node.form for node in named if node.entity == "per" and not node.opens_entity}
    for node in named:
        if node.form in surnames and node.relation != "compound" and not node.first("compound", "flat", "det"):
            node.entity, node.opens_entity = "per", node.opens_entity or not node.entity


def share_places(trees: list[Tree]) -> None:
    """'Baikal' is no person in a passage that has 'Lake Baikal', or 'in Baikal'."""
    named = [(tree, node) for tree in trees for node in tree.nodes if node.upos == "PROPN"]
    votes = Counter[str]()
    for tree, node in named:
        is_in_it = tree.preposition(node) in tree.words["containing"] and not node.first("det", "compound", "flat")
        is_a_site = tree.word(node.index - 1) in tree.words["places"] and node.relation != "appos"
        verb = node.head if node.relation == "nsubj" else None
        speaks = verb is not None and any(verb.lemma in tree.words[kind] for kind in ("reporting", "thinking"))
        votes[node.form] += 2 * (is_in_it or is_a_site) + (node.entity == "loc") - (node.entity == "per") - 3 * speaks
    for _, node in named:
        is_whole = not node.first("compound", "flat") and node.relation not in ("compound", "flat")
        if votes[node.form] > 0 and is_whole and node.entity in ("per", "org", "misc", ""):
            node.entity, node.opens_entity = "loc", True


def _name_around(tree: Tree, node: Node) -> list[Node]:
    def is_part(index: int) -> bool:
        other = tree.nodes[index] if 0 <= index < len(tree.nodes) else None
        return other is not None and other.form[:1].isupper() and other.upos not in ("DET", "ADP")

    start = end = node.index
    while is_part(start - 1):
        start -= 1
    while is_part(end + 1) or (tree.uncontracted(tree.word(end + 1)) in tree.words["of"] and is_part(end + 2)):
        end += 1
    return tree.nodes[start : end + 1]


def _mark(nodes: list[Node], entity: str) -> None:
    continues = nodes[0].entity == entity and not nodes[0].opens_entity
    for node in nodes:
        node.entity, node.opens_entity = entity, node is nodes[0] and not continues


def is_person(tree: Tree, node: Node) -> bool:
    people, lemma = tree.words["people"], re.sub(r"^((ex|vice|co)-)+", "", node.lemma)
    if node.word in tree.words["countries"] and node.upos == "PROPN":
        return False
    if node.upos == "PROPN" and any(part.word.isdigit() for part in node.each("nummod", "flat", "compound")):
        return False  # "Route 41"
    if any(title.word.removesuffix(".") in tree.words["titles"] for title in node.each("compound")):
        return True
    kind = node.head if node.relation == "nsubj" and node.head and node.head.first("cop") else None
    if kind and node.upos == "PROPN" and kind.upos == "NOUN" and not kind.first("case") and is_place(tree, kind):
        return False  # "Lemnos is an island", whatever the tagger made of the name
    is_of_nature = node.lemma in tree.words["animals"] and node.has("Number=Plur") and not tree.root.has("Tense=Past")
    if (is_of_nature and not node.is_quoted) or (node.upos == "PROPN" and len(node.form) == 1):
        return False
    is_a_named_thing = (
        node.upos == "PROPN"
        and node.first("compound")
        and node.word not in people
        and node.word not in tree.words["persons"]
    )
    if is_a_named_thing and (
        node.word in tree.words["kinds"] or (node.first("det") and node.word in tree.words["abstractions"])
    ):
        return False  # "Kearney Boulevard", "the Hague Convention"
    if (
        node.upos == "NOUN"
        and node.lemma in tree.words["abstractions"]
        and lemma not in people
        and not node.is_somebody
    ):
        return False
    if node.is_somebody or lemma in people or node.word in people or node.word in tree.words["personal"]:
        return True
    if node.upos == "NOUN" and lemma in tree.words["persons"] and lemma not in tree.words["no_people"]:
        return True
    if node.entity == "per":
        return (
            node.word not in tree.words["kinds"] | tree.words["places"] | tree.words["texts"]
            and not node.form.islower()
        )
    close = [other for other in node.each("appos", "flat") if not tree.is_set_off(other)]
    if node.upos != "PROPN":
        owners = node.each("nmod") if node.upos in ("NUM", "PRON", "DET", "ADJ") else []  # "one of the sailors"
        is_a_thing = any(lemma in tree.words[kind] for kind in ("idioms", "kinds", "texts"))
        is_a_calling = lemma.endswith(tuple(tree.words["personal_endings"])) and len(lemma) > 6
        is_a_calling &= lemma not in tree.words["no_people"]
        return (
            is_a_calling
            or (any(other.entity == "per" for other in close) and not is_a_thing)
            or any(is_person(tree, o) for o in owners)
        )
    described = [
        *node.each("compound", "appos", "flat"),
        *([node.head] if node.head and node.relation == "appos" else []),
    ]
    is_a_nation = node.entity == "misc" and node.has("Number=Plur") and tree.words.ends(node.word, "nation_endings")
    # Where other names take an article.
    is_bare = (
        tree.words.does("put_articles_before_names")
        and node.relation == "nsubj"
        and not node.first("det")
        and node.form.istitle()
    )
    is_bare &= node.entity not in ("loc", "event") and not node.first("nmod") and not node.is_quoted
    return is_a_nation or is_bare or any(other.lemma in people or other.entity == "per" for other in described)


def acts_like_a_person(tree: Tree, noun: Node, verb: Node) -> bool:
    """A name, of whatever, that speaks, decides or does what only people do."""
    words = tree.words
    kinds = ("reporting", "wanting", "asking", "making", "deeds")
    is_active = any(verb.lemma in words[kind] for kind in kinds) and verb.lemma not in words["showing"]
    moves = (
        noun.entity not in ("loc", "event")
        and not noun.first("det")
        and noun.form.istitle()
        and verb.lemma in words["moving"]
    )
    is_a_body = noun.lemma in words["bodies"] and (is_active or verb.lemma not in words["stative"] | words["states"])
    deeds = {verb.lemma, *(child.lemma for child in verb.each("xcomp") if verb.lemma in words["modals"])}
    thinks = (
        any(deeds & words[kind] for kind in ("wanting", "speaking", "thinking")) and noun.lemma not in words["texts"]
    )
    is_a_doer = words.ends(noun.word, "doer_endings") and (is_active or verb.lemma in words["moving"])
    is_active = is_a_doer or (noun.upos == "PROPN" and (is_active or moves)) or is_a_body or thinks
    is_a_thing = noun.upos == "NOUN" and any(noun.lemma in words[kind] for kind in ("abstractions", "objects"))
    is_active &= not is_a_thing or noun.lemma in words["bodies"]
    is_active &= len(noun.form) > 1 and not any(part.word.isdigit() for part in noun.children)
    is_active |= verb.lemma in words["human_deeds"] and bool(verb.first("obj")) and noun.lemma not in words["texts"]
    return is_active and not verb.is_passive and not verb.first("cop")


def is_year(node: Node) -> bool:
    return node.entity == "time" and node.word.isdigit() and bool(_YEAR.fullmatch(node.word))


def is_time(tree: Tree, node: Node) -> bool:
    is_an_age = node.has_word(tree.words["ages"])
    return (
        node.entity == "time" or node.lemma in tree.words["times"] or node.word in tree.words["times"]
    ) and not is_an_age


def is_relative_time(tree: Tree, node: Node) -> bool:
    """'the next year', 'three days later', 'one day'."""
    words, parts = tree.words, node.subtree()
    if node.relation == "advcl" or node.first("nmod", "acl") or any(map(is_year, parts)):
        return False
    is_any = node.has_word(words["one"]) and not node.first("case")
    return (is_time(tree, node) and is_any) or any(
        part.word in words["relative_times"] for part in parts if part is not node or node.upos == "ADV"
    )


def is_place(tree: Tree, node: Node) -> bool:
    return node.entity == "loc" or node.lemma in tree.words["places"] or node.lemma in tree.words["sites"]
