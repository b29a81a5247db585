"""Where a food lies at one step, whether or not that is worth asking."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from workbench.competence.answers import Equipment
from workbench.competence.drafts import Adjunct, Answer, Clause, Draft, Noun
from workbench.competence.families.common import (
    IN_THE_SENTENCE,
    PLACES,
    about,
    first_flaw,
)
from workbench.competence.naming.utensil_names import short_name, verb_implies
from workbench.competence.prepositions import resting_preposition
from workbench.competence.recipe import Recipe
from workbench.competence.wording.phrases import as_one, pronoun
from workbench.language.en import inflection as english
from workbench.recipes.kitchen.model import Food, Moment, Position, Referent, Use
from workbench.recipes.reading.kinds import habitat_sort
from workbench.recipes.reading.model import Origin, Role

UNEVENTFUL = "nothing else happens to the food there"
_MAX_SUBJECTS = 3
_IN_PLACE = ("mix", "cook", "bake", "rest", "dress", "prepare", "tend")


class Sighting(NamedTuple):
    """A food in its place. Its draft is yet to be weighed: `slight` is why it is not worth asking by itself."""

    draft: Draft
    food: Food
    position: Position
    place: Use
    slight: str = ""

    @property
    def clause(self) -> Clause:
        assert self.draft.clause is not None
        return self.draft.clause

    @property
    def thing(self) -> Noun:
        assert self.draft.thing is not None
        return self.draft.thing


def seen_during(recipe: Recipe, clause: Clause) -> Iterator[Sighting]:
    moment, event = clause.moment, clause.event
    receiving = next((a for a in clause.said(Role.DESTINATION) if a.nouns and not a.utensil), None)
    if receiving:
        nouns, referents = receiving.nouns, [r for r in moment.targets if r.entity.origin is Origin.WRITTEN]
    elif event.kind in _IN_PLACE and not moment.targets and event.verb not in ("fill", "line", "keep", "leave"):
        nouns, referents = clause.brief, list(moment.objects)
    else:
        return
    now, earlier = moment.position.habitat, _position_before(clause, referents).habitat
    if now is None or earlier is None or not 0 < len(nouns) <= 2:
        return
    if (event.kind == "prepare" and now.origin is Origin.INFERRED) or verb_implies(event.sense, now.utensil.name):
        return
    thing, has_stayed = as_one(nouns), now.utensil is earlier.utensil
    support = recipe.prover.utensil(earlier if has_stayed else now, moment, thing.name)
    support = replace(recipe.prover.quoted(moment), reasoning=()) + support + recipe.prover.quoted(moment)
    if not has_stayed:
        support += recipe.prover.moved(earlier, thing.name)
    partners = clause.of(Role.CO_PATIENT) if event.kind in ("mix", "dress") else []
    answer = _whereabouts(recipe, moment, now, earlier)
    draft = about(clause, "location_change.during", answer, support, f"during {thing.name}", PLACES, partners)
    draft.fixed += (replace(receiving, nouns=(pronoun(nouns),)),) if receiving else ()
    draft.objects = None if receiving else (pronoun(nouns),)
    is_eventful = (receiving or partners or event.kind == "rest") and event.particle != "aside"
    slight = first_flaw(
        (not is_eventful, UNEVENTFUL),
        (thing.is_vague or all(r.holder.is_medium for r in referents), "the place matters little"),
        (any(n.name in thing.name for a in partners for n in a.nouns), "the food would be its own partner"),
        (not has_stayed, IN_THE_SENTENCE),
    )
    yield Sighting(enhanced(draft, thing, earlier), referents[0].holder, moment.position, earlier, slight)


def _whereabouts(recipe: Recipe, moment: Moment, now: Use, earlier: Use) -> Answer:
    noun, cue = recipe.name(now.utensil), ""
    if now.utensil is earlier.utensil:
        cue = "still"
    elif english.head(now.utensil.name) == english.head(earlier.utensil.name):
        noun, cue = Noun(short_name(now.utensil.name), also=(noun.name, *noun.also)), "another"
    place, vessel = Equipment(noun, resting_preposition(now.utensil.name), False, cue), moment.position.vessel
    return (place, lying(recipe, vessel)) if vessel and vessel is not now else (place,)


def seen_before(recipe: Recipe, clause: Clause) -> Iterator[Sighting]:
    moment, event = clause.moment, clause.event
    if event.kind in ("adjust", "discard", "") or any(adjunct.utensil for adjunct in clause.said(Role.SOURCE)):
        return
    for thing, referents in _subjects(clause):
        position = _position_before(clause, referents)
        earlier, now = position.habitat, moment.position.habitat
        if earlier is None or (now and now.utensil is earlier.utensil):
            continue
        moves = event.kind in ("add", "move", "dip", "drain", "serve", "prepare")
        if now is None and not moves and not earlier.utensil.is_appliance:
            continue  # it may well not have moved
        answer = tuple(lying(recipe, use) for use in (earlier, position.vessel) if use)
        support = recipe.prover.quoted(moment) + recipe.prover.utensil(earlier, moment, thing.name)
        goes_to = [goal for goal in clause.of(Role.DESTINATION)[:1] if _may_be_named(recipe, clause, goal)]
        draft = about(clause, "location_change.before", answer, support, f"before {thing.name}", showing=goes_to)
        draft.objects = (pronoun([thing]),)
        slight = first_flaw(
            (now and now.utensil.is_appliance and not earlier.utensil.is_appliance, "it stays in its vessel"),
            (event.kind not in ("add", "move") or not goes_to, "the step does not say that it moves"),
        )
        yield Sighting(enhanced(draft, thing, earlier), referents[0].holder, position, earlier, slight)


def _may_be_named(recipe: Recipe, clause: Clause, goal: Adjunct) -> bool:
    is_understood = clause.event.verb in ("add", "pour") and goal.utensil not in recipe.naming.utensils.unclear
    return goal.usable and len(goal.nouns) == 1 and (goal.stated or is_understood)


def is_said_to_be_at(moment: Moment, place: Use) -> bool:
    if place.utensil.is_appliance:
        return moment.event.kind in ("move", "rest") and place.utensil in moment.utensils.values()
    return place.utensil.sort != "station"


def _subjects(clause: Clause) -> list[tuple[Noun, list[Referent]]]:
    """Each food among the objects. The parts of one mixture go together."""
    subjects = []
    for holder in dict.fromkeys(referent.holder for referent in clause.moment.objects):
        nouns = tuple(noun for noun in clause.objects if noun.keys & holder.keys)
        referents = [r for r in clause.moment.objects if r.holder is holder and not r.food.is_finish]
        if referents and 0 < len(nouns) <= _MAX_SUBJECTS:
            subjects.append((as_one(nouns), referents))
    return subjects


def lying(recipe: Recipe, use: Use) -> Equipment:
    is_one_of_several = use.utensil in recipe.naming.utensils.unclear
    return Equipment(recipe.name(use.utensil), resting_preposition(use.utensil.name), is_one_of_several)


def _position_before(clause: Clause, referents: list[Referent]) -> Position:
    """Where the foods were, if they were all in one place of a known sort."""
    positions = [clause.moment.before.get(referent.holder, Position()) for referent in referents]
    utensils = {position.habitat.utensil if position.habitat else None for position in positions}
    is_known = len(utensils) == 1 and all(u is None or habitat_sort(u.name) for u in utensils)
    return positions[0] if is_known else Position()


def enhanced(draft: Draft, thing: Noun, place: Use) -> Draft:
    draft.thing, draft.subset, draft.inferred, draft.fact = thing, "enhanced", True, (draft.rule, place.utensil)
    draft.tracks = "lies"
    roles = PLACES if draft.rule.endswith("before") else (Role.CO_PATIENT, Role.TIME, Role.SHAPE)
    draft.optional = tuple(adjunct for adjunct in draft.optional if adjunct.stated and adjunct.role in roles)
    draft.unsound_if(thing.article == "the remaining", "the text does not say where the rest was kept")
    return draft
