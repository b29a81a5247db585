"""Where a food is, against where it was (Algorithm 2)."""

from collections.abc import Iterator

from workbench.competence.answers import Equipment
from workbench.competence.drafts import Clause, Deed, Draft
from workbench.competence.families.common import (
    DENSE,
    IN_THE_SENTENCE,
    UNNAMED_PLACE,
    UNSETTLED,
    Family,
    at_landmark,
    is_named,
)
from workbench.competence.families.moves import two_places
from workbench.competence.families.sightings import Sighting, is_said_to_be_at, lying, seen_before, seen_during
from workbench.competence.prepositions import MOVING, moving_preposition
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed
from workbench.competence.wording.phrases import as_one
from workbench.language.en import inflection as english
from workbench.recipes.kitchen.model import Moment, Use
from workbench.recipes.reading.model import Role

_CHANGING = ("cook", "bake", "prepare", "drain", "mix", "dress", "dip")


def during(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Put the [dough] in a [pan|H]. Press the [plums] into the [dough].
    -> Where is the dough when you press the plums into it? still in the pan
    """
    return (_weighed(recipe, sighting) for sighting in seen_during(recipe, clause))


def before(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Whisk the [eggs] in a [bowl|H]. Pour the [eggs] into a [pan|H].
    -> Where are the eggs just before you pour them into the pan? in the bowl
    """
    return (_weighed(recipe, sighting) for sighting in seen_before(recipe, clause))


def after(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Fry the [fish]. Transfer the [fish] to a [rack|H]. -> Where does the fish go after you fry it? onto a rack"""
    places, sources = clause.said(Role.DESTINATION), recipe.history.sources[clause.index]
    is_one_move = clause.event.kind == "move" and len(places) == len(sources) == len(clause.brief) == 1
    if not is_one_move or clause.flaw or clause.is_vague or not recipe.history.is_settled(clause.index):
        return
    (place,), (thing,), mark = places, clause.brief, _last_change(recipe, sources[0])
    utensil = place.utensil
    if mark is None or utensil is None or not is_named(utensil) or len(place.nouns) > 1 or thing.article != "the":
        return
    if [english.head(noun.name) for noun in mark.nouns] == [english.head(thing.name)]:
        is_new = utensil.event == clause.index and not utensil.is_appliance
        towards = MOVING.get(place.preposition) or moving_preposition(utensil.name)
        answer = (Equipment(place.nouns[0], towards, is_new),)
        support = recipe.prover.quoted(mark.clause.moment) + recipe.prover.quoted(clause.moment, place.span)
        draft = at_landmark("location_change.after", mark, answer, support, "enhanced")
        draft.thing, draft.fact = mark.nouns[0], ("put", clause.index)
        draft.tracks = "goes"
        yield draft


def _last_change(recipe: Recipe, source: Moment) -> Deed | None:
    """The last step that the food has come through, if it worked on the food and can be pointed at."""
    for moment in reversed(recipe.history.lineage(source.event.index)):
        event = moment.event
        if event.sense not in listed("passing") and event.kind != "remove":
            is_a_change = event.kind in _CHANGING or event.sense in listed("transforming")
            return (
                recipe.landmarks.get(recipe.clause_of[moment]) if is_a_change and moment in recipe.clause_of else None
            )
    return None


def waiting(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Put the [dough] in the [fridge|H]. Peel the [pears]. Roll the [dough].
    -> Where is the dough while you peel the pears? in the fridge
    """
    moment, place = clause.moment, clause.moment.left_at.habitat
    if place is None or len(moment.outputs) != 1 or not _is_put_there(recipe, moment, place):
        return
    mark, nouns = _done_elsewhere(recipe, clause, place), recipe.naming.whole(moment, moment.outputs[0])
    if mark and len(nouns) <= 2 and not any(noun.is_vague for noun in nouns):
        thing, meanwhile = as_one(nouns), mark.clause.moment
        support = recipe.prover.quoted(meanwhile) + recipe.prover.utensil(place, meanwhile, thing.name)
        draft = at_landmark("location_change.waiting", mark, (lying(recipe, place),), support, "enhanced")
        draft.thing, draft.fact, draft.tracks = thing, ("was", place.utensil), "lies"
        has_its_name = any(english.head(noun.name) == english.head(thing.name) for noun in mark.nouns)
        draft.slight_if(has_its_name, "the foods have one name")
        yield draft


def _is_put_there(recipe: Recipe, moment: Moment, place: Use) -> bool:
    """Whether this step or the one before says that the food goes to the place."""
    latest = [earlier.event for earlier in recipe.history.lineage(moment.event.index)[-2:]]
    is_moved = any(event.index == place.since and event.kind in ("move", "rest", "remove") for event in latest)
    is_a_place = is_named(place.utensil) and english.head(place.utensil.name) != "surface"
    is_certain = is_said_to_be_at(moment, place) and recipe.history.is_settled(moment.event.index)
    return is_moved and is_a_place and is_certain


def _done_elsewhere(recipe: Recipe, clause: Clause, place: Use) -> Deed | None:
    """The first work on another food before this one is taken up again."""
    sequels = recipe.history.sequels[clause.index]
    resumed = sequels[0].event.index if len(sequels) == 1 else 0
    for other, mark in recipe.landmarks.items():
        if not clause.index < other.index < resumed or recipe.history.leads_to(clause.index, other.index):
            continue
        is_there = any(use.utensil is place.utensil for use in other.moment.position.uses)
        is_work = other.event.kind in ("cook", "mix", "prepare", "bake") and other.moment.objects
        if is_work and not is_there and not other.is_vague:
            return mark
    return None


def _weighed(recipe: Recipe, sighting: Sighting) -> Draft:
    draft, clause, thing, place = sighting.draft, sighting.clause, sighting.thing, sighting.place
    draft.slight_if(sighting.slight, sighting.slight)
    sources = recipe.history.sources[clause.index]
    was_put_there = any(is_said_to_be_at(source, place) for source in sources)
    draft.slight_if(not is_named(place.utensil) or not was_put_there, UNNAMED_PLACE)
    draft.slight_if(not all(recipe.history.is_settled(s.event.index) for s in sources), UNSETTLED)
    draft.slight_if(thing.article not in ("the", ""), "it is only some of the food")
    draft.slight_if(clause.has_in_its_sentence(recipe.kitchen.moments[place.since].event.span), IN_THE_SENTENCE)
    return draft


FAMILY = Family(DENSE, event_rules=(waiting, during, before, after), recipe_rules=(two_places,))
