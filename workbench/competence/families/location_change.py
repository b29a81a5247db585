"""Where a food is, against where it was (Algorithm 2)."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.competence import wording
from workbench.competence.drafts import Clause, Draft, Noun
from workbench.competence.families.common import DENSE, PLACES, Family, about
from workbench.competence.prepositions import resting_preposition
from workbench.competence.recipe import Recipe
from workbench.competence.utensil_names import short_name, verb_implies
from workbench.language.en import inflection as english
from workbench.recipes.kitchen.model import Position, Referent, Use
from workbench.recipes.reading.kinds import habitat_sort
from workbench.recipes.reading.model import Origin, Role

_MAX_SUBJECTS = 3


def during(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Put the [dough] in a [pan|H]. Press the [plums] into the [dough].
    -> Where is the dough when you press the plums into it? still in the pan
    """
    moment, event = clause.moment, clause.moment.event
    now = moment.position.habitat
    receiving = next((a for a in clause.of(Role.DESTINATION) if a.stated and a.nouns and not a.utensil), None)
    if receiving:
        nouns, referents = receiving.nouns, [r for r in moment.targets if r.entity.origin is Origin.WRITTEN]
    elif (
        event.kind in ("mix", "cook", "bake", "rest", "dress", "prepare", "tend")
        and not moment.targets
        and event.verb not in ("fill", "line", "keep", "leave")
    ):
        nouns, referents = clause.objects, list(moment.objects)
    else:
        return
    earlier = _position_before(clause, referents).habitat
    if now is None or earlier is None or not 0 < len(nouns) <= 2:
        return
    if (event.kind == "prepare" and now.origin is Origin.INFERRED) or verb_implies(event.sense, now.utensil.name):
        return
    thing = _as_one(nouns)
    pronoun = (wording.pronoun(nouns),)
    noun, cue = recipe.names[now.utensil], ""
    if now.utensil is earlier.utensil:
        cue = "still"
    elif english.head(now.utensil.name) == english.head(earlier.utensil.name):
        noun, cue = Noun(short_name(now.utensil.name), also=(noun.name, *noun.also)), "another"
    answer = wording.utensil_answer(noun, resting_preposition(now.utensil.name), is_new=False, cue=cue)
    if (vessel := moment.position.vessel) and vessel is not now:
        answer = wording.answer(*answer.forms[:4], *_lying(recipe, vessel))
    support = recipe.prover.quoted(moment)
    if cue != "still":
        support += recipe.prover.utensil(now, moment, thing.name)
    support += (
        recipe.prover.utensil(earlier, moment, thing.name)
        if cue == "still"
        else recipe.prover.moved(earlier, thing.name)
    )
    if cue == "still":  # where it was put comes first
        support = replace(support, reasoning=(*support.reasoning[1:], support.reasoning[0]))
    shown = [replace(receiving, nouns=pronoun)] if receiving else []
    draft = about(
        clause,
        "location_change.during",
        answer,
        support,
        f"during {thing.name}",
        PLACES,
        clause.of(Role.CO_PATIENT) * (event.kind == "mix"),
    )
    draft.fixed, draft.objects = (*draft.fixed, *shown), None if receiving else pronoun
    yield _enhanced(draft, thing, referents)


def before(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Whisk the [eggs] in a [bowl|H]. Pour the [eggs] into a [pan|H].
    -> Where were the whisked eggs before they were poured into the pan? in the bowl
    """
    moment, event = clause.moment, clause.moment.event
    if event.kind in ("adjust", "discard", "") or any(a.stated and a.utensil for a in clause.of(Role.SOURCE)):
        return
    for thing, referents in _subjects(clause):
        position = _position_before(clause, referents)
        earlier, now = position.habitat, moment.position.habitat
        if earlier is None or (now and now.utensil is earlier.utensil):
            continue
        if (
            now is None
            and event.kind not in ("add", "move", "dip", "drain", "serve", "prepare")
            and not earlier.utensil.is_appliance
        ):
            continue  # it may well not have moved
        forms = [_lying(recipe, use) for use in (earlier, position.vessel) if use]
        answer = wording.answer(forms[0][0], *forms[-1][:3], *forms[0][1:])
        support = recipe.prover.quoted(moment) + recipe.prover.utensil(earlier, moment, thing.name)
        goes_to = [
            a
            for a in clause.of(Role.DESTINATION)[:1]
            if a.usable and event.verb in ("add", "pour") and (a.stated or a.utensil not in recipe.names.unclear)
        ]
        draft = about(clause, "location_change.before", answer, support, f"before {thing.name}", showing=goes_to)
        yield _enhanced(draft, thing, referents)


def _subjects(clause: Clause) -> list[tuple[Noun, list[Referent]]]:
    """Each food among the objects. The parts of one mixture go together."""
    subjects = []
    for holder in dict.fromkeys(referent.holder for referent in clause.moment.objects):
        nouns = tuple(noun for noun in clause.objects if noun.keys & holder.keys)
        referents = [r for r in clause.moment.objects if r.holder is holder and not r.food.is_finish]
        if referents and 0 < len(nouns) <= _MAX_SUBJECTS:
            subjects.append((_as_one(nouns), referents))
    return subjects


def _lying(recipe: Recipe, use: Use) -> tuple[str, ...]:
    is_one_of_several = use.utensil in recipe.names.unclear
    return wording.utensil_answer(
        recipe.names[use.utensil], resting_preposition(use.utensil.name), is_one_of_several
    ).forms


def _position_before(clause: Clause, referents: list[Referent]) -> Position:
    """Where the foods were, if they were all in one place of a known sort."""
    positions = [clause.moment.before.get(referent.holder, Position()) for referent in referents]
    utensils = {position.habitat.utensil if position.habitat else None for position in positions}
    is_known = len(utensils) == 1 and all(u is None or habitat_sort(u.name) for u in utensils)
    return positions[0] if is_known else Position()


def _as_one(nouns: tuple[Noun, ...]) -> Noun:
    if len(nouns) == 1:
        return nouns[0]
    return Noun(wording.noun_phrase(nouns), "", frozenset().union(*(noun.keys for noun in nouns)))


def _enhanced(draft: Draft, thing: Noun, referents: list[Referent]) -> Draft:
    assert draft.clause is not None
    draft.thing, draft.subset, draft.inferred = thing, "enhanced", True
    roles = PLACES if draft.rule.endswith("before") else (Role.CO_PATIENT, Role.TIME, Role.SHAPE)
    draft.optional = tuple(adjunct for adjunct in draft.optional if adjunct.stated and adjunct.role in roles)
    draft.flaw = draft.flaw or draft.clause.moment.doubt
    if thing.article == "the remaining":
        draft.flaw = draft.flaw or "the text does not say where the rest was kept"
    return draft


FAMILY = Family(DENSE, event_rules=(during, before))
