"""Which drafts are fit to ask. Each check says whether a draft has one fault."""

import re

from workbench.wh.asking.asker import Draft
from workbench.wh.facts import REPORTED
from workbench.wh.phrases import after_a_colon
from workbench.wh.tree import CONTENT, NOUNS, VERBAL, Node, Tree, content

_MAX_WORDS = 26
_MAX_ANSWER_WORDS = 40
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|«[^»]*»')
_DEBRIS = re.compile(r"[;:?!@|*=<>_]|\.\.| [,.]|\b(\w+) \1\b| - | -$", re.IGNORECASE)


def flaw(tree: Tree, draft: Draft) -> str:
    return draft.flaw or next((reason for has_it, reason in _CHECKS if has_it(tree, draft)), "")


def information(draft: Draft) -> int:
    return content(draft.said) + len(draft.notes)


def _is_from_a_heading(tree: Tree, draft: Draft) -> bool:
    """Or a headline, which leaves out its articles and its full stop."""
    if not tree.text.rstrip('»”"')[-1:].isalnum():
        return False
    root = tree.root
    subject = root.first("nsubj")
    is_terse = subject is None or not (subject.first("det") or subject.entity == "per" or subject.has("Number=Plur"))
    return is_terse and not root.has("Tense=Past")


def _is_personal(tree: Tree, draft: Draft) -> bool:
    def speaks(node: Node) -> bool:
        if node.upos in VERBAL:
            return node.has("Person=1") or node.has("Person=2") or node.word.partition("-")[2] in words["personal_clitics"]
        is_listed = node.word in words["speakers"] or (node.word in words["personal_clitics"] and node.upos == "PRON")
        return is_listed and node.upos not in NOUNS and not (node.form.isupper() and len(node.form) > 1)

    words = tree.words
    return any(map(speaks, draft.said if draft.answer[0].is_quoted or draft.reworded else draft.said + draft.answer))


def _points_outside(tree: Tree, draft: Draft) -> bool:
    pointers = tree.words["pointers"]
    return any(
        (node.word in pointers and node.relation in ("nsubj", "obj", "obl", "nmod"))
        or (node.word in tree.words["demonstratives"] and node.relation in ("det", "case"))
        or (draft.clause is not None and node.has_word(tree.words["one"] | tree.words["announcing"]) and after_a_colon(tree, node))
        for node in draft.said
    )


def _has_a_loose_word(tree: Tree, draft: Draft) -> bool:
    """A preposition or the like, whose own word is missing."""
    known = {*draft.said, *draft.answer, *draft.in_full}
    small = (node for node in draft.said if node.relation in ("case", "det", "cc", "mark") and node.upos != "PART")
    return any(node.head and node.head not in known and node.head.upos != "PRON" and not node.head.first("cop") for node in small)


def _is_cut_short(tree: Tree, draft: Draft) -> bool:
    """The text goes on with an 'of' phrase or an 'and' that belongs to the last noun of a phrase."""
    used, words = {*draft.said, *draft.answer}, tree.words
    if draft.answered_in or draft.clause is None:
        return False
    for node in used:
        following = next((other for other in tree.nodes[node.index + 1 : node.index + 9] if not other.is_aside), None)
        if node.upos != "NOUN" or following is None or following in used or tree.nodes[node.index : node.index + 1] != [node]:
            continue
        is_owned = tree.uncontracted(following.word) in words["of"] and following.head not in used
        is_joined = following.upos == "CCONJ" and node is draft.answer[-1] and following.head is not None and following.head.upos in NOUNS and not following.head.first("cop")
        is_restricted = following.word in words["relatives"] and node is draft.answer[-1] and len(draft.answer) > 4 and node.is_definite and draft.clause.predicate is not following.head
        if (is_owned and following.head and following.head.relation == "nmod") or is_joined or is_restricted:
            return True
    return False


def _has_an_empty_answer(tree: Tree, draft: Draft) -> bool:
    """'this one', or a subject that is only a number."""
    answer = draft.answer
    telling = content(answer) + tree.words.ends(answer[-1].word, "adverb_endings")
    is_a_number = answer[0].relation == "nsubj" and all(node.upos in ("NUM", "ADV") for node in answer)
    is_a_pronoun = answer[-1].word in tree.words.third_person and answer[-1].upos == "PRON" and not draft.reworded
    is_pointed_at = any(node.word in tree.words["pointers"] for node in answer[:2])
    return is_a_number or telling <= (is_pointed_at or (is_a_pronoun and answer[0].upos == "PART"))


def _is_too_long(tree: Tree, draft: Draft) -> bool:
    return draft.question.count(" ") >= _MAX_WORDS or len(draft.answer) > _MAX_ANSWER_WORDS


def _has_debris(tree: Tree, draft: Draft) -> bool:
    if draft.question.rpartition(" ")[2] in tree.words["never_last"] or _DEBRIS.search(_QUOTED.sub("x", draft.question)):
        return True
    return any(
        node.has("PronType=Int")
        or node.word in tree.words["whose"]
        or node.relation in ("dep", "goeswith", "reparandum", "orphan")
        or (node.relation in ("appos", "obj") and draft.clause and not node.entity and tree.mark_before(node) == ",")
        for node in draft.said
    )


def _has_speech(tree: Tree, draft: Draft) -> bool:
    """What was said cannot follow its verb as it stands, if it was quoted or came first."""
    return draft.clause is not None and any(
        node.index < draft.clause.predicate.index
        or (node.is_quoted and not node.first("mark"))
        or any(subject.word in tree.words["relatives"] for subject in node.each("nsubj"))
        for node in draft.clause.predicate.each("ccomp")
        if node in draft.said
    )


def _says_too_little(tree: Tree, draft: Draft) -> bool:
    """'What can help?', and 'What did the tower have?'"""
    clause, said = draft.clause, draft.said
    if clause is None or clause.verbs[0] not in said or draft.answer[-1].upos == "NUM" and draft.answer[-1].relation == "nummod":
        return False
    verb = clause.predicate
    is_had = verb.lemma in tree.words["having"] and not any(node.index > verb.index for node in said)
    has_a_topic = draft.notes or any(node.upos in CONTENT and node.upos != "VERB" for node in said)
    is_a_restated_subject = tree.source is not None and draft.answer[0].index == 0
    is_a_thing = draft.question.startswith(tree.words.words["what"]) and draft.answer[-1].relation == "nsubj"
    is_a_thing &= not any(node.entity for node in said) and not verb.first("obj")
    return is_had or not has_a_topic or information(draft) < 2 + (is_a_restated_subject or is_a_thing)


def _gives_it_away(tree: Tree, draft: Draft) -> bool:
    asked = set(re.findall(r"\w+", draft.question.lower()))
    telling = [node.word for node in draft.answer if node.upos in CONTENT]
    return bool(telling) and all(word in asked for word in telling)


_CHECKS = (
    (_is_from_a_heading, "the sentence is a heading, or not whole"),
    (_is_personal, "it speaks as “I” or to “you”"),
    (_points_outside, "it points at something outside itself"),
    (_has_an_empty_answer, "the answer says nothing"),
    (_is_too_long, "it is too long"),
    (_has_debris, "the source's words do not make a clean question"),
    (_has_a_loose_word, "the source's words do not make a clean question"),
    (_is_cut_short, "a phrase is cut short"),
    (_has_speech, REPORTED),
    (_says_too_little, "it says too little to have one answer"),
    (_gives_it_away, "the question holds its own answer"),
)
