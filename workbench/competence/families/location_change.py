"""Where a food is, against where it was (Algorithm 2)."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.competence.answers import Equipment
from workbench.competence.drafts import Answer, Clause, Draft, Noun
from workbench.competence.families.common import DENSE, IN_THE_SENTENCE, PLACES, UNNAMED_PLACE, UNSETTLED, Family, about, at_landmark, is_named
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
_IN_PLACE = ("mix", "cook", "bake", "rest", "dress", "prepare", "tend")


def during(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Put the [dough] in a [pan|H]. Press the [plums] into the [dough].
    -> Where is the dough when you press the plums into it? still in the pan
    """
    moment, event = clause.moment, clause.moment.event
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
    draft.slight_if(not receiving and not partners and event.kind != "rest" or event.particle == "aside", "nothing else happens to the food there")
    draft.slight_if(thing.is_vague or all(referent.holder.is_medium for referent in referents), "the place matters little")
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
    moment, event = clause.moment, clause.moment.event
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
        is_told_apart = [a for a in clause.of(Role.DESTINATION)[:1] if a.stated or a.utensil not in recipe.naming.utensils.unclear]
        goes_to = [a for a in is_told_apart if a.usable and len(a.nouns) == 1 and (event.verb in ("add", "pour") or a.stated)]
        draft = about(clause, "location_change.before", answer, support, f"before {thing.name}", showing=goes_to)
        draft.objects = (pronoun([thing]),)
        draft.slight_if(now and now.utensil.is_appliance and not earlier.utensil.is_appliance, "it stays in its vessel")
        draft.slight_if(event.kind not in ("add", "move") or not goes_to, "the step does not say that it moves")
        yield _enhanced(recipe, draft, thing, earlier)


def after(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Fry the [fish]. Transfer the [fish] to a [rack|H]. -> Where does the fish go after you fry it? onto a rack"""
    moment, sources = clause.moment, recipe.history.sources[clause.index]
    places = clause.said(Role.DESTINATION)
    if moment.event.kind != "move" or len(places) != 1 or not sources or clause.flaw or len(clause.brief) != 1:
        return
    source = next((m for m in reversed(recipe.history.lineage(sources[0].event.index)) if m.event.sense not in listed("passing") and m.event.kind != "remove"), None)
    mark = recipe.landmarks.get(recipe.clause_of[source]) if source in recipe.clause_of else None
    utensil, thing = places[0].utensil, clause.brief[0]
    if mark is None or utensil is None or not is_named(utensil) or len(places[0].nouns) > 1 or len(sources) > 1:
        return
    is_changed = mark.clause.moment.event.kind in ("cook", "bake", "prepare", "drain", "mix", "dress", "dip") or mark.clause.moment.event.sense in listed("transforming")
    if is_changed and not thing.is_vague and recipe.history.is_settled(clause.index) and [english.head(noun.name) for noun in mark.nouns] == [english.head(thing.name)] and thing.article == "the":
        is_new = utensil.event == clause.index and not utensil.is_appliance
        answer = (Equipment(places[0].nouns[0], f"{resting_preposition(utensil.name)}to".replace("underto", "under"), is_new),)
        support = recipe.prover.quoted(mark.clause.moment) + recipe.prover.quoted(moment, places[0].span)
        draft = at_landmark("location_change.after", mark, answer, support, "enhanced")
        draft.thing, draft.fact = mark.nouns[0], ("place", utensil)
        yield draft


def waiting(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Put the [dough] in the [fridge|H]. Peel the [pears]. Roll the [dough].
    -> Where is the dough while you peel the pears? in the fridge
    """
    moment, history = clause.moment, recipe.history
    place, sequels = moment.left_at.habitat, history.sequels[clause.index]
    if place is None or len(sequels) != 1 or not is_named(place.utensil) or len(moment.outputs) != 1:
        return
    is_put_there = any(m.event.index == place.since and m.event.kind in ("move", "rest", "remove") for m in history.lineage(clause.index)[-2:])
    meanwhile = [
        mark
        for other, mark in recipe.landmarks.items()
        if clause.index < other.index < sequels[0].event.index and other.moment.objects
        if not any(noun.is_vague for noun in other.brief)
        if other.moment.event.kind in ("cook", "mix", "prepare", "bake") and not history.leads_to(clause.index, other.index)
        if all(use is None or use.utensil is not place.utensil for use in (other.moment.position.vessel, other.moment.position.appliance))
    ]
    nouns = recipe.naming.whole(moment, moment.outputs[0])
    is_known = is_put_there and english.head(place.utensil.name) != "surface" and _is_said_to_be_at(moment, place) and history.is_settled(clause.index)
    if is_known and meanwhile and len(nouns) <= 2 and not any(noun.is_vague for noun in nouns):
        thing = as_one(nouns)
        support = recipe.prover.quoted(meanwhile[0].clause.moment) + recipe.prover.utensil(place, meanwhile[0].clause.moment, thing.name)
        draft = at_landmark("location_change.waiting", meanwhile[0], (_lying(recipe, place),), support, "enhanced")
        draft.thing, draft.fact = thing, ("was", place.utensil)
        draft.slight_if(any(english.head(n.name) == english.head(thing.name) for n in meanwhile[0].nouns), "the foods have one name")
        yield draft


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
    roles = PLACES if draft.rule.endswith("before") else (Role.CO_PATIENT, Role.TIME, Role.SHAPE)
    draft.optional = tuple(adjunct for adjunct in draft.optional if adjunct.stated and adjunct.role in roles)
    draft.unsound_if(thing.article == "the remaining", "the text does not say where the rest was kept")
    sources = recipe.history.sources[draft.clause.index]
    was_put_there = any(_is_said_to_be_at(source, place) for source in sources)
    draft.slight_if(not is_named(place.utensil) or not was_put_there, UNNAMED_PLACE)
    draft.slight_if(not all(recipe.history.is_settled(s.event.index) for s in sources), UNSETTLED)
    draft.slight_if(thing.article not in ("the", ""), "it is only some of the food")
    draft.slight_if(recipe.kitchen.moments[place.since].event.sentence == draft.clause.moment.event.sentence, IN_THE_SENTENCE)
    return draft


FAMILY = Family(DENSE, event_rules=(waiting, during, before, after))
