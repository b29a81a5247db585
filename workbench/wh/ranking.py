"""How good a question is, from 0 to 1."""

import re

from workbench.wh.asking.asker import Draft
from workbench.wh.fitness import information
from workbench.wh.tree import Tree


def score(tree: Tree, draft: Draft, weight: float) -> float:
    """The pattern's weight, less for whatever makes a question hard to read or to answer by itself."""
    words, said = tree.words, draft.said
    length, predicate = draft.question.count(" ") + 1, draft.clause.predicate if draft.clause else None
    penalty = 0.012 * max(length - 13, 0) + 0.008 * max(len(draft.answer) - 10, 0)
    penalty += 0.07 * sum(node.word in words["pronouns"] and node.relation != "nmod" for node in said)
    penalty += 0.06 * sum(node.word in words["pointers"] and node.relation == "det" for node in said)
    penalty += 0.08 * (information(draft) < 3) + 0.03 * bool(draft.notes)
    penalty += 0.05 * (predicate is not None and predicate.head is not None)
    penalty += 0.1 * any(node.word in words["pronouns"] | words["pointers"] for node in draft.answer[:1])
    penalty += 0.12 * bool(re.match(r"\w+ (how many|quant[oa]s) ", draft.question))
    penalty += 0.04 * (tree.source is not None)
    penalty += 0.1 * tree.text[-1:].isalnum()
    is_named = any(node.entity for node in draft.answer) and len(draft.answer) < 7
    return round(min(max(weight - penalty + 0.03 * is_named, 0.01), 0.99), 2)
