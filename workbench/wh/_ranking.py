"""Which drafts are fit to ask, and how good each is."""

import re

from workbench.wh._asking.asker import Draft
from workbench.wh._tree import CONTENT, Node, Tree, content

_MAX_WORDS = 26
_MAX_ANSWER_WORDS = 40
_DANGLING = re.compile(
    r"\b(the|a|an|and|or|but|that|which|o|os|as|um|uma|e|ou|que|de|d[oa]s?|em|n[oa]s?|com|para|por)$"
)
_DEBRIS = re.compile(r"[;:?!@|*=<>_]|\.\.| [,.]|\b(\w+) \1\b| - | -$", re.IGNORECASE)


def flaw(tree: Tree, draft: Draft) -> str:
    words, said, answer = tree.words, draft.said, draft.answer
    dangling = _DANGLING.search(draft.question)
    is_cut_short = dangling and (words.code == "pt" or dangling[0] not in ("as", "do", "de", "no", "o", "e", "em"))
    has_wh_word = any(node.has("PronType=Int") or node.word in ("whose", "cujo", "cuja", "what") for node in said)
    checks = (
        (draft.flaw, draft.flaw),
        (_is_a_heading(tree), "the sentence is a heading, or not whole"),
        (
            any(_speaks(tree, node) for node in answer) and not answer[0].is_quoted,
            "the answer speaks as “I” or to “you”",
        ),
        (
            all(node.upos in ("NUM", "ADV") for node in answer) and answer[0].relation == "nsubj",
            "the answer says nothing",
        ),
        (
            any(_speaks(tree, node) for node in said),
            "it speaks as “I” or to “you”",
        ),
        (
            any(n.word in words["pointers"] and n.relation in ("nsubj", "obj", "obl", "nmod") for n in said),
            "it points at something outside itself",
        ),
        (
            content(answer) + answer[-1].word.endswith(("ly", "mente"))
            <= any(n.word in words["pointers"] for n in answer[:2]),
            "the answer says nothing",
        ),
        (draft.question.count(" ") >= _MAX_WORDS or len(answer) > _MAX_ANSWER_WORDS, "it is too long"),
        (
            is_cut_short or has_wh_word or _DEBRIS.search(draft.question),
            "the source's words do not make a clean question",
        ),
        (
            any(node.relation in ("dep", "goeswith", "reparandum", "orphan") for node in said),
            "the source's words do not make a clean question",
        ),
        (
            tree.source is not None and draft.answer[0].index == 0 and _information(draft) < 3,
            "it says too little to have one answer",
        ),
        (_is_bare(draft), "it says too little to have one answer"),
        (_gives_it_away(draft), "the question holds its own answer"),
        (
            _information(draft) + draft.question.startswith(("How many", "Quant")) < 2
            and draft.clause is not None
            and draft.clause.verbs[0] in said,
            "it says too little to have one answer",
        ),
    )
    return next((reason for condition, reason in checks if condition), "")


def _is_bare(draft: Draft) -> bool:
    """'What can help?', and 'What did the tower have?'"""
    if draft.clause is None or draft.clause.verbs[0] not in draft.said or draft.question.startswith(("How m", "Quant")):
        return False
    predicate = draft.clause.predicate
    is_had = predicate.lemma in ("have", "ter", "possuir") and not any(n.index > predicate.index for n in draft.said)
    return is_had or not (draft.note or any(node.upos in ("NOUN", "PROPN", "ADJ", "NUM") for node in draft.said))


def _is_a_heading(tree: Tree) -> bool:
    return tree.text[-1:].isalnum() and tree.text.count(" ") < 10


def _speaks(tree: Tree, node: Node) -> bool:
    if node.upos in ("VERB", "AUX"):
        return node.has("Person=1") or node.has("Person=2")
    return node.word in tree.words["speakers"] and node.upos != "PROPN" and node.form not in ("TI", "US")


def _gives_it_away(draft: Draft) -> bool:
    asked = set(re.findall(r"\w+", draft.question.lower()))
    telling = [node.word for node in draft.answer if node.upos in CONTENT]
    return bool(telling) and all(word in asked for word in telling)


def _information(draft: Draft) -> int:
    return sum(node.upos in CONTENT for node in draft.said) + bool(draft.note)


def score(tree: Tree, draft: Draft, weight: float) -> float:
    """The pattern's weight, less for whatever makes a question hard to read or to answer by itself."""
    words, said = tree.words, draft.said
    length, predicate = draft.question.count(" ") + 1, draft.clause.predicate if draft.clause else None
    penalty = 0.012 * max(length - 13, 0) + 0.008 * max(len(draft.answer) - 10, 0)
    penalty += 0.07 * sum(node.word in words["pronouns"] and node.relation != "nmod" for node in said)
    penalty += 0.06 * sum(node.word in words["pointers"] and node.relation == "det" for node in said)
    penalty += 0.08 * (_information(draft) < 3) + 0.03 * bool(draft.note)
    penalty += 0.05 * (predicate is not None and predicate.head is not None)
    penalty += 0.1 * any(node.word in words["pronouns"] | words["pointers"] for node in draft.answer[:1])
    penalty += 0.12 * bool(re.match(r"\w+ (how many|quant[oa]s) ", draft.question))
    penalty += 0.04 * (tree.source is not None)
    penalty += 0.1 * tree.text[-1:].isalnum()
    is_named = any(node.entity for node in draft.answer) and len(draft.answer) < 7
    return round(min(max(weight - penalty + 0.03 * is_named, 0.01), 0.99), 2)
