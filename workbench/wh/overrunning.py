"""Whether a draft takes in words that are no part of it, as it does where the parser joined two clauses."""

from itertools import pairwise

from workbench.wh.asking.asker import Draft
from workbench.wh.facts import verbs_of
from workbench.wh.tree import NOMINAL, VERBAL, Node, Tree


def is_run_together(tree: Tree, draft: Draft) -> bool:
    if draft.clause is None:
        return False
    said, answer, predicate = set(draft.said), set(draft.answer), draft.clause.predicate
    for node in draft.said:
        is_joined = node.relation in ("conj", "parataxis") and node is not predicate and node.first("nsubj") in said
        is_stranded = node.relation in ("acl", "appos") and node.head in answer and node is not predicate
        if is_stranded or (is_joined and node.head is predicate) or _is_an_unmarked_clause(tree, node, draft):
            return True
    return _has_lost_a_comma(tree, draft)


def _is_an_unmarked_clause(tree: Tree, verb: Node, draft: Draft) -> bool:
    """'Who saw the wolves they began to scream?'"""
    if draft.clause is None or verb is draft.clause.predicate or verb.relation not in ("ccomp", "advcl"):
        return False
    is_reported = verb.head is not None and any(verb.head.lemma in tree.words[k] for k in ("reporting", "wanting"))
    return _is_finite(verb) and verb.opening.upos in (*NOMINAL, "DET", "VERB") and not is_reported


def _has_lost_a_comma(tree: Tree, draft: Draft) -> bool:
    """'three shops two restaurants'."""
    ordered = sorted(set(draft.said), key=lambda node: node.index)
    return any(
        later.index == earlier.index + 2
        and tree.word(earlier.index + 1) == ","
        and f"{earlier.form} {later.form}" in draft.question
        and later.upos in (*NOMINAL, "DET", "ADJ")
        and earlier.upos in (*NOMINAL, "ADJ")
        for earlier, later in pairwise(node for node in ordered if node.upos != "PUNCT")
    )


def runs_on(tree: Tree, draft: Draft) -> bool:
    """Its answer ends with what opens the next clause: 'cross borders and hunting [is common]'."""
    source, answer = draft.answered_in or tree, draft.answer
    if draft.clause is None or answer == source.listed:
        return False
    head = draft.head
    following = source.nodes[answer[-1].index + 1 : answer[-1].index + 2]
    is_before_a_verb = any(node.upos in VERBAL and node.has("VerbForm=Fin") for node in following)
    is_in_the_main_clause = draft.clause.predicate.relation in ("root", "conj")
    if (
        is_before_a_verb
        and is_in_the_main_clause
        and head.relation in ("obj", "obl")
        and head.index > draft.clause.predicate.index
    ):
        return True
    joined = (node for node in answer if node is not head and node.relation in ("conj", "parataxis", "ccomp"))
    is_a_thing = head.upos in NOMINAL and not head.first("cop")
    has_a_clause = is_a_thing and any(node.head is head and verbs_of(node) for node in joined)
    has_a_clause |= head.upos == "ADJ" and any(node.upos == "NOUN" and node.first("det") for node in head.each("conj"))
    return has_a_clause or any(node.word == ";" and not node.is_quoted for node in answer)


def _is_finite(predicate: Node) -> bool:
    return any(verb.has("VerbForm=Fin") for verb in verbs_of(predicate))
