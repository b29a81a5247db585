"""Whether a draft leaves out something that it needs. What the text says straight on must be safe to drop."""

from workbench.wh.asking.asker import Draft
from workbench.wh.facts import verbs_of
from workbench.wh.phrases import is_clear
from workbench.wh.roles import connector, role_of
from workbench.wh.tree import NOUNS, Node, Tree

_SMALL_WORDS = ("case", "det", "cc", "mark")
_CIRCUMSTANCES = ("tmp", "loc", "dur", "frq", "cau", "prp", "mnr", "a0")


def is_cut_short(tree: Tree, draft: Draft) -> bool:
    used = {*draft.said, *draft.answer}
    if draft.clause is None:
        return False
    source = draft.clause.tree
    for node in used:
        if source.nodes[node.index : node.index + 1] == [node]:
            following = next((other for other in source.nodes[node.index + 1 :] if not other.is_aside), None)
            if following and following not in used and _is_needed(source, draft, following, used):
                return True
    return (
        _lacks_a_bound(source, draft, used)
        or _lacks_a_degree(source, draft)
        or _lacks_an_object(source, draft)
        or _is_half_a_clause(draft.answer)
    )


def _is_needed(tree: Tree, draft: Draft, first: Node, used: set[Node]) -> bool:
    """Of the phrase that `first` opens, right after a word that the draft uses."""
    top = first
    while top.head and top.head not in used and top.head.opening is first:
        top = top.head
    head, words = top.head, tree.words
    if first.upos == "PUNCT" or head not in used or head is None or not used.isdisjoint(top.subtree()):
        return False
    if top.upos == "PRON" or top.relation in ("aux", "cop", "nsubj", "expl", "det", "parataxis", "vocative"):
        return False
    if top.word in words["where"] or (head.upos == "ADJ" and top in draft.in_full):
        return False
    if tree.follows_a_degree(top) or top.word in words["links"] | words["degrees"] or top.lemma in words["idioms"]:
        return False
    if top.relation in ("conj", "cc"):
        return head.upos in NOUNS and top.upos in NOUNS and not verbs_of(top) and not head.first("cop")
    if head.upos in NOUNS and not (head.first("cop") and top.relation in ("advcl", "obl", "advmod")):
        return not _only_adds_to(tree, head, top, draft)
    if top.relation in ("obl", "advmod", "advcl"):
        is_a_condition = connector(tree, top) == "if"
        is_whole = top.first("nsubj") or role_of(tree, top) in _CIRCUMSTANCES or connector(tree, top)
        is_spare = first.index - head.index > 4 and any(node.relation == "nsubj" for node in draft.answer)
        return is_a_condition or not (is_whole or is_spare)
    return top.relation in ("mark", "ccomp", "xcomp", "obj", "compound", "fixed")


def _only_adds_to(tree: Tree, noun: Node, detail: Node, draft: Draft) -> bool:
    if detail.relation in ("case", "appos", "flat") or noun.upos == "PROPN":
        return detail.relation != "flat"
    if noun.has_word(tree.words["degrees"] | tree.words["comparisons"]):
        return False
    if detail.relation == "acl":
        return is_clear(noun) and (not noun.is_definite or (draft.clause is not None and draft.clause.is_past))
    preposition = tree.preposition(detail)
    return detail.relation == "nmod" and preposition in tree.words["of_details"] and is_clear(noun)


def _lacks_a_bound(tree: Tree, draft: Draft, used: set[Node]) -> bool:
    """Without 'at least' a number is false, and without 'also' an answer seems to be the only one."""
    assert draft.clause is not None
    unused = [child for verb in draft.clause.chain for child in verb.children if child not in used]
    is_general = not draft.clause.is_past and any(node.relation == "obj" for node in draft.answer)
    return any(
        tree.opens_with(child.opening.index, tree.words["bounds"]) or (is_general and child.word in tree.words["also"])
        for child in unused
    )


def _lacks_an_object(tree: Tree, draft: Draft) -> bool:
    """'Who sent to the king?'"""
    assert draft.clause is not None
    used, verb = {*draft.said, *draft.answer}, draft.clause.chain[-1]
    is_active = not verb.is_passive and not verb.first("expl", "compound") and "-" not in verb.word
    is_active &= not (verb.has("VerbForm=Part") and any(v.lemma in tree.words["copulas"] for v in draft.clause.verbs))
    objects = (child for child in verb.each("obj", "ccomp", "xcomp") if not tree.preposition(child))
    has_one = any(not used.isdisjoint(child.subtree()) or child.upos == "PRON" for child in objects)
    return verb.lemma in tree.words["need_an_object"] and is_active and not has_one and draft.clause.without is None


def _lacks_a_degree(tree: Tree, draft: Draft) -> bool:
    """'eggs with shells [so] thin': only an adjective that is the news can do without its 'so'."""
    assert draft.clause is not None
    said, chain = set(draft.said), draft.clause.chain
    return any(
        child not in said
        and (
            child.word in tree.words["sufficing"]
            or (child.word in tree.words["degrees"] and node not in chain and node.head not in chain)
        )
        for node in said
        for child in node.children
    )


def _is_half_a_clause(answer: list[Node]) -> bool:
    opens_a_clause = answer[0].upos == "SCONJ" and answer[0].relation == "mark"
    return opens_a_clause and not any(node.upos in ("VERB", "AUX") for node in answer)


def has_a_loose_word(tree: Tree, draft: Draft) -> bool:
    """A preposition or the like, whose own word is missing."""
    known = {*draft.said, *draft.answer, *draft.in_full}
    heads = (node.head for node in draft.said if node.relation in _SMALL_WORDS and node.upos != "PART")
    return any(head and head not in known and head.upos != "PRON" and not head.first("cop") for head in heads)


def splits_a_list(tree: Tree, draft: Draft) -> bool:
    """The items after a colon are asked for together, or not at all."""
    items = tree.listed
    return (
        bool(items)
        and not draft.answered_in
        and any(node in items for node in (*draft.said, *draft.answer))
        and items[-1] not in draft.answer
    )
