"""How a named mixture is made."""

from collections.abc import Iterator

from workbench.competence.answers import Making
from workbench.competence.drafts import IT, Adjunct, Clause, Deed, Draft, Noun, Support, keys_of
from workbench.competence.families.common import PLACES, UNSETTLED, first_flaw, quoted_steps
from workbench.competence.families.made import NAMESAKE, has_namesake, subset_of
from workbench.competence.filters import GIVEN_AWAY
from workbench.competence.landmarks import deed_of
from workbench.competence.naming.model import Made
from workbench.competence.naming.paraphrase import is_generic
from workbench.competence.recipe import Recipe
from workbench.competence.soundness import UNCLEAN, is_a_pronoun
from workbench.competence.word_lists import listed
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import has_trait
from workbench.recipes.confidence import contents_claim
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.kitchen.referents import inferred
from workbench.recipes.reading.model import Origin, Role

_MAX_SPELLED_OUT = 5
_MAX_INGREDIENTS = 8
_MAX_STEPS = 4


def origin(recipe: Recipe) -> Iterator[Draft]:
    """Melt the [butter]. Stir in the [flour]. Cook the [roux|I].
    -> How do you make the roux? by melting the butter, then stirring in the flour
    """
    made = recipe.naming.made_things()
    for thing in made:
        if (clause := recipe.clause_of.get(recipe.kitchen.moments[thing.event])) is None:
            continue
        steps = _steps(recipe, thing)
        support = recipe.prover.objects(clause) + Support(reasoning=(f"its result is the {thing.name}",))
        support += quoted_steps(recipe, [step.clause.moment for step in steps])
        support += Support(claims=(contents_claim(clause.moment),))
        last = tuple(_last_step(recipe, thing, clause))
        answer = (Making(steps, last),)
        name = recipe.noun(thing.name)._replace(keys=thing.first.keys)
        draft = Draft("lifespan.origin", answer, support, thing=name, subset=subset_of(recipe, thing))
        draft.flaw = clause.flaw or (NAMESAKE if has_namesake(thing, made) else _origin_flaw(thing, clause))
        draft.unsound_if(any(map(is_a_pronoun, _nouns_of(last[0]))), UNCLEAN)
        draft.slight_if(not steps, "its making cannot be told in a few steps")
        draft.slight_if(not recipe.history.is_settled(thing.last_event), UNSETTLED)
        is_only_mixed = len(steps) == 1 and steps[0].clause.event.kind in ("mix", "move", "add")
        draft.slight_if(is_only_mixed, "its ingredients say it all")
        yield draft


def _steps(recipe: Recipe, thing: Made) -> tuple[Deed, ...]:
    """Each event that brings or changes something; none if there are too many, or if one cannot be said."""
    deeds = []
    for moment in recipe.history.lineage(thing.last_event):
        if recipe.history.joins(moment.event.index) or _changes_it(moment):
            deed = _step(recipe, recipe.clause_of[moment], thing) if moment in recipe.clause_of else None
            if deed is None:
                return ()
            deeds.append(deed)
    said = keys_of(noun for deed in deeds for noun in _nouns_of(deed))
    is_complete = all(leaf.key in said for leaf in thing.last.ingredients)
    return tuple(deeds) if is_complete and len(deeds) <= _MAX_STEPS and len(said) <= _MAX_INGREDIENTS else ()


def _changes_it(moment: Moment) -> bool:
    event = moment.event
    is_shaped = bool(event.entities(Role.SHAPE)) and event.sense in listed("shaping")
    return event.kind in ("cook", "bake") or event.sense in listed("transforming") or is_shaped


def _step(recipe: Recipe, clause: Clause, thing: Made) -> Deed | None:
    event, deed = clause.event, deed_of(clause, Role.CO_PATIENT, Role.SHAPE)
    if deed is None or any(noun.name == thing.name for noun in clause.objects):
        return None
    if not clause.stated:
        return None if recipe.history.joins(clause.index) else deed._replace(objects=(IT,))
    if any(noun.is_vague for noun in clause.objects):
        return None
    if event.verb in listed("mixing_in") and recipe.history.sources[clause.index] and not event.particle:
        return deed.in_full._replace(clause=clause.reworded(particle="in"))
    return deed.in_full


def _nouns_of(deed: Deed) -> list[Noun]:
    return [*deed.nouns, *(noun for adjunct in deed.adjuncts for noun in adjunct.nouns)]


def _last_step(recipe: Recipe, thing: Made, clause: Clause) -> list[Deed]:
    """The event that makes it, with more or less of its clause."""
    event = clause.event
    partners = [a for a in clause.adjuncts if a.role in (Role.CO_PATIENT, *PLACES) and a.nouns and not a.utensil]
    essential = [a for a in clause.adjuncts if a.required or a.role is Role.SHAPE or a in partners]
    equipped = [a for a in clause.adjuncts if a in essential or a.utensil]
    bare = [a for a in equipped if a.required or a.utensil]
    slots = (_with_target(recipe, clause, essential), equipped, essential, bare)
    deeds = [Deed(clause, tuple(adjuncts), clause.objects) for adjuncts in slots]
    parts = recipe.naming.contents(thing.first.parts, "direct")
    if len(parts) > 1 and event.kind in ("mix", "cook", "bake") and not event.particle:
        spelled_out = Deed(clause, tuple(a for a in equipped if a.utensil), parts)
        deeds.insert(0 if not clause.stated and len(parts) <= _MAX_SPELLED_OUT else 2, spelled_out)
    elif len(parts) > 1 and event.kind in ("add", "dress"):
        deeds.append(Deed(clause.reworded(verb="combine", particle="", complement=""), (), parts))
    return deeds


def _with_target(recipe: Recipe, clause: Clause, adjuncts: list[Adjunct]) -> list[Adjunct]:
    """'by adding the milk' is half an answer without 'to the roux'."""
    moment, event = clause.moment, clause.event
    written = [referent for referent in moment.referents.values() if referent.entity.origin is Origin.WRITTEN]
    named = {referent.holder for referent in (*moment.objects, *written)}
    targets = [inferred(food) for food in moment.inputs if food not in named]
    if not targets or any(adjunct.role is Role.DESTINATION and not adjunct.utensil for adjunct in adjuncts):
        return adjuncts
    preposition = "to" if event.verb == "add" else {"add": "into", "move": "over"}.get(event.kind, "with")
    role = Role.CO_PATIENT if preposition == "with" else Role.DESTINATION
    target = Adjunct(role, preposition, recipe.naming.understood(moment, targets))
    return [*(adjunct for adjunct in adjuncts if not adjunct.utensil), target]


def _origin_flaw(thing: Made, clause: Clause) -> str:
    food, moment, event = thing.first, clause.moment, clause.event
    changes_nothing = event.kind in ("serve", "tend", "adjust", "remove", "discard", "") or (
        event.kind == "rest" and not has_trait(event.sense, "make_by_resting")
    )
    is_incidental = (event.concurrent and event.verb == "stir") or (is_generic(food) and len(food.ingredients) == 1)
    names = [noun.name for noun in clause.objects]
    is_circular = clause.stated and any(f" {name}".endswith(f" {thing.name}") for name in names)
    is_its_name = [f"{english.participle(event.sense)} {name}" for name in names] == [thing.name]
    return first_flaw(
        (changes_nothing or is_incidental, "the step only names the thing, and does not make it"),
        (is_circular and not clause.of(Role.SHAPE), "the answer names the thing itself"),
        (is_its_name and len(moment.inputs) == 1, GIVEN_AWAY),
    )
