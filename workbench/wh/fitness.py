"""Which drafts are fit to ask. Each check says whether a draft has one fault."""

import re

from workbench.wh.asking.asker import Draft
from workbench.wh.completeness import has_a_loose_word, is_cut_short, splits_a_list
from workbench.wh.facts import MISPARSED, REPORTED
from workbench.wh.overrunning import is_run_together, runs_on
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
            return (
                node.has("Person=1") or node.has("Person=2") or node.word.partition("-")[2] in words["personal_clitics"]
            )
        is_listed = node.word in words["speakers"] or (node.word in words["personal_clitics"] and node.upos == "PRON")
        return is_listed and node.upos not in NOUNS and not (node.form.isupper() and len(node.form) > 1)

    words = tree.words
    return any(map(speaks, draft.said if draft.answer[0].is_quoted or draft.reworded else draft.said + draft.answer))


def _points_outside(tree: Tree, draft: Draft) -> bool:
    pointers = tree.words["pointers"]
    return any(
        (node.word in pointers and node.relation in ("nsubj", "obj", "obl", "nmod") and not _is_relative(node))
        or (node.word in tree.words["demonstratives"] and node.relation in ("det", "case"))
        or (
            draft.clause is not None
            and node.has_word(tree.words["one"] | tree.words["announcing"])
            and after_a_colon(tree, node)
        )
        for node in draft.said
    )


def _leans_on_the_text(tree: Tree, draft: Draft) -> bool:
    """'other sculptures', 'such books', 'the ranks described earlier', 'one of which'."""
    for node in draft.said:
        is_a_cross_reference = (
            node.word in tree.words["earlier_in_the_text"] and node.head and node.head.relation == "acl"
        )
        is_loose = node.word in tree.words["relatives"] and node.relation == "nmod" and not _has_its_noun(node, draft)
        if is_a_cross_reference or is_loose:
            return True
    return any(
        node.word in tree.words["back_pointers"]
        and node.relation in ("amod", "det")
        and node.head is not None
        and not node.head.first("nmod", "acl")
        and node.head.relation != "conj"
        for node in draft.said
    )


def _counts_what_it_points_at(tree: Tree, draft: Draft) -> bool:
    """'How many other princesses laughed?'"""
    counted = draft.answer[0].head if draft.answer[-1].relation == "nummod" else None
    return counted is not None and counted.has_word(tree.words["back_pointers"]) and counted not in draft.answer


def _is_only_a_tag(tree: Tree, draft: Draft) -> bool:
    """'Who asked eagerly?' lacks what was asked."""
    verb = draft.clause.predicate if draft.clause and not any(node.is_quoted for node in draft.answer) else None
    if verb is None or not any(verb.lemma in tree.words[kind] for kind in ("questioning", "replying", "remarking")):
        return False
    used = {*draft.said, *draft.answer}
    told = [child for child in verb.each("obj", "iobj", "ccomp", "xcomp", "obl") if child in used]
    return not any(child.lemma not in tree.words["idioms"] for child in told)


def _has_a_leaning_answer(tree: Tree, draft: Draft) -> bool:
    """'such interests', 'the weakness of this arrangement', and in an article 'the system'."""
    answer, words = draft.answer, tree.words
    if any(node.is_quoted for node in answer) or any(node.upos in VERBAL for node in answer):
        return content(answer) == 1 and answer[-1].word.partition("-")[2] in words["clitics"]  # "para contorná-lo"
    pointers = words["demonstratives"] | words["back_pointers"] | words["whose"]
    points = any(
        node.word in pointers and node.relation in ("det", "amod", "case") for node in answer[bool(draft.reworded) :]
    )
    head = draft.head
    is_known = head.is_definite or answer[0].word != tree.uncontracted(answer[0].word)
    is_bare = head.upos == "NOUN" and is_known and content(answer) == 1 and head.relation in ("nsubj", "obj")
    is_plain = head.lemma in words["objects"] or head.lemma in words["animals"] or head.is_plural or draft.reworded
    return points or (is_bare and not is_plain and tree.offset > 0 and tree.states_a_fact)


def _has_a_bare_reference(tree: Tree, draft: Draft) -> bool:
    """'the method', 'the second', 'one': the text has said which, and the question does not."""
    used = {*draft.said, *draft.answer}

    def is_bare(node: Node) -> bool:
        is_specified = any(child in used for child in node.each("nmod", "acl", "compound", "appos", "amod", "conj"))
        if is_specified or node.relation not in ("nsubj", "obj", "obl", "nmod") or node.first("cop"):
            return False
        if node.upos == "NOUN":
            is_known = node.is_definite or node.opening.word != tree.uncontracted(node.opening.word)
            return node.lemma in tree.words["anaphoric"] and is_known and tree.offset > 0 and not tree.is_of_a_story
        is_ordinal = node.upos == "ADJ" and (
            node.has("NumType=Ord") or any(c.has("Definite=Ind") for c in node.children)
        )
        return is_ordinal or (node.word in tree.words["one"] and node.upos in ("NUM", "PRON"))

    is_a_name_too = any(node.upos == "PROPN" for node in draft.answer) and draft.clause is None
    answer = draft.answer if content(node for node in draft.answer if node.upos != "VERB") == 1 else []
    return not is_a_name_too and any(map(is_bare, (*draft.said, *answer)))


def _has_its_noun(pronoun: Node, draft: Draft) -> bool:
    above = pronoun.head
    while above and above.label != "acl:relcl":
        above = above.head
    return above is not None and above.head in draft.said and above.head is not (draft.clause and draft.clause.subject)


def _is_relative(pronoun: Node) -> bool:
    return pronoun.head is not None and pronoun.head.label == "acl:relcl" and pronoun.head.opening is pronoun


def _has_an_empty_answer(tree: Tree, draft: Draft) -> bool:
    """'this one', or a subject that is only a number."""
    answer = draft.answer
    telling = content(answer) + tree.words.ends(answer[-1].word, "adverb_endings")
    is_a_number = answer[0].relation == "nsubj" and all(node.upos in ("NUM", "ADV") for node in answer)
    is_a_pronoun = answer[-1].word in tree.words.third_person and answer[-1].upos == "PRON" and not draft.reworded
    is_pointed_at = any(node.word in tree.words["pointers"] for node in answer[:2])
    is_bare = len(answer) == 1 and answer[0].upos == "NOUN" and tree.words.does("put_articles_before_kinds")
    is_bare &= not answer[0].is_plural or answer[0].relation == "nsubj"
    is_misled = answer[0].upos == "ADP" and any(node.relation == "nsubj" and node.head not in answer for node in answer)
    return (
        is_a_number or is_bare or is_misled or telling <= (is_pointed_at or (is_a_pronoun and answer[0].upos == "PART"))
    )


def _is_too_long(tree: Tree, draft: Draft) -> bool:
    longest_answer = 2 * _MAX_ANSWER_WORDS if draft.answer == tree.listed else _MAX_ANSWER_WORDS
    return draft.question.count(" ") >= _MAX_WORDS or len(draft.answer) > longest_answer


def _has_debris(tree: Tree, draft: Draft) -> bool:
    if draft.question.rpartition(" ")[2] in tree.words["never_last"] or _DEBRIS.search(
        _QUOTED.sub("x", draft.question)
    ):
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
    if (
        clause is None
        or clause.verbs[0] not in said
        or (draft.answer[-1].upos == "NUM" and draft.answer[-1].relation == "nummod")
    ):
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
    (_counts_what_it_points_at, "it counts things that only the text around it picks out"),
    (_is_only_a_tag, "it leaves out what was said"),
    (_is_from_a_heading, "the sentence is a heading, or not whole"),
    (_is_personal, "it speaks as “I” or to “you”"),
    (_points_outside, "it points at something outside itself"),
    (_leans_on_the_text, "it points at something outside itself"),
    (_has_a_bare_reference, "it points at something outside itself"),
    (_has_a_leaning_answer, "it points at something outside itself"),
    (_has_an_empty_answer, "the answer says nothing"),
    (_is_too_long, "it is too long"),
    (_has_debris, "the source's words do not make a clean question"),
    (has_a_loose_word, "the source's words do not make a clean question"),
    (is_run_together, "the source's words do not make a clean question"),
    (runs_on, MISPARSED),
    (is_cut_short, "it leaves out something that it needs"),
    (splits_a_list, "it takes one item out of a list"),
    (_has_speech, REPORTED),
    (_says_too_little, "it says too little to have one answer"),
    (_gives_it_away, "the question holds its own answer"),
)
