"""Where a food is, against where it was (Algorithm 2)."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.competence.answers import Equipment
from workbench.competence.drafts import Adjunct, Answer, Clause, Deed, Draft, Noun
from workbench.competence.families.common import (
    DENSE,
    IN_THE_SENTENCE,
    PLACES,
    UNNAMED_PLACE,
    UNSETTLED,
    Family,
    about,
    at_landmark,
    is_named,
)
from workbench.competence.naming.utensil_names import short_name, verb_implies
from workbench.competence.prepositions import resting_preposition
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed
from workbench.competence.wording.phrases import as_one, pronoun
from workbench.language.en import inflection as english
from workbench.recipes.kitchen.model import Moment, Position, Referent, Use
from workbench.recipes.reading.kinds import habitat_sort
from workbench.recipes.reading.model import Origin, Role

_MAX_SUBJECTS = 3
_CHANGING = ("cook", "bake", "prepare", "drain", "mix", "dress", "dip")
_TOWARDS = {"in": "into", "on": "onto"}
_IN_PLACE = ("mix", "cook", "bake", "rest", "dress", "prepare", "tend")


def during(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Put the [dough] in a [pan|H]. Press the [plums] into the [dough].
    -> Where is the dough when you press the plums into it? still in the pan
    """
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
    draft.slight_if(not is_eventful, "nothing else happens to the food there")
    draft.slight_if(thing.is_vague or all(r.holder.is_medium for r in referents), "the place matters little")
    draft.slight_if(any(n.name in thing.name for a in partners for n in a.nouns), "the food would be its own partner")
    draft.slight_if(not has_stayed, IN_THE_SENTENCE)
    yield _enhanced(recipe, draft, thing, earlier)


def _whereabouts(recipe: Recipe, moment: Moment, now: Use, earlier: Use) -> Answer:
    noun, cue = recipe.name(now.utensil), ""
    if now.utensil is earlier.utensil:
        cue = "still"
    elif english.head(now.utensil.name) == english.head(earlier.utensil.name):
        noun, cue = Noun(short_name(now.utensil.name), also=(noun.name, *noun.also)), "another"
    place, vessel = Equipment(noun, resting_preposition(now.utensil.name), False, cue), moment.position.vessel
    return (place, _lying(recipe, vessel)) if vessel and vessel is not now else (place,)


def before(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Whisk the [eggs] in a [bowl|H]. Pour the [eggs] into a [pan|H].
    -> Where are the eggs just before you pour them into the pan? in the bowl
    """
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
        answer = tuple(_lying(recipe, use) for use in (earlier, position.vessel) if use)
        support = recipe.prover.quoted(moment) + recipe.prover.utensil(earlier, moment, thing.name)
        goes_to = [goal for goal in clause.of(Role.DESTINATION)[:1] if _may_be_named(recipe, clause, goal)]
        draft = about(clause, "location_change.before", answer, support, f"before {thing.name}", showing=goes_to)
        draft.objects = (pronoun([thing]),)
        draft.slight_if(now and now.utensil.is_appliance and not earlier.utensil.is_appliance, "it stays in its vessel")
        draft.slight_if(event.kind not in ("add", "move") or not goes_to, "the step does not say that it moves")
        yield _enhanced(recipe, draft, thing, earlier)


def _may_be_named(recipe: Recipe, clause: Clause, goal: Adjunct) -> bool:
    is_understood = clause.event.verb in ("add", "pour") and goal.utensil not in recipe.naming.utensils.unclear
    return goal.usable and len(goal.nouns) == 1 and (goal.stated or is_understood)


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
        resting = place.preposition if place.preposition in _TOWARDS else resting_preposition(utensil.name)
        answer = (Equipment(place.nouns[0], _TOWARDS.get(resting, resting), is_new),)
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
        draft = at_landmark("location_change.waiting", mark, (_lying(recipe, place),), support, "enhanced")
        draft.thing, draft.fact, draft.tracks = thing, ("was", place.utensil), "lies"
        has_its_name = any(english.head(noun.name) == english.head(thing.name) for noun in mark.nouns)
        draft.slight_if(has_its_name, "the foods have one name")
        yield draft


def _is_put_there(recipe: Recipe, moment: Moment, place: Use) -> bool:
    """Whether this step or the one before says that the food goes to the place."""
    latest = [earlier.event for earlier in recipe.history.lineage(moment.event.index)[-2:]]
    is_moved = any(event.index == place.since and event.kind in ("move", "rest", "remove") for event in latest)
    is_a_place = is_named(place.utensil) and english.head(place.utensil.name) != "surface"
    is_certain = _is_said_to_be_at(moment, place) and recipe.history.is_settled(moment.event.index)
    return is_moved and is_a_place and is_certain


def _done_elsewhere(recipe: Recipe, clause: Clause, place: Use) -> Deed | None:
    """The first work on another food before this one is taken up again."""
    sequels = recipe.history.sequels[clause.index]
    resumed = sequels[0].event.index if len(sequels) == 1 else 0
    for other, mark in recipe.landmarks.items():
        if not clause.index < other.index < resumed or recipe.history.leads_to(clause.index, other.index):
            continue
        position = other.moment.position
        is_there = any(use and use.utensil is place.utensil for use in (position.vessel, position.appliance))
        is_work = other.event.kind in ("cook", "mix", "prepare", "bake") and other.moment.objects
        if is_work and not is_there and not other.is_vague:
            return mark
    return None


def _is_said_to_be_at(moment: Moment, place: Use) -> bool:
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


def _lying(recipe: Recipe, use: Use) -> Equipment:
    is_one_of_several = use.utensil in recipe.naming.utensils.unclear
    return Equipment(recipe.name(use.utensil), resting_preposition(use.utensil.name), is_one_of_several)


def _position_before(clause: Clause, referents: list[Referent]) -> Position:
    """Where the foods were, if they were all in one place of a known sort."""
    positions = [clause.moment.before.get(referent.holder, Position()) for referent in referents]
    utensils = {position.habitat.utensil if position.habitat else None for position in positions}
    is_known = len(utensils) == 1 and all(u is None or habitat_sort(u.name) for u in utensils)
    return positions[0] if is_known else Position()


def _enhanced(recipe: Recipe, draft: Draft, thing: Noun, place: Use) -> Draft:
    assert draft.clause is not None
    draft.thing, draft.subset, draft.inferred, draft.fact = thing, "enhanced", True, (draft.rule, place.utensil)
    draft.tracks = "lies"
    roles = PLACES if draft.rule.endswith("before") else (Role.CO_PATIENT, Role.TIME, Role.SHAPE)
    draft.optional = tuple(adjunct for adjunct in draft.optional if adjunct.stated and adjunct.role in roles)
    draft.unsound_if(thing.article == "the remaining", "the text does not say where the rest was kept")
    sources = recipe.history.sources[draft.clause.index]
    was_put_there = any(_is_said_to_be_at(source, place) for source in sources)
    draft.slight_if(not is_named(place.utensil) or not was_put_there, UNNAMED_PLACE)
    draft.slight_if(not all(recipe.history.is_settled(s.event.index) for s in sources), UNSETTLED)
    draft.slight_if(thing.article not in ("the", ""), "it is only some of the food")
    draft.slight_if(draft.clause.has_in_its_sentence(recipe.kitchen.moments[place.since].event.span), IN_THE_SENTENCE)
    return draft


FAMILY = Family(DENSE, event_rules=(waiting, during, before, after))
