"""Asking why, where the reason is no part of the clause: it comes first, perhaps in the sentence before."""

from dataclasses import replace

from workbench.language.forms import UnaskableError
from workbench.wh.asking.asker import Asker, Draft
from workbench.wh.asking.events import statement
from workbench.wh.asking.occasions import Told, is_an_event, told_before
from workbench.wh.clauses import Clause
from workbench.wh.emotions import emotion_at
from workbench.wh.sequences import links_of_result
from workbench.wh.tree import Node, content

_NO_RESULT = "no clause follows from it"


def reason(asker: Asker, node: Node, word: str) -> Draft:
    """The wind fell, so Ana rowed the boat. -> Why did Ana row the boat? The wind fell"""
    near = [other for other in (node.head, *node.each("conj", "advcl", "parataxis")) if other]
    result = next((n for n in near if n.index > node.index and links_of_result(asker.tree, n)), None)
    clause = asker.clause(result)
    if result is None or clause is None:
        raise UnaskableError(_NO_RESULT)
    earlier = told_before(asker, clause)
    cause = earlier.clause if earlier and earlier.asker is asker else asker.clause(node)
    if cause is None or (result.has_word(asker.words["loose_consequences"]) and _is_only_an_event(cause)):
        raise UnaskableError(_NO_RESULT)
    return _why(asker, clause, Told(asker, cause))


def consequence(asker: Asker, node: Node, word: str) -> Draft:
    """The well was dry. Therefore Ana left the farm. -> Why did Ana leave the farm? The well was dry"""
    clause = asker.clause(asker.tree.root)
    earlier = told_before(asker, clause) if clause else None
    if clause is None or earlier is None:
        raise UnaskableError("no statement comes before it")
    doer = asker.doer(clause)
    if node.word in asker.words["loose_consequences"] and not (_is_a_state(earlier.clause) and doer and doer.is_person):
        raise UnaskableError(f"“{node.word}” may only mean “then” here")
    return _why(asker, clause, earlier)


def explanation(asker: Asker, node: Node, word: str) -> Draft:
    """The girl screamed. For a mouse had bitten her toe. -> Why did the girl scream? a mouse had bitten her toe"""
    cause = asker.clause(node)
    result = told_before(asker, cause) if cause else None
    if cause is None or result is None:
        raise UnaskableError("no statement comes before it")
    return _why(result.asker, result.clause, Told(asker, cause))


def impulse(asker: Asker, node: Node, word: str) -> Draft:
    """The boy was afraid and ran home. -> Why did the boy run home? The boy was afraid"""
    clause = asker.clause(node)
    earlier = told_before(asker, clause) if clause else None
    if clause is None or earlier is None or not is_an_event(clause) or asker.doer(clause) is None:
        raise UnaskableError(_NO_RESULT)
    verb = earlier.clause.predicate
    emotion = next(filter(None, (emotion_at(asker.tree, own) for own in (verb, *verb.each("xcomp", "obl")))), None)
    is_the_same = asker.doer(earlier.clause) is asker.doer(clause) and not earlier.clause.is_negated
    if emotion is None or emotion.goes_with_a_deed or (emotion.head.upos == "VERB" and emotion.name) or not is_the_same:
        raise UnaskableError("no feeling leads to it")
    return _why(asker, clause, earlier)


def degree(asker: Asker, node: Node, word: str) -> Draft:
    """The box was so heavy that Ana dropped the key. -> Why did Ana drop the key? The box was so heavy"""
    tree, clause, above = asker.tree, asker.clause(node), node.head
    cause = asker.nearest_clause(above)
    if clause is None or cause is None or not tree.follows_a_degree(node) or cause.flaw or cause.relative:
        raise UnaskableError(_NO_RESULT)
    is_inverted = cause.subject is not None and cause.subject.index > cause.predicate.index
    if (
        is_inverted
        or cause.predicate.lemma in asker.words["incomplete"]
        or not (cause.is_copular or cause.predicate.is_passive or cause.predicate.lemma in asker.words["becoming"])
    ):
        raise UnaskableError(_NO_RESULT)
    return _why(asker, replace(clause, flaw=clause.unsoundness), Told(asker, cause), node.opening)


def _is_a_state(clause: Clause) -> bool:
    words, verb = clause.tree.words, clause.predicate
    is_inner = any(verb.lemma in words[kind] for kind in ("states", "wanting", "motives"))
    return clause.is_copular or clause.is_negated or clause.is_modal or is_inner


def _is_only_an_event(clause: Clause) -> bool:
    """In a story, 'he said…, so he went' tells no reason that a question could take for its answer."""
    return clause.predicate.lemma in clause.tree.words["saying"]


def _why(asker: Asker, result: Clause, cause: Told, end: Node | None = None) -> Draft:
    teller, clause = cause
    verb, last = clause.predicate, end or result.predicate.opening
    answer = statement(teller.tree, verb, result.predicate) if teller is asker else statement(teller.tree, verb)
    answer = [node for node in answer if teller is not asker or node.index < last.index or last.index < verb.index]
    if clause.flaw or not content(answer) or verb not in answer:
        raise UnaskableError("the reason is not stated as a fact")
    found = asker.about_other(result, None, asker.opening("why"), answer, negatable=True)
    return teller.with_its_subject(replace(found, answered_in=teller.tree), clause)
