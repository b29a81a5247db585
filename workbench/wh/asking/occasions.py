"""Saying which moment of a story a question is about: "when the wolf came", "after locking the shop"."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.wh.asking.asker import Asker
from workbench.wh.asking.naming import Wording
from workbench.wh.cast.linking import Being
from workbench.wh.clauses import Clause
from workbench.wh.facts import verbs_of
from workbench.wh.phrases import phrase
from workbench.wh.roles import role_of
from workbench.wh.tree import VERBAL, Node, content

_LONGEST = 15  # words


class Told(NamedTuple):
    """A clause, with the asker of its sentence."""

    asker: Asker
    clause: Clause


def setting_of(asker: Asker, clause: Clause) -> Node | None:
    """The phrase or clause that tells when it happened."""
    for child in clause.predicate.children:
        is_a_limit = child.opening.word in asker.words["limits"]
        is_fit = child.upos != "ADV" and len(child.subtree()) <= _LONGEST and not child.is_aside and not is_a_limit
        if role_of(asker.tree, child) == "tmp" and is_fit:
            return child
    return None


def occasion(asker: Asker, clause: Clause, subject: Wording) -> Wording | None:
    """Its own setting, or else the event that it follows."""
    if setting := setting_of(asker, clause):
        return asker.namer.worded(phrase(asker.tree, setting), subject.beings)
    earlier = told_before(asker, clause)
    return after(earlier, subject.beings, asker.doer(clause)) if earlier else after_speech(asker, clause, subject)


def after_speech(asker: Asker, clause: Clause, subject: Wording) -> Wording | None:
    """'after the cat spoke', if the sentence follows the only thing that the cat says."""
    previous = asker.previous() if clause.predicate.head is None and not asker.tree.source else None
    last = next((node for node in previous.tree.nodes[::-1] if node.is_quoted), None) if previous else None
    quotation = asker.cast.quotation_of(last) if last and not asker.tree.nodes[0].is_quoted else None
    speaker = quotation.speaker if quotation else None
    if speaker is None or speaker in subject.beings or speaker.is_plural or asker.cast.turns_of(speaker, False) > 1:
        return None
    name = asker.namer.of(speaker, 1, "the speaker", subject.beings)
    return Wording.joined([asker.words.words["after_speech"].format(name)], name)


def main_clauses(predicate: Node) -> list[Node]:
    """It, and the predicates that are joined to it."""
    found = [predicate]
    for node in found:
        found += [other for other in node.each("conj", "parataxis") if verbs_of(other) and not other.is_aside]
    return sorted(found, key=lambda node: node.index)


def told_before(asker: Asker, clause: Clause) -> Told | None:
    """The main clause just before this one, in its sentence or in the one before."""
    top = clause.predicate
    while top.head and top.relation in ("conj", "parataxis"):
        top = top.head
    joined = main_clauses(top)
    if top.head or clause.predicate not in joined:
        return None
    if position := joined.index(clause.predicate):
        earlier, teller = joined[position - 1], asker
    elif asker.tree.source or (previous := asker.previous()) is None or asker.tree.nodes[0].is_quoted:
        return None
    else:
        earlier, teller = main_clauses(previous.tree.root)[-1], previous
    found = teller.clause(earlier)
    return Told(teller, found) if found and not earlier.is_quoted and earlier not in asker.cast.tags else None


def is_an_event(clause: Clause) -> bool:
    words, verb = clause.tree.words, clause.predicate
    is_told = clause.verbs == [verb] and verb.has("Tense=Past") and verb.upos in VERBAL
    is_no_deed = any(verb.lemma in words[kind] for kind in ("reporting", "saying", "lasting", "states"))
    is_perceived = verb.lemma in words["perceiving"] and bool(verb.first("obj"))
    return is_told and (is_perceived or not is_no_deed) and not clause.flaw and not clause.is_negated


def after(earlier: Told, named: Sequence[Being] = (), doer: Being | None = None) -> Wording | None:
    """`doer` is the question's own subject, who need not be named again."""
    asker, clause = earlier
    verb = clause.predicate
    remainder = clause.remainder(None, 8)
    goes_on = any(child.index > verb.index and verbs_of(child) for child in verb.each("advcl", "ccomp"))
    if not is_an_event(clause) or goes_on or not content(remainder) or len(remainder) >= _LONGEST:
        return None
    is_the_same = doer is not None and asker.doer(clause) is doer
    subject = Wording(beings=list(named)) if is_the_same else asker.subject(clause, list(named))
    if not is_the_same and not subject.pieces:
        return None
    rest = asker.namer.worded(remainder, subject.beings, verb)
    pieces = asker.grammar.after(asker.as_worded(clause, rest), str(subject), rest.pieces)
    return Wording.joined(pieces, subject, rest, Wording([verb]))
