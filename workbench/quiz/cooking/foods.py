"""Wrong foods: ingredients of the recipe that have no part in what is asked."""

import re
from collections.abc import Sequence

from workbench.competence.answers import Things
from workbench.competence.drafts import Noun
from workbench.competence.naming.ingredients import plain_name
from workbench.competence.word_lists import listed
from workbench.competence.wording import phrases
from workbench.language.en import inflection as english
from workbench.quiz.cooking.cases import Case
from workbench.quiz.cooking.refuting import REFUTATIONS, Line, is_named_in, is_no_substitute, plain_lines
from workbench.quiz.items import lots
from workbench.quiz.offers import MOST, Distractor, Offer

_LONGEST_LIST = 6
_OF_WHAT_A_VERB_TAKES = ("elision.object", "implicit.medium", "semantic_role.co_patient")
_Wrong = tuple[Line, str]  # with why


def food(case: Case) -> Offer | None:
    form, recipe, refute = case.answer, case.recipe, REFUTATIONS[case.draft.rule]
    if case.draft.offers_answer:
        return among_its_own(case)
    if not isinstance(form, Things) or len(form.nouns) > _LONGEST_LIST or not _is_listed(case, form.nouns):
        return None
    if any(noun.is_loose or noun.is_vague or re.search(" (or|and) ", noun.name) for noun in form.nouns):
        return None
    said = f"{case.question.question} {case.question.answer}"
    wrong = [(line, refute(case, line)) for line in plain_lines(recipe) if not is_named_in(recipe, line, said)]
    wrong = [(line, why) for line, why in wrong if why]
    nouns = tuple(noun._replace(name=plain_name(noun.name), article="the") for noun in form.nouns)
    if any(noun.article not in ("the", "", "a", "an", "some") for noun in form.nouns):
        return None
    if len(nouns) > 1:
        return _other_lists(case, form, nouns, wrong)
    alike = _most_alike(case, nouns[0], wrong)
    return Offer(_worded(form, nouns), [Distractor(_worded(form, [line.noun]), why) for line, why in alike])


def _is_listed(case: Case, nouns: Sequence[Noun]) -> bool:
    """A mixture would stand out among ingredients."""
    heads = frozenset().union(*(line.heads for line in case.recipe.kitchen.ingredients))
    return all(english.head(noun.name) in heads for noun in nouns)


def substitute(case: Case) -> Offer | None:
    recipe, answer = case.recipe, case.question.answer
    said = f"{case.question.question} {answer}"
    wrong = [
        (line, is_no_substitute(case, line)) for line in plain_lines(recipe) if not is_named_in(recipe, line, said)
    ]
    alike = _most_alike(case, case.asked.thing, [(line, why) for line, why in wrong if why])
    return Offer(answer, [Distractor(line.noun.name, why) for line, why in alike])


def _worded(form: Things, nouns: Sequence[Noun]) -> str:
    return f"{form.preposition} {phrases.noun_phrase(nouns)}".lstrip()


def _most_alike(case: Case, noun: Noun, wrong: Sequence[_Wrong]) -> list[_Wrong]:
    """One does not fry the salt, nor fry in the sugar: a solid stands for a solid, and a fat for a fat."""
    kitchen, head = case.recipe.kitchen, english.head(noun.name)
    own = next((kitchen.script.sorts[n] for n, line in enumerate(kitchen.ingredients) if head in line.heads), "")
    clause = case.draft.clause
    liquids = listed("cooking_fat") | listed("cooking_liquid")
    kind = clause.event.kind if clause and case.draft.rule in _OF_WHAT_A_VERB_TAKES else "add"
    if kind == "cook" and own in liquids:
        wrong = [pair for pair in wrong if pair[0].sort in liquids]
    elif kind not in ("add", "mix", "move") or case.draft.rule in ("elision.target", "semantic_role.destination"):
        wrong = [pair for pair in wrong if (pair[0].sort in listed("solid")) == (own in listed("solid"))]
    is_solid = own in listed("solid")
    return sorted(wrong, key=lambda pair: (pair[0].sort != own, (pair[0].sort in listed("solid")) != is_solid))


def _exchanges(case: Case, nouns: Sequence[Noun], wrong: Sequence[_Wrong]) -> list[dict[int, _Wrong]]:
    """Which places get which wrong foods. Each option is as like the others as the answer is, so no vote finds it."""
    places = lots(case.question.id).sample(range(len(nouns)), len(nouns))
    for first in _most_alike(case, nouns[places[0]], wrong)[:1]:
        for second in _most_alike(case, nouns[places[1]], [pair for pair in wrong if pair is not first])[:1]:
            return [{places[0]: first}, {places[1]: second}, {places[0]: first, places[1]: second}]
        return [{place: first} for place in places[:MOST]]
    return []


def _other_lists(case: Case, form: Things, nouns: Sequence[Noun], wrong: Sequence[_Wrong]) -> Offer:
    distractors = []
    for exchanged in _exchanges(case, nouns, wrong):
        changed = [exchanged[place][0].noun if place in exchanged else noun for place, noun in enumerate(nouns)]
        why = "; ".join(f"{line.noun.name}: {why}" for line, why in exchanged.values())
        distractors.append(Distractor(_worded(form, changed), why))
    return Offer(_worded(form, nouns), distractors)


def among_its_own(case: Case) -> Offer | None:
    """'Which of these is not in the pot: the leeks, the peas or the mint?' has its options already."""
    names = [phrases.noun_phrase([choice]) for choice in case.draft.choices if isinstance(choice, Noun)]
    why = f"that is in {phrases.noun_phrase([case.asked.thing])}" if case.draft.thing else "that has been added"
    return Offer(case.question.answer, [Distractor(name, why) for name in names if name != case.question.answer])
