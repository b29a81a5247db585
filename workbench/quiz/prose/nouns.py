"""Wrong people, places and things: those that the passage has in another part."""

import re
from collections.abc import Sequence

from workbench.quiz.offers import Distractor, Offer
from workbench.quiz.prose.cases import Case
from workbench.quiz.prose.likeness import likeness
from workbench.quiz.prose.people import are_two
from workbench.quiz.prose.things import (
    BODY,
    NAMED_PLACE,
    NAMED_THING,
    PERSON,
    PLACE,
    THING,
    TIME,
    Thing,
    names_of,
    side_by_side,
    thing_at,
)
from workbench.quiz.words import words_of
from workbench.wh.entities import is_person
from workbench.wh.roles import role_of
from workbench.wh.tree import CONTENT, NOUNS, Node

WAYS = ("phrase", "antecedent", "name")
_MAY_STAND_FOR = {
    PERSON: (PERSON, BODY),
    BODY: (BODY, PERSON, NAMED_THING),
    NAMED_PLACE: (NAMED_PLACE,),
    NAMED_THING: (NAMED_THING, BODY, NAMED_PLACE),
    PLACE: (PLACE, NAMED_PLACE),
    THING: (THING, PLACE),
}
_SYNONYMOUS, _AKIN, _UNRELATED = 0.72, 0.35, 0.15
_SYNONYMOUS_VERBS = 0.9
_NEXT_SCENE = 2  # sentences
_INSIDE_A_PHRASE = ("conj", "appos", "nmod", "compound", "flat")


def other_nouns(case: Case, things: Sequence[Thing], must_agree: bool = False) -> Offer | None:
    """With `must_agree`, each can take the answer's place in its sentence."""
    head, cast = case.head, case.asker.cast
    if case.way not in WAYS or head.upos not in NOUNS or case.draft.answered_in:
        return None
    answer = thing_at(cast, case.sentence, head)
    if not _has_a_sound_answer(case, answer):
        return None
    ranked = []
    for other in things:
        if _is_alike(case, answer, other, must_agree) and (why := _why_false(case, answer, other)):
            meanings = frozenset({other.being or other.noun, *other.words})
            for name in names_of(other, cast, _is_definite(case, answer), case.draft.beings):
                if _echoes(case, name):
                    continue
                text = case.asker.grammar.governed(case.preposition, name) if case.preposition else name
                ranked.append((-_temptation(case, answer, other), Distractor(text, why, meanings)))
    ranked.sort(key=lambda pair: pair[0])
    return Offer(as_an_option(case), [distractor for _, distractor in ranked], runs_long=True)


def as_an_option(case: Case) -> str:
    """Without the capital that it had from opening its sentence."""
    answer, first = case.question.answer, case.draft.answer[0]
    is_a_name = first.upos == "PROPN" or (first.entity not in ("", "time", "val") and first.upos not in ("DET", "ADP"))
    is_plain = answer.startswith(first.form) and first.form.istitle() and (first.origin or first).is_first
    return answer[0].lower() + answer[1:] if is_plain and not is_a_name else answer


def _echoes(case: Case, name: str) -> bool:
    """Whether it has a word of the answer, or is its abbreviation, and so may be the same thing or a part of it."""
    small = case.tree.words["small_words"]
    own, theirs = ({word[:5] for word in words_of(text) - small} for text in (case.question.answer, name))
    initials = ["".join(re.findall(r"\b[A-ZÀ-Ú]", text)) for text in (case.question.answer, name)]
    is_short_for = initials[0] in name.split() or initials[1] in case.question.answer.split()
    return is_short_for or not own.isdisjoint(theirs)


def _is_definite(case: Case, answer: Thing) -> bool:
    return answer.kind == PERSON and answer.noun.is_definite


def _is_alike(case: Case, answer: Thing, other: Thing, must_agree: bool) -> bool:
    """Of its kind, and not ruled out by the question's own grammar."""
    words, clause = case.tree.words, case.draft.clause
    if other.kind not in _MAY_STAND_FOR[answer.kind] or (answer.kind == THING and not _is_of_its_sort(answer, other)):
        return False
    if other.kind != answer.kind and (
        other.kind in (PERSON, BODY) and answer.kind in (PERSON, BODY)
    ) != _is_asked_as_a_person(case):
        return False
    if answer.kind == NAMED_PLACE and (answer.noun.word in words["countries"]) != (
        other.noun.word in words["countries"]
    ):
        return False  # the town may lie in the country
    if case.preposition and answer.kind not in (PERSON, BODY) and not _takes(case, other):
        return False
    is_a_beast = [thing.noun.lemma in words["animals"] for thing in (answer, other)]
    if must_agree and (len(set(is_a_beast)) > 1 or answer.is_named != other.is_named or len(other.places) < 2):
        return False
    if must_agree and (other.kind != answer.kind or answer.kind not in (PERSON, BODY, NAMED_PLACE)):
        return False  # an option may be a poor guess, but a statement must make sense
    is_bound = case.is_of_a_subject and any(
        word in words.third_person for word in words_of(case.question.question) - words["articles"]
    )
    is_plural = case.head.is_plural
    if (is_bound or (must_agree and case.is_of_a_subject)) and other.is_plural != is_plural:
        return False
    agrees = (
        must_agree
        and case.is_of_a_subject
        and words.does("give_nouns_a_gender")
        and clause
        and len(clause.verbs) + clause.is_copular > 1
    )
    return not ((is_bound or agrees) and answer.gender and other.gender and other.gender != answer.gender)


def _has_a_sound_answer(case: Case, answer: Thing) -> bool:
    """Not 'Who flooded the coast? meltwater', nor half of an idiom: 'What did he take? a look'."""
    words, head = case.tree.words, case.head
    if _is_asked_as_a_person(case) and answer.kind not in (PERSON, BODY):
        return False
    is_a_character = answer.kind == PERSON and answer.being is not None and answer.being.is_person
    if (
        case.is_of_a_subject
        and case.question.question.startswith(words.words["what"])
        and (is_a_character or answer.kind == BODY)
    ):
        return False
    verb = head.head.lemma if head.head and head.relation == "obj" else ""
    is_an_idiom = (
        verb in words["light"] | words["idiom_verbs"] and head.lemma not in words["objects"] and answer.kind == THING
    )
    is_pointed_at = any(node.word in words["back_pointers"] | words["forward_pointers"] for node in case.draft.answer)
    return not (
        is_an_idiom
        or is_pointed_at
        or answer.kind == TIME
        or (head.lemma in words["no_options"] and not head.first("nmod"))
    )


def _is_asked_as_a_person(case: Case) -> bool:
    words = case.tree.words.words
    return not {words["who"].lower(), words["whom"].lower()}.isdisjoint(case.question.question.lower().split()[:2])


def _takes(case: Case, other: Thing) -> bool:
    """'in the wood' does not make 'in the door' a place. And one may be in the bed and in the room at once."""
    is_so_placed = other.tree.preposition(other.noun) == case.preposition
    is_a_setting = role_of(case.tree, case.head) == "loc" and case.preposition not in case.tree.words["directions"]
    if is_a_setting and abs(other.sentence - case.sentence) < _NEXT_SCENE and other.kind != THING:
        return False
    return (
        is_so_placed
        or other.kind == NAMED_PLACE
        or (other.kind == PLACE and case.preposition in case.tree.words["directions"])
    )


def _is_of_its_sort(answer: Thing, other: Thing) -> bool:
    words = answer.tree.words
    sorts = [
        {sort for sort in ("abstractions", "animals", "objects") if t.noun.lemma in words[sort]}
        for t in (answer, other)
    ]
    like = answer.likeness(other)
    return (not all(sorts) or bool(sorts[0] & sorts[1])) and (
        like is None or like >= (_UNRELATED if other.kind == THING else _AKIN)
    )


def _temptation(case: Case, answer: Thing, other: Thing) -> float:
    """Like the answer in meaning and in shape, as apt to the question, and as much spoken of."""
    language = answer.tree.words.code
    asked = [node.lemma for node in case.draft.said if node.upos in ("NOUN", "VERB", "ADJ")]
    aptness = max(filter(None, (likeness(language, word, other.noun.lemma) for word in asked)), default=0.3)
    shape = (other.kind == answer.kind) + (other.is_named == answer.is_named) + (other.is_plural == answer.is_plural)
    is_an_actor = any(node.relation == "nsubj" for _, node in other.places)
    return (answer.likeness(other) or 0.4) + aptness + 0.3 * shape + 0.2 * (is_an_actor and answer.kind == PERSON)


def _why_false(case: Case, answer: Thing, other: Thing) -> str:
    """'' unless the passage keeps the two apart, and never gives the other this part."""
    told = {node.lemma for node in (*case.draft.answer, *case.draft.said) if node.upos in CONTENT}
    told |= words_of(case.question.question) | words_of(case.question.answer) | answer.words
    if not told.isdisjoint({other.noun.word, *other.words}) or other.being in (
        answer.being or case,
        *case.draft.beings,
    ):
        return ""
    if _are_joined(answer, other) or _takes_part(case, other) or not _are_two(case, answer, other):
        return ""
    return f"sentence {other.sentence + 1} speaks of that, but sentence {case.sentence + 1} gives this part to another"


def _phrase_head(node: Node) -> Node:
    """'the king' and 'a fool' are in one phrase in 'the king was a fool'."""
    while node.head and (node.relation in _INSIDE_A_PHRASE or (node.relation == "nsubj" and node.head.upos in NOUNS)):
        if node.head.upos not in (*NOUNS, "NUM", "PRON"):
            break
        node = node.head
    return node


def _are_joined(answer: Thing, other: Thing) -> bool:
    """One may be the other, or a part or a whole of it. An owner is neither."""
    for a, b in side_by_side(answer, other):
        is_owned = answer.kind == PERSON and any(node.label == "nmod:poss" or node.relation == "det" for node in (a, b))
        are_listed = (a.head is b and a.relation == "conj") or (b.head is a and b.relation == "conj")
        is_the_answers = answer.noun in (a, b)
        if _phrase_head(a) is _phrase_head(b) and not is_owned and (is_the_answers or not are_listed):
            return True
        if (
            answer.kind in (PLACE, NAMED_PLACE) and a.relation != "conj" != b.relation
        ):  # "the tower stood on the island"
            return True
        if a.head is b.head and "xcomp" in (a.relation, b.relation):  # "the frog became a prince"
            return True
    return False


def _takes_part(case: Case, other: Thing) -> bool:
    """In the same act, or in one like it, and in the answer's role or alongside it."""
    clause, head = case.draft.clause, case.head
    verb = (clause.predicate if clause else head.head) or head
    governor = head.head if head.head and not case.is_of_a_subject else verb
    own, language = governor.origin or governor, case.tree.words.code
    for sentence, node in other.places:
        top = _phrase_head(node)
        above = node if node.upos in ("VERB", "AUX") else top.head
        if above is None or (node.label == "nmod:poss" and top is not node):
            continue
        acts = [above, *above.each("conj", "xcomp")] if top.relation == "nsubj" or above is node else [above]
        has_its_role = (top.relation == "nsubj" or above is node) == case.is_of_a_subject
        for act in acts:
            is_alike = act.lemma == own.lemma or (likeness(language, act.lemma, own.lemma) or 0) > _SYNONYMOUS_VERBS
            if sentence == case.sentence and (
                act is own or own in act.each("xcomp") or (has_its_role and not is_person(case.tree, node))
            ):
                return True
            if is_alike and has_its_role and _may_be_the_same_act(case, act, own):
                return True
    return False


def _may_be_the_same_act(case: Case, one: Node, other: Node) -> bool:
    """One who took the sword did not take the cup, but one who took 'it' may have."""
    relations = ("obj", "xcomp", "obl", "ccomp") if case.is_of_a_subject else ("nsubj",)
    parties = [verb.each(*relations) for verb in (one, other)]
    if (
        one.upos not in ("VERB", "AUX")
        or not all(parties)
        or any(node.upos == "PRON" for nodes in parties for node in nodes)
    ):
        return True
    return not {node.lemma for node in parties[0]}.isdisjoint(node.lemma for node in parties[1])


def _are_two(case: Case, answer: Thing, other: Thing) -> bool:
    if {answer.kind, other.kind} <= {PERSON, BODY}:
        return are_two(answer, other, case.asker.cast.is_a_story)
    is_its_kind = (
        other.noun.lemma in case.tree.words["anybody_at_all"] or answer.noun.lemma in case.tree.words["anybody_at_all"]
    )
    return (answer.likeness(other) or 0) < _SYNONYMOUS and not is_its_kind
