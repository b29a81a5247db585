"""Whether a noun phrase could be the answer, for all that the question itself tells."""

from workbench.quiz.prose.cases import Case
from workbench.quiz.prose.things import BODY, NAMED_PLACE, NAMED_THING, PERSON, PLACE, SOMEBODY, THING, TIME, Thing
from workbench.quiz.words import words_of
from workbench.wh.roles import role_of

_MAY_STAND_FOR = {
    PERSON: (PERSON, BODY),
    BODY: (BODY, PERSON, NAMED_THING),
    NAMED_PLACE: (NAMED_PLACE,),
    NAMED_THING: (NAMED_THING, BODY, NAMED_PLACE),
    PLACE: (PLACE, NAMED_PLACE),
    THING: (THING, PLACE),
}
_SORTS = ("abstractions", "animals", "objects")
_LEAST_LIKENESS = {THING: 0.15, PLACE: 0.35}  # to a thing
_NEXT_SCENE = 2  # sentences


def has_a_sound_answer(case: Case, answer: Thing) -> bool:
    """Not 'Who flooded the coast? meltwater', nor half of an idiom: 'What did he take? a look'."""
    words, head = case.tree.words, case.head
    is_a_character = answer.kind == PERSON and answer.being is not None and answer.being.is_person
    asks_what = case.is_of_a_subject and case.question.question.startswith(words.words["what"])
    if (_asks_who(case) and answer.kind not in SOMEBODY) or (asks_what and (is_a_character or answer.kind == BODY)):
        return False
    verb = head.head.lemma if head.head and head.relation == "obj" else ""
    is_abstract = answer.kind == THING and head.lemma not in words["objects"]
    is_an_idiom = is_abstract and verb in words["light"] | words["idiom_verbs"]
    is_pointed_at = any(node.word in words["back_pointers"] | words["forward_pointers"] for node in case.draft.answer)
    says_little = head.lemma in words["no_options"] and not head.first("nmod")
    return not (is_an_idiom or is_pointed_at or says_little or answer.kind == TIME)


def _asks_who(case: Case) -> bool:
    words = case.tree.words.words
    return not {words["who"].lower(), words["whom"].lower()}.isdisjoint(case.question.question.lower().split()[:2])


def suits_the_question(case: Case, answer: Thing, other: Thing) -> bool:
    if not _is_of_its_kind(case, answer, other):
        return False
    if case.preposition and answer.kind not in SOMEBODY and not _takes_the_preposition(case, other):
        return False
    words = case.tree.words
    has_a_pronoun = not (words_of(case.question.question) - words["articles"]).isdisjoint(words.third_person)
    is_bound = case.is_of_a_subject and has_a_pronoun  # "Who lost her shoe?"
    return not is_bound or (other.is_plural == case.head.is_plural and _may_share_a_gender(answer, other))


def _is_of_its_kind(case: Case, answer: Thing, other: Thing) -> bool:
    countries = case.tree.words["countries"]
    if other.kind not in _MAY_STAND_FOR[answer.kind] or (answer.kind == THING and not _is_of_its_sort(answer, other)):
        return False
    if answer.kind == NAMED_PLACE:  # the town may lie in the country
        return (answer.noun.word in countries) == (other.noun.word in countries)
    return other.kind == answer.kind or _asks_who(case) == (answer.kind in SOMEBODY and other.kind in SOMEBODY)


def _is_of_its_sort(answer: Thing, other: Thing) -> bool:
    own, theirs = ({sort for sort in _SORTS if t.noun.lemma in t.tree.words[sort]} for t in (answer, other))
    like = answer.likeness(other)
    return (not (own and theirs) or bool(own & theirs)) and (like is None or like >= _LEAST_LIKENESS[other.kind])


def _takes_the_preposition(case: Case, other: Thing) -> bool:
    """'in the wood' does not make 'in the door' a place. And one may be in the bed and in the room at once."""
    is_a_direction = case.preposition in case.tree.words["directions"]
    is_a_setting = role_of(case.tree, case.head) == "loc" and not is_a_direction
    if is_a_setting and abs(other.sentence - case.sentence) < _NEXT_SCENE and other.kind != THING:
        return False
    is_so_placed = other.tree.preposition(other.noun) == case.preposition
    return is_so_placed or other.kind == NAMED_PLACE or (other.kind == PLACE and is_a_direction)


def can_take_its_place(case: Case, answer: Thing, other: Thing) -> bool:
    """An option may be a poor guess, but a statement must make sense, and its words agree."""
    words, clause = case.tree.words, case.draft.clause
    is_alike = (
        other.kind == answer.kind and other.is_named == answer.is_named and other.is_an_animal == answer.is_an_animal
    )
    if not (is_alike and answer.kind in (*SOMEBODY, NAMED_PLACE) and other.being):
        return False
    has_a_participle = clause is not None and (len(clause.verbs) > 1 or clause.is_copular)
    agrees = _may_share_a_gender(answer, other) or not (has_a_participle and words.does("give_nouns_a_gender"))
    return not case.is_of_a_subject or (other.is_plural == case.head.is_plural and agrees)


def _may_share_a_gender(one: Thing, other: Thing) -> bool:
    return one.gender == other.gender or not (one.gender and other.gender)
