"""A food that moves, asked about in the place that it leaves and in the one that it goes to.

Alone, either question may be too slight to ask. Together they tell whether a reader has followed the food.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from workbench.competence.drafts import Clause, Draft, Noun, keys_of
from workbench.competence.families.common import PLACES, about, is_named
from workbench.competence.families.sightings import (
    UNEVENTFUL,
    Sighting,
    enhanced,
    is_said_to_be_at,
    lying,
    seen_before,
    seen_during,
)
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed, says
from workbench.competence.wording.phrases import pronoun
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import is_food
from workbench.recipes.kitchen.model import Food, Moment, Position
from workbench.recipes.reading.model import Origin, Role

_MAX_STEPS = 6
# What food is in when it goes into the oven, or the fridge. From anything else it would be moved first.
_CARRIED_IN = {"bake": ("bakeware", "pan"), "rest": ("bakeware", "bowl")}


def two_places(recipe: Recipe) -> Iterator[Draft]:
    """Boil the [pasta] in a [pot|H]. Transfer the [pasta] to a [baking dish|H]. Add the [cheese].
    -> Where is the pasta when you add the cheese? in the baking dish
    """
    if recipe.naming.is_dense:  # the paper's style asks about every place already
        return
    followed: set[int] = set()
    for leaving in (sighting for clause in recipe.done for sighting in seen_before(recipe, clause)):
        if not followed.isdisjoint(leaving.thing.keys) or not _says_it_leaves(leaving) or not _is_sure(recipe, leaving):
            continue
        if later := min(_seen_elsewhere(recipe, leaving), key=_dullness, default=None):
            earlier = max((leaving, *_seen_there_earlier(recipe, leaving)), key=_trust)
            followed |= leaving.thing.keys
            yield from (replace(sighting.draft, fact=None) for sighting in (earlier, later))


def _says_it_leaves(sighting: Sighting) -> bool:
    clause = sighting.clause
    if clause.event.kind in ("add", "move"):
        return any(adjunct.role is Role.DESTINATION for adjunct in sighting.draft.fixed)
    if clause.event.kind == "prepare" or (clause.event.kind == "cook" and clause.stated):
        now = clause.moment.position.habitat
        return sighting.place.utensil.is_appliance or (now is not None and now.origin is Origin.WRITTEN)
    return clause.event.kind == "drain"


def _seen_there_earlier(recipe: Recipe, leaving: Sighting) -> Iterator[Sighting]:
    for moment in recipe.history.lineage(leaving.clause.index)[:-1]:
        for sighting in seen_during(recipe, recipe.clause_of[moment]) if moment in recipe.clause_of else ():
            is_the_same = sighting.thing.name == leaving.thing.name and sighting.place.utensil is leaving.place.utensil
            if is_the_same and not sighting.slight and _is_sure(recipe, sighting):
                yield sighting


def _seen_elsewhere(recipe: Recipe, leaving: Sighting) -> Iterator[Sighting]:
    """In the steps that follow, for as long as the food can go by the same name."""
    thing, left = leaving.thing, _names_of_place(recipe, leaving)
    steps = ((c, _holder(c.moment.inputs, thing)) for c in recipe.done if c.index > leaving.clause.index)
    for clause, holder in [(clause, holder) for clause, holder in steps if holder][:_MAX_STEPS]:
        if holder.lines != leaving.food.lines and not _keeps_its_name(recipe, clause.moment, thing, holder):
            return
        for sighting in (*_worked_on(recipe, clause, thing, holder), *_added_to(recipe, clause, thing, holder)):
            if _is_sure(recipe, sighting) and left.isdisjoint(_names_of_place(recipe, sighting)):
                yield sighting
        kind = clause.event.kind
        if kind == "bake" or (kind == "cook" and is_food(english.head(thing.name), "uncooked")):
            return


def _holder(foods: Iterable[Food], thing: Noun) -> Food | None:
    return next((food for food in foods if food.keys & thing.keys), None)


def _keeps_its_name(recipe: Recipe, moment: Moment, thing: Noun, holder: Food) -> bool:
    """Chicken is still chicken in a stew, but eggs are lost in a batter."""
    if thing.is_vague:
        return False
    lines = [leaf.line for leaf in holder.ingredients if leaf.key in thing.keys]
    if english.head(thing.name) != "mixture" and any(recipe.is_of_sort(line, "substantial") for line in lines):
        return True
    return [noun.name for noun in recipe.naming.whole(moment, holder)] == [thing.name]


def _worked_on(recipe: Recipe, clause: Clause, thing: Noun, holder: Food) -> Iterator[Sighting]:
    """By its earlier name, unless the step gives it another: what goes into the oven is the batter, not the cake."""
    for sighting in (*seen_before(recipe, clause), *seen_during(recipe, clause)):
        draft = sighting.draft
        is_called_so = english.head(sighting.thing.name) == english.head(thing.name) or not clause.stated
        agrees = draft.objects or pronoun([sighting.thing]) is pronoun([thing])
        if sighting.food is holder and is_called_so and agrees and _is_a_moment_to_ask(sighting):
            yield sighting._replace(draft=replace(draft, thing=thing, objects=draft.objects and (pronoun([thing]),)))


def _is_a_moment_to_ask(sighting: Sighting) -> bool:
    kind, now = sighting.clause.event.kind, sighting.clause.moment.position.habitat
    if sighting.draft.rule.endswith("before"):
        return sighting.place.utensil.sort in _CARRIED_IN.get(kind, ()) or _says_it_leaves(sighting)
    has_stayed = now is not None and now.utensil is sighting.place.utensil
    return has_stayed and (not sighting.slight or (sighting.slight == UNEVENTFUL and kind in ("tend", "cook")))


def _added_to(recipe: Recipe, clause: Clause, thing: Noun, holder: Food) -> Iterator[Sighting]:
    """The step adds something else to the vessel that the food is in."""
    moment, event, position = clause.moment, clause.event, clause.moment.before.get(holder, Position())
    place, now = position.vessel, moment.position.habitat
    if place is None or now is None or now.utensil is not place.utensil or thing.is_vague:
        return
    says_it_adds = event.verb == "add" or (event.kind == "add" and event.particle == "in")
    names_others = clause.stated and not clause.is_vague and keys_of(clause.objects).isdisjoint(holder.keys)
    if says_it_adds and names_others and clause in recipe.landmarks:
        support = recipe.prover.quoted(moment) + recipe.prover.utensil(place, moment, thing.name)
        answer = (lying(recipe, place),)
        draft = about(clause, "location_change.during", answer, support, f"during {thing.name}", PLACES)
        yield Sighting(enhanced(draft, thing, place), holder, position, place)


def _is_sure(recipe: Recipe, sighting: Sighting) -> bool:
    """Whether the text names the place, and leaves no doubt that the food is in it."""
    draft, place, thing = sighting.draft, sighting.place, sighting.thing
    arrival = recipe.kitchen.moments[place.since]
    if draft.flaw or draft.slight or thing.article != "the" or thing.name == "dish":
        return False
    if not is_named(place.utensil) or english.head(place.utensil.name) in listed("no_equipment_to_offer"):
        return False
    if not is_said_to_be_at(arrival, place) or says(recipe.sentence(arrival), "unsettled_by_a_step"):
        return False
    return recipe.history.is_settled(sighting.clause.index) or _is_traced(recipe, sighting, arrival)


def _is_traced(recipe: Recipe, sighting: Sighting, arrival: Moment) -> bool:
    """A step plainly puts the food there, and each since has plainly gone on with it."""
    place, thing = sighting.place, sighting.thing
    is_written = any(u is place.utensil and entity.origin is Origin.WRITTEN for entity, u in arrival.utensils.items())
    lineage = recipe.history.lineage(sighting.clause.index)
    steps = [moment for moment in lineage if moment.event.index >= place.since and _holder(moment.inputs, thing)]
    is_put_there = bool(steps) and (thing.is_loose or _names(steps[0], thing))  # and not carried in something else
    return is_written and is_put_there and all(_plainly_takes_up(recipe, moment, thing) for moment in steps)


def _names(moment: Moment, thing: Noun) -> bool:
    return bool(_holder((r.food for entity, r in moment.referents.items() if entity.origin is Origin.WRITTEN), thing))


def _plainly_takes_up(recipe: Recipe, moment: Moment, thing: Noun) -> bool:
    """The step names the food, or goes on with it from the step before."""
    earlier = [other for other in recipe.kitchen.done if other.event.index < moment.event.index and other.outputs]
    return _names(moment, thing) or bool(earlier and _holder(earlier[-1].outputs, thing))


def _names_of_place(recipe: Recipe, sighting: Sighting) -> set[str]:
    nouns = [recipe.name(use.utensil) for use in (sighting.place, sighting.position.vessel) if use]
    return {name for noun in nouns for name in (noun.name, *noun.also)}


def _dullness(sighting: Sighting) -> tuple[bool, bool]:
    return sighting.slight == UNEVENTFUL, bool(sighting.slight)


def _trust(sighting: Sighting) -> float:
    return round(sighting.clause.moment.trust.state, 1)
