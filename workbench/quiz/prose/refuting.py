"""Whether the passage rules a noun phrase out as the answer."""

import re

from workbench.quiz.prose.cases import Case
from workbench.quiz.prose.likeness import likeness
from workbench.quiz.prose.people import are_two
from workbench.quiz.prose.things import NAMED_PLACE, PERSON, PLACE, SOMEBODY, Thing, side_by_side
from workbench.quiz.words import words_of
from workbench.wh.entities import is_person
from workbench.wh.tree import CONTENT, NOMINAL, NOUNS, VERBAL, Node

_SYNONYMOUS_NOUNS, _SYNONYMOUS_VERBS = 0.72, 0.9
_INSIDE_A_PHRASE = ("conj", "appos", "nmod", "compound", "flat")
_STEM = 5  # letters


def is_false(case: Case, answer: Thing, other: Thing) -> bool:
    """The passage keeps the two apart, and never gives the other this part."""
    told = {node.lemma for node in (*case.draft.answer, *case.draft.said) if node.upos in CONTENT}
    told |= words_of(case.question.question) | words_of(case.question.answer) | answer.words
    is_spoken_of = other.being is not None and other.being in (answer.being, *case.draft.beings)
    if is_spoken_of or not told.isdisjoint({other.noun.word, *other.words}):
        return False
    return _are_two(case, answer, other) and not _are_joined(answer, other) and not _takes_part(case, other)


def echoes_the_answer(case: Case, name: str) -> bool:
    """It has a word of the answer, or is its abbreviation, and so may be the same thing or a part of it."""
    answer, small = case.question.answer, case.tree.words["small_words"]
    own, theirs = ({word[:_STEM] for word in words_of(text) - small} for text in (answer, name))
    return _initials(answer) in name.split() or _initials(name) in answer.split() or not own.isdisjoint(theirs)


def _initials(name: str) -> str:
    return "".join(re.findall(r"\b[A-ZÀ-Ú]", name))


def _are_two(case: Case, answer: Thing, other: Thing) -> bool:
    if answer.kind in SOMEBODY and other.kind in SOMEBODY:
        return are_two(answer, other, case.asker.cast.is_a_story)
    return (answer.likeness(other) or 0) < _SYNONYMOUS_NOUNS and not (answer.is_vague or other.is_vague)


def _phrase_head(node: Node) -> Node:
    """'the king' and 'a fool' are in one phrase in 'the king was a fool'."""
    while node.head and node.head.upos in NOMINAL:
        if node.relation not in _INSIDE_A_PHRASE and not (node.relation == "nsubj" and node.head.upos in NOUNS):
            break
        node = node.head
    return node


def _are_joined(answer: Thing, other: Thing) -> bool:
    """One may be the other, or a part or a whole of it. An owner is neither."""
    for a, b in side_by_side(answer, other):
        is_owned = answer.kind == PERSON and any(node.label == "nmod:poss" or node.relation == "det" for node in (a, b))
        are_listed = (a.head is b and a.relation == "conj") or (b.head is a and b.relation == "conj")
        share_a_phrase = _phrase_head(a) is _phrase_head(b) and (answer.noun in (a, b) or not are_listed)
        may_lie_in_it = answer.kind in (PLACE, NAMED_PLACE) and "conj" not in (a.relation, b.relation)
        turns_into_it = a.head is b.head and "xcomp" in (a.relation, b.relation)  # "the frog became a prince"
        if (share_a_phrase and not is_owned) or may_lie_in_it or turns_into_it:
            return True
    return False


def _takes_part(case: Case, other: Thing) -> bool:
    """In the same act, or in one like it, and in the answer's role or alongside it."""
    clause, head = case.draft.clause, case.head
    verb = clause.predicate if clause and (case.is_of_a_subject or head.head is None) else head.head or head
    own = verb.origin or verb
    for sentence, node in other.places:
        acts, is_their_subject = _acts_of(node)
        has_its_role = is_their_subject == case.is_of_a_subject
        is_beside_it = has_its_role and not is_person(case.tree, node)
        for act in acts:
            if sentence == case.sentence and (act is own or own in act.each("xcomp") or is_beside_it):
                return True
            if has_its_role and _may_be_the_same_act(case, act, own):
                return True
    return False


def _acts_of(mention: Node) -> tuple[list[Node], bool]:
    """The verbs that it goes with, and whether as their subject. An unwritten subject's mention is its verb."""
    top = _phrase_head(mention)
    verb = mention if mention.upos in VERBAL else top.head
    if verb is None or (mention.label == "nmod:poss" and top is not mention):
        return [], False
    is_subject = top.relation == "nsubj" or verb is mention
    return [verb, *verb.each("conj", "xcomp")] if is_subject else [verb], is_subject


def _may_be_the_same_act(case: Case, one: Node, other: Node) -> bool:
    """One who took the sword did not take the cup, but one who took 'it' may have."""
    if one.lemma != other.lemma and (likeness(case.tree.words.code, one.lemma, other.lemma) or 0) <= _SYNONYMOUS_VERBS:
        return False
    relations = ("obj", "xcomp", "obl", "ccomp") if case.is_of_a_subject else ("nsubj",)
    ones, others = one.each(*relations), other.each(*relations)
    if one.upos not in VERBAL or not (ones and others) or any(node.upos == "PRON" for node in (*ones, *others)):
        return True
    return not {node.lemma for node in ones}.isdisjoint(node.lemma for node in others)
