"""Wrong equipment: the other pan, the tool of another step."""

from dataclasses import replace

from workbench.competence.answers import Equipment
from workbench.competence.drafts import Noun
from workbench.competence.families.common import is_named
from workbench.competence.prepositions import MOVING, moving_preposition, resting_preposition
from workbench.competence.word_lists import any_cooks_choice, equals, listed
from workbench.competence.wording.replies import replies
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import lexicon
from workbench.quiz.cooking.cases import Case
from workbench.quiz.offers import Distractor, Offer
from workbench.recipes.kitchen.model import Moment, Utensil

_HEATED = ("pan", "bakeware")
_HOLDING = (*_HEATED, "bowl")


def equipment(case: Case) -> Offer | None:
    form, recipe = case.answer, case.recipe
    if not isinstance(form, Equipment) or form.holding or form.cue == "another":
        return None
    own = next((u for u in recipe.kitchen.utensils if recipe.name(u).name == form.noun.name), None)
    sort = own.sort if own else "tool" if case.draft.rule.startswith("implicit.tool") else ""
    moments = [recipe.kitchen.moments[event] for event in case.question.evidence.events]
    moments += [clause.moment for clause in case.meant]
    said = " ".join((case.question.question, *case.question.answers, *map(recipe.sentence, moments)))
    taken = english.content_words(said).union(*(_names(utensil) for moment in moments for utensil in _at(moment)))
    taken |= {english.head(name) for clause in case.meant for name in any_cooks_choice(clause.event.sense)}
    others = [u for u in recipe.kitchen.utensils if taken.isdisjoint(_names(u)) and _can_be(case, u, sort)]
    others = [u for u in others if u.sort != sort or sort == "tool" or _are_two(u, form.noun.name)]
    others = [u for u in others if not _are_for_one_purpose(u.name, form.noun.name)]
    distractors = []
    for other in sorted(others, key=lambda utensil: (not is_named(utensil), utensil.sort != sort)):
        noun, step = recipe.naming.utensils.unranked(other), recipe.prover.step(other.event)
        fits = case.draft.stranded in ("", "with", resting_preposition(other.name))
        if fits and not recipe.name(other).is_garbled and recipe.name(other).article == "the":
            verb = "uses" if is_named(other) else "needs"
            why = f"step {step} {verb} {english.indefinite(noun.name)} for something else"
            distractors.append(Distractor(_worded(case, _elsewhere(form, noun.name)), why, frozenset(_names(other))))
    return Offer(_worded(case, replace(form, cue="")), distractors)


def _at(moment: Moment) -> list[Utensil]:
    uses = (*moment.position.uses, moment.left_at.vessel, *moment.tools)
    return [*moment.utensils.values(), *(use.utensil for use in uses if use)]


def _names(utensil: Utensil) -> set[str]:
    return {english.head(utensil.name), *equals(utensil.name)}


def _are_two(vessel: Utensil, name: str) -> bool:
    """A recipe may call any pot 'the pan', and any tin 'the dish'."""
    return is_named(vessel) and vessel.sort != "bakeware" and listed("any_vessel").isdisjoint((vessel.name, name))


def _are_for_one_purpose(first: str, second: str) -> bool:
    """'The baking pan' may be 'the baking dish'."""
    return any(word.endswith("ing") for word in set(first.split()[:-1]) & set(second.split()[:-1]))


def _can_be(case: Case, utensil: Utensil, sort: str) -> bool:
    """Nobody fries in a bowl, or adds salt to a sieve."""
    if english.is_plural(utensil.name) and utensil.sort != "tool":
        return False
    if english.head(utensil.name) in listed("no_equipment_to_offer"):
        return False
    if sort == "tool":
        return english.head(utensil.name) in lexicon().noun_lists["tools"]
    kind = case.meant[0].event.kind if case.meant else ""
    if kind in ("cook", "bake"):
        return utensil.sort in _HEATED and sort in _HEATED
    if kind == "mix" and utensil.sort == "bakeware":
        return False
    is_laid = kind in ("move", "serve", "") and utensil.sort == "surface" and is_named(utensil)
    return (utensil.sort in _HOLDING or is_laid) and sort in (*_HOLDING, "surface")


def _elsewhere(form: Equipment, name: str) -> Equipment:
    """With the answer's article, and the preposition that the place takes."""
    preposition = form.preposition
    if preposition in MOVING:
        preposition = resting_preposition(name)
    elif preposition in MOVING.values():
        preposition = moving_preposition(name)
    return Equipment(Noun(name), preposition, is_new=form.is_new or form.noun.article != "the")


def _worded(case: Case, form: Equipment) -> str:
    return replies((form,), case.asked.style)[0]
