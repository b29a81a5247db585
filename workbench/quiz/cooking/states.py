"""Wrong states: how the recipe prepares another food, or else another usual way."""

import re

from workbench.competence.families.elision import preparation
from workbench.language.en import inflection as english
from workbench.language.en.foods import kinds
from workbench.quiz.cooking.cases import Case, in_step
from workbench.quiz.offers import Distractor, Offer
from workbench.quiz.words import quiz_words, words_of


def prepared(case: Case) -> Offer | None:
    """'diced', 'cut into strips'."""
    document, true = case.recipe.kitchen.document, _done_to_it(case)
    states = [(preparation(line.surface), f"“{line.surface.strip()}”") for line in document.ingredients]
    distractors = [
        Distractor(state, f"the recipe says that of another food, in {where}", _groups(state, "preparations"))
        for state, where in (*states, *((english.participle(verb), where) for verb, where in _verbs(case)))
        if _is_another_way(state, true, case)
    ]
    words = quiz_words("cooking")
    is_cut = not kinds(english.head(case.asked.thing.name)).isdisjoint(words["usually_cut"])
    usual = [english.participle(verb) for verb in words["usual_cuts"] if is_cut]
    why = f"the list says {case.question.answer}"
    on_the_scale = [Distractor(s, why, _groups(s, "preparations")) for s in usual if _is_another_way(s, true, case)]
    return Offer(case.question.answer, distractors + on_the_scale)


def _verbs(case: Case) -> list[tuple[str, str]]:
    """Those of the steps and the list, each with where it is."""
    listed = [
        (english.verb_lemma(word), f"“{line.surface.strip()}”")
        for line in case.recipe.kitchen.document.ingredients
        for word in sorted(words_of(line.surface))
        if english.is_participle(word) and english.verb_lemma(word)
    ]
    return [*((clause.event.sense, in_step(clause)) for clause in case.recipe.done), *listed]


def _done_to_it(case: Case) -> frozenset[object]:
    head, text = english.head(case.asked.thing.name), case.recipe.kitchen.document.text
    naming_it = " ".join(part for part in re.split(r"[\n.]", text) if head in english.content_words(part))
    return _groups(f"{case.question.answer} {naming_it}", "preparations")


def _is_another_way(state: str, true: frozenset[object], case: Case) -> bool:
    """One does not melt an onion."""
    groups, suited = _groups(state, "preparations"), _groups(case.question.answer, "of_like_foods")
    return bool(groups) and groups.isdisjoint(true) and _groups(state, "of_like_foods") <= suited


def _groups(text: str, name: str) -> frozenset[object]:
    words = words_of(text)
    words |= set(map(english.verb_lemma, words))
    return frozenset(group for group in quiz_words("cooking")[name] if words.intersection(group.split()))
