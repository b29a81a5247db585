"""Asking what something is for, and how two things differ."""

from workbench.language.forms import UnaskableError
from workbench.wh.asking.asker import Asker, Draft, draft
from workbench.wh.asking.events import statement
from workbench.wh.phrases import phrase, without_preposition
from workbench.wh.tree import NOUNS, Node

_NO_CONTRAST = "no two things are set against each other"


def use(asker: Asker, node: Node, word: str) -> Draft:
    """A sextant is used to measure angles. -> What is a sextant used for? to measure angles"""
    tree, words, verb = asker.tree, asker.words, node.head
    clause = asker.clause(verb)
    if verb is None or clause is None or verb.lemma not in words["using"] or verb.first("obj"):
        raise UnaskableError("the clause tells of no use")
    if node.opening.word not in words["of_uses"] or not (verb.is_passive or verb.lemma in words["serving"]):
        raise UnaskableError("the clause tells of no use")
    opening = asker.grammar.for_what(tree)
    return asker.about_other(clause.apart_from(node), node, opening, phrase(tree, node))


def difference(asker: Asker, node: Node, word: str) -> Draft:
    """Unlike a yacht, a barge has a flat bottom. -> How does a barge differ from a yacht? a barge has a flat bottom"""
    tree, words, clause = asker.tree, asker.words, asker.clause(node.head)
    if clause is None or clause.subject is None or clause.lender or clause.subject.upos not in (*NOUNS, "PRON"):
        raise UnaskableError(_NO_CONTRAST)
    main, subject = clause.predicate, asker.subject(clause)
    opening = tree.opens_with(node.opening.index, words["unlike"])
    if opening and (rival := next((n for n in tree.nodes[node.opening.index + opening :] if n.upos in NOUNS), None)):
        while rival.head and rival.head.index > rival.index and rival.head in node.subtree():
            rival = rival.head
        other = asker.namer.worded(without_preposition(phrase(tree, rival, brief=True), rival), subject.beings)
        answer = statement(tree, main, node)
    elif (second := asker.clause(node)) and _is_parallel(asker, main, node) and second.subject:
        rival, other = second.subject, asker.subject(second, subject.beings)
        answer = [part for part in tree.nodes if part in {*statement(tree, main), *node.subtree()}]
    else:
        raise UnaskableError(_NO_CONTRAST)
    if rival.upos not in NOUNS or str(subject).lower() == str(other).lower():
        raise UnaskableError(_NO_CONTRAST)
    question = asker.grammar.about_difference(clause, str(subject), rival, str(other))
    return draft(question, answer, clause, subject, other, negatable=True)


def _is_parallel(asker: Asker, main: Node, other: Node) -> bool:
    """'Oaks are tall, whereas yews are short': the same verb is said of both."""
    is_alike = main.lemma == other.lemma or bool(main.first("cop") and other.first("cop"))
    return is_alike and other.opening.word in asker.words["contrasts"] and not main.has("Tense=Past")
