"""Wrong people, places and things: those that the passage has in another part."""

from collections.abc import Sequence

from workbench.quiz.offers import Distractor, Offer
from workbench.quiz.prose.cases import Case
from workbench.quiz.prose.likeness import likeness
from workbench.quiz.prose.refuting import echoes_the_answer, is_false
from workbench.quiz.prose.suiting import can_take_its_place, has_a_sound_answer, suits_the_question
from workbench.quiz.prose.things import PERSON, Thing, names_of, thing_at
from workbench.wh.tree import NOUNS

_WAYS = ("phrase", "antecedent", "name")
_LIKENESS_IF_UNKNOWN, _APTNESS_IF_UNKNOWN = 0.4, 0.3
_FOR_EACH_SHAPE, _FOR_AN_ACTOR = 0.3, 0.2


def other_nouns(case: Case, things: Sequence[Thing], is_for_a_statement: bool = False) -> Offer | None:
    if case.way not in _WAYS or case.head.upos not in NOUNS or case.draft.answered_in:
        return None
    answer = thing_at(case.asker.cast, case.sentence, case.head)
    if not has_a_sound_answer(case, answer):
        return None
    others = [other for other in things if suits_the_question(case, answer, other) and is_false(case, answer, other)]
    others = [other for other in others if not is_for_a_statement or can_take_its_place(case, answer, other)]
    others.sort(key=lambda other: -_temptation(case, answer, other))
    return Offer(case.as_an_option, [d for other in others for d in _worded(case, answer, other)], runs_long=True)


def _worded(case: Case, answer: Thing, other: Thing) -> list[Distractor]:
    is_definite = answer.kind == PERSON and answer.noun.is_definite
    names = names_of(other, case.asker.cast, is_definite, case.draft.beings)
    why = f"sentence {other.sentence + 1} speaks of that, but sentence {case.sentence + 1} gives this part to another"
    meanings = frozenset({other.being or other.noun, *other.words})
    return [
        Distractor(case.asker.grammar.governed(case.preposition, name) if case.preposition else name, why, meanings)
        for name in names
        if not echoes_the_answer(case, name)
    ]


def _temptation(case: Case, answer: Thing, other: Thing) -> float:
    """Like the answer in meaning and in shape, and apt to the question."""
    asked = [node.lemma for node in case.draft.said if node.upos in ("NOUN", "VERB", "ADJ")]
    likenesses = filter(None, (likeness(case.tree.words.code, word, other.noun.lemma) for word in asked))
    meaning = (answer.likeness(other) or _LIKENESS_IF_UNKNOWN) + max(likenesses, default=_APTNESS_IF_UNKNOWN)
    shapes = other.kind == answer.kind, other.is_named == answer.is_named, other.is_plural == answer.is_plural
    is_an_actor = answer.kind == PERSON and any(node.relation == "nsubj" for _, node in other.places)
    return meaning + _FOR_EACH_SHAPE * sum(shapes) + (_FOR_AN_ACTOR if is_an_actor else 0)
