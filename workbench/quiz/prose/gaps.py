"""The text's own sentence with the answer left out. A question that came with the text can have one too."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from workbench.corpus import Question
from workbench.corpus.question import GAP
from workbench.quiz.offers import Gap
from workbench.wh.tree import NOMINAL, Node, Tree, balanced, trimmed

_LONGEST_GAP, _LONGEST_SENTENCE, _SHORTEST_SENTENCE = 3, 40, 5  # words
_LEADING_UP = ("ADP", "DET", "ADV", "PUNCT", "PRON")


def gap_in(trees: Sequence[Tree], question: Question) -> Gap | None:
    start, end = question.evidence.spans[0] if question.evidence.spans else (0, 0)
    tree = next((tree for tree in trees if tree.offset <= start < end <= tree.offset + len(tree.text)), None)
    if tree is None or not _can_stand_alone(tree):
        return None
    answer = [node for node in tree.nodes if start <= tree.offset + node.start < end]
    nodes = trimmed(list(dropwhile(lambda node: node.upos in _LEADING_UP, answer)))
    if not 0 < len(nodes) <= _LONGEST_GAP or not _is_one_name(tree, nodes):
        return None
    sentence = tree.text[: nodes[0].start] + GAP + tree.text[nodes[-1].end :]
    if any(re.search(rf"\b{re.escape(node.word)}\b", sentence.lower()) for node in nodes if node.upos in NOMINAL):
        return None
    return Gap(" ".join(sentence.split()), [tree.text[nodes[0].start : nodes[-1].end]])


def _can_stand_alone(tree: Tree) -> bool:
    is_whole = balanced(tree.text) == " ".join(tree.text.split()) and not tree.nodes[0].is_quoted
    is_whole &= tree.text.rstrip("”\"'’»")[-1:] in (".", "!")
    return is_whole and _SHORTEST_SENTENCE <= len(tree.text.split()) <= _LONGEST_SENTENCE


def _is_one_name(tree: Tree, nodes: list[Node]) -> bool:
    """Not half of 'bake-house', and no clause or list, which could be worded in many ways."""
    is_a_part = tree.word(nodes[-1].index + 1) in ("'s", "-") or tree.word(nodes[0].index - 1) == "-"
    is_loose = any(node.upos in ("VERB", "CCONJ") for node in nodes)
    return nodes[-1].upos in (*NOMINAL, "ADJ") and not (is_a_part or is_loose)
