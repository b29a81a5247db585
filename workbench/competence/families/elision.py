"""Arguments that the text leaves out because the context supplies them."""

from collections.abc import Iterator

from workbench.competence.answers import Quoted, things
from workbench.competence.drafts import Answer, Clause, Draft, Noun, Nouns
from workbench.competence.families.amounts import Addition, additions, best_drafts
from workbench.competence.families.common import BOTH, PLACES, UNSPOKEN, Family, about, has_unspoken
from workbench.competence.naming.paraphrase import is_generic
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed
from workbench.language.en.inflection import is_plural
from workbench.recipes.kitchen.model import VAGUE, Food
from workbench.recipes.reading.model import Origin, Role

_AMOUNTS_PER_RECIPE = 3
_NO_NAME = "the food has no name that would make an answer"


def elided_object(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Chop the [onions]. Fry[Drop=onions] until soft. -> What do you fry? the onions"""
    moment, event, naming = clause.moment, clause.moment.event, recipe.naming
    reads_as_left_over = event.verb == "leave" and not event.complement
    if not clause.objects or reads_as_left_over or (event.kind == "adjust" and not moment.utensils):
        return
    foods = [] if clause.stated else list(dict.fromkeys(referent.holder for referent in moment.objects))
    told, parts = naming.telling(clause.objects, moment.objects), _parts(recipe, foods)
    hidden_targets = [r for r in moment.targets if r.entity.origin is Origin.HIDDEN and not r.holder.is_medium]
    mixed_with = naming.understood(moment, hidden_targets) if event.kind in ("mix", "cook") else ()
    # Cooks call a mixture after its main parts, as the annotation does: "serve the potatoes".
    called = tuple(Noun(r.entity.name) for r in moment.objects if r.entity.origin is Origin.HIDDEN)
    best = (*clause.objects, *mixed_with) if mixed_with else told
    answer = things(best, clause.objects, called, parts if len(parts) > 1 else ())
    # "What should be mixed?" would leave out what it is mixed with.
    partners = [a for a in clause.said(Role.CO_PATIENT, *PLACES) if a.nouns and not a.utensil]
    showing = partners if event.kind in ("mix", "add") else []
    draft = about(clause, "elision.object", answer, recipe.prover.objects(clause), "object", showing=showing)
    draft.inferred, draft.objects = not clause.stated, ()
    draft.unsound_if(any(noun.name in listed("heaps") for noun in told), VAGUE)
    is_described = told != clause.objects or (told[0].name.endswith("mixture") and not all(f.name for f in foods))
    draft.flaw = draft.flaw or next((food.doubt for food in foods if is_described), "")
    _weigh_object(recipe, clause, draft)
    yield draft


def _weigh_object(recipe: Recipe, clause: Clause, draft: Draft) -> None:
    """A person asks what a step acts on where that takes reading back, or where the step is what adds it."""
    moment, event = clause.moment, clause.moment.event
    draft.slight_if(any(noun.is_vague for noun in clause.objects), _NO_NAME)
    draft.slight_if(not moment.objects or event.sense in listed("passing"), "the step is too slight to ask about")
    if clause.stated:
        is_placed = any(adjunct.nouns for adjunct in clause.said(Role.DESTINATION))
        draft.slight_if(event.kind not in ("add", "move") or not (is_placed or event.particle), "the step says so")
        draft.slight_if(event.particle == "aside", "the step says so")
        return
    draft.slight_if(clause.brief != clause.objects, "a cook might name what was just added, or all of it")
    draft.slight_if(event.kind in ("tend", "dress", "serve"), "the step is too slight to ask about")
    sources = recipe.history.sources[clause.index]
    draft.slight_if(len(sources) != 1 or recipe.history.fresh[clause.index], "the step takes several foods")
    draft.fact = "object", tuple(noun.name for noun in clause.objects)


def _parts(recipe: Recipe, foods: list[Food]) -> Nouns:
    return recipe.naming.contents([part for food in foods for part in food.parts or (food,)], "direct")


def elided_target(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Mix the [flour] and [milk]. Rest the [batter]. Add the [salt]. -> What do you add the salt to? the batter"""
    moment, event = clause.moment, clause.moment.event
    targets = [referent for referent in moment.targets if referent.entity.origin is not Origin.WRITTEN]
    if event.kind != "add" or not targets or not clause.stated or clause.said(*PLACES):
        return
    foods = list(dict.fromkeys(referent.holder for referent in targets))
    vessel = (recipe.name(moment.position.vessel.utensil),) if moment.position.vessel else ()
    named, parts = recipe.naming.understood(moment, targets), _parts(recipe, foods)
    answer = things(recipe.naming.telling(named, targets), named, parts, vessel)
    support = recipe.prover.objects(clause) + recipe.prover.last_handled(foods[0], moment)
    draft = about(clause, "elision.target", answer, support, "target", without=Role)
    draft.stranded = "to" if event.verb == "add" else "onto" if event.particle == "on" else "into"
    draft.inferred, draft.objects, draft.fact = True, clause.objects, ("target", tuple(noun.name for noun in named))
    draft.flaw = draft.flaw or next((food.doubt for food in foods if not food.name or is_generic(food)), "")
    draft.slight_if(any(noun.is_vague for noun in named), _NO_NAME)
    is_whole = any(noun.is_loose for noun in named) or all(
        leaf.is_minor or any(leaf.key in noun.keys and leaf.name for noun in named) for f in foods for leaf in f.ingredients
    )
    draft.slight_if(not is_whole or (len(named) == 1 and len(parts) > 3 and not named[0].is_loose), _NO_NAME)
    draft.slight_if(len(clause.objects) > 3, "the question would be a list")
    draft.slight_if(has_unspoken(recipe, foods), UNSPOKEN)
    yield draft


def elided_amount(recipe: Recipe) -> Iterator[Draft]:
    """2 cups milk | Mix the [flour] and [milk]. Rest the [batter]. -> How much milk goes into the batter? 2 cups"""
    asked: list[tuple[Addition, Answer]] = [
        (addition, (Quoted(addition.amount.words),))
        for addition in additions(recipe)
        if addition.amount and addition.amount.unit and not any(map(str.isdigit, addition.rest))
        if not is_plural(addition.noun.name)
    ]
    return best_drafts(recipe, "elision.amount", asked, _AMOUNTS_PER_RECIPE)


FAMILY = Family(BOTH, event_rules=(elided_object, elided_target), recipe_rules=(elided_amount,))
