"""Asking for a part of a noun phrase."""

from dataclasses import replace

from workbench.language.forms import UnaskableError
from workbench.wh.asking.asker import Asker, Draft
from workbench.wh.entities import is_person, is_time
from workbench.wh.facts import ISLAND
from workbench.wh.phrases import phrase, short_answer, spelled, without_preposition
from workbench.wh.roles import role_of
from workbench.wh.tree import NOUNS, Node, trimmed


def modifier(asker: Asker, node: Node, word: str) -> Draft:
    """Ana repairs wooden boats in Faro. -> What kind of boats does Ana repair in Faro? wooden"""
    tree, words, noun = asker.tree, asker.words, node.head
    if (
        noun is None
        or noun.upos != "NOUN"
        or noun.relation not in ("nsubj", "obj")
        or noun.first("conj", "case", "acl")
    ):
        raise UnaskableError(ISLAND)
    clause = asker.clause_around(noun)
    if clause.is_copular or noun.lemma in words["idioms"] or is_time(tree, noun) or role_of(tree, noun) == "":
        raise UnaskableError("the word tells no kind of thing")
    if node.label == "nmod:poss":
        rest = [part for part in phrase(tree, noun) if part.index > node.subtree()[-1].index]
        if node.upos not in NOUNS or not is_person(tree, node) or not 0 < len(rest) < 6:
            raise UnaskableError("nobody is named as the owner")
        answer = trimmed([part for part in phrase(tree, node) if part.relation != "case"])
        opening = asker.grammar.with_noun("", f"{words.words['whose']} {spelled(rest)}", noun.is_plural)
        return replace(asker.about(noun, opening, answer), reworded=spelled(phrase(tree, node)))
    modifiers = noun.each("amod", "compound")
    answer = trimmed([part for other in modifiers for part in other.subtree()])
    is_sorting = node.upos == "ADJ" and node.word.endswith(tuple(words["sorting_endings"]))
    is_plain = not noun.is_definite and not noun.first("nmod", "nummod", "appos") and noun.relation == "obj"
    if node.relation != "amod" or not is_sorting or not is_plain or node.lemma in words["unsorting"] or len(answer) > 4:
        raise UnaskableError("the word tells no kind of thing")
    if answer[0].index < noun.index < answer[-1].index or noun.has_word(words["negations"]):
        raise UnaskableError("the word tells no kind of thing")
    return asker.about(noun, asker.grammar.with_noun("", f"{words.words['what_kind']} {noun.word}", False), answer)


def complement(asker: Asker, node: Node, word: str) -> Draft:
    """Ana is a member of the sailing club. -> What is Ana a member of? the sailing club"""
    tree, words, noun = asker.tree, asker.words, node.head
    preposition = tree.preposition(node)
    if noun is None or f"{noun.lemma}_{preposition}" not in words["relations"] or node.upos not in NOUNS:
        raise UnaskableError(ISLAND)
    clause = asker.clause(noun) if noun.first("cop") else asker.clause_around(noun) if noun.relation == "obj" else None
    is_last = not noun.first("conj", "acl", "case") and noun.each("nmod")[-1] is node
    if clause is None or not is_last or tree.is_set_off(node) or (noun.is_definite and not noun.first("cop")):
        raise UnaskableError(ISLAND)
    whole = without_preposition(phrase(tree, node, brief=True), node)
    opening = asker.grammar.with_preposition(tree, preposition, "who" if is_person(tree, node) else "what", True)
    found = asker.about_other(clause, node, opening, short_answer(tree, node, whole))
    found.in_full = whole
    return found
