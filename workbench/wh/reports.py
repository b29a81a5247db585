"""What somebody says, as a sentence of its own in the narrator's tense, so that it can be asked about."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.language.forms import UnaskableError
from workbench.wh.cast.linking import Being
from workbench.wh.cast.model import Cast
from workbench.wh.clauses import clause_of
from workbench.wh.facts import verbs_of
from workbench.wh.grammar import Grammar
from workbench.wh.tree import VERBAL, Node, Tree, trimmed

_OUTSIDE = ("vocative", "discourse", "mark", "cc", "parataxis")


class Report(NamedTuple):
    tree: Tree
    speaker: Being


def reports(tree: Tree, grammar: Grammar, cast: Cast) -> Iterator[Report]:
    for predicate in tree.nodes:
        if verbs_of(predicate) and not predicate.is_aside and (speaker := _speaker(tree, predicate, cast)):
            try:
                yield Report(_by_itself(tree, predicate, grammar), speaker)
            except UnaskableError:
                continue


def _speaker(tree: Tree, predicate: Node, cast: Cast) -> Being | None:
    """None unless the predicate heads something that is said."""
    verb = predicate.head
    if predicate.is_quoted:
        quotation = cast.quotation_of(predicate)
        is_top = verb is None or not verb.is_quoted or predicate.relation == "parataxis"
        is_a_question = any(node.word == "?" and node.is_quoted for node in tree.nodes[predicate.index :])
        return quotation.speaker if quotation and is_top and not is_a_question else None
    if verb is None or predicate.relation != "ccomp" or verb.lemma not in tree.words["claiming"]:
        return None
    saying, opening = clause_of(tree, verb), predicate.opening
    is_asked = opening.word in tree.words["question_openers"] or any(n.is_quoted for n in predicate.subtree())
    if saying is None or saying.flaw or saying.is_negated or saying.is_modal or verb.is_passive or is_asked:
        return None
    return cast.being_of(saying.subject or saying.lender or verb)


def _by_itself(tree: Tree, predicate: Node, grammar: Grammar) -> Tree:
    apart = {node for child in predicate.each(*_OUTSIDE) for node in child.subtree()}
    words = trimmed([n for n in predicate.subtree() if n not in apart and n.is_quoted == predicate.is_quoted])
    if predicate not in words or any(node.word in tree.words["archaic"] for node in words):
        raise UnaskableError("the speech cannot be reworded")
    copies = {word: word.copied(n) for n, word in enumerate(words)}
    for word, copy in copies.items():
        copy.is_quoted = False
        if word is predicate:
            copy.attach(None, "root")
        else:
            copy.attach(copies.get(word.head or predicate, copies[predicate]), word.label)
    first = copies[words[0]]
    first.is_first, first.is_glued = first.is_first or predicate.is_quoted, False
    if predicate.is_quoted and any(node.word in tree.words["speakers"] or _is_personal(node) for node in words):
        for verb in filter(_is_finite, copies.values()):
            _shift(verb, grammar)
    return Tree(tree.text, tree.offset, tree.words, list(copies.values()), source=tree, is_speech=True)


def _is_personal(verb: Node) -> bool:
    return verb.upos in VERBAL and verb.has("Person=1") and verb.has("Number=Sing")


def _is_finite(verb: Node) -> bool:
    return verb.upos in VERBAL and verb.is_finite and not verb.has("Mood=Imp")


def _shift(verb: Node, grammar: Grammar) -> None:
    form = grammar.backshifted(verb)
    verb.is_glued &= form == verb.word
    verb.form = verb.word = form
    verb.features = verb.features.replace("Tense=Pres", f"Tense={grammar.TENSE_OF_A_REPORT}")
    verb.features = verb.features.replace("Person=1", "Person=3") if verb.has("Number=Sing") else verb.features
