"""Arguments that the text leaves out because the context supplies them."""

from collections.abc import Iterator

from workbench.competence.answers import Quoted, things
from workbench.competence.drafts import Answer, Clause, Draft, Noun, Nouns
from workbench.competence.families.listed import Addition, additions, best_drafts, listing_of
from workbench.competence.families.common import BOTH, PLACES, UNSETTLED, Family, about, at_landmark, written_foods
from workbench.competence.landmarks import deed_of
from workbench.competence.soundness import is_clean
from workbench.competence.wording.phrases import pronoun
from workbench.competence.naming.paraphrase import is_generic
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed
from workbench.language.en.inflection import cased, is_participle, verb_lemma
from workbench.recipes.kitchen.model import VAGUE, Food
from workbench.recipes.reading.model import Origin, Role

_AMOUNTS_PER_RECIPE = 8
_STATES_PER_RECIPE = 3
_TOO_SLIGHT = "the step is too slight to ask about"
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
    _weigh_object(recipe, clause, draft, told)
    yield draft


def _weigh_object(recipe: Recipe, clause: Clause, draft: Draft, told: Nouns) -> None:
    """A person asks what a step acts on where that takes reading back, or where the step is what adds it."""
    moment, event = clause.moment, clause.moment.event
    draft.slight_if(any(noun.is_vague for noun in told), _NO_NAME)
    draft.slight_if(not moment.objects or event.sense in listed("passing") and not event.particle, _TOO_SLIGHT)
    if clause.stated:
        places = [adjunct for adjunct in clause.said(*PLACES) if adjunct.nouns and adjunct.usable]
        brings = recipe.history.fresh[clause.index] or (places and not places[0].utensil)
        is_marked = (places and event.kind in ("add", "move", "mix", "cook")) or event.particle == "in"
        draft.slight_if(not brings or not is_marked or any(noun.is_vague for noun in clause.objects), "the step says so")
        draft.slight_if(all(noun.name in ("water", "oil", "salt", "pepper") for noun in told), "every cook knows")
        draft.preferred, draft.fact = tuple(places[:1]), ("put", clause.index)
        return
    marks = [adjunct for adjunct in clause.said(Role.TIME, Role.UNTIL, Role.DESTINATION, Role.SHAPE) if adjunct.usable]
    draft.slight_if(not marks and not event.complement and event.kind != "drain" and event.particle != "aside", _TOO_SLIGHT)
    draft.slight_if(event.kind in ("tend", "dress", "serve", "bake") or event.concurrent, _TOO_SLIGHT)
    draft.slight_if(clause.brief != clause.objects, "a cook might name what was just added, or all of it")
    sources = recipe.history.sources[clause.index]
    draft.slight_if(len(sources) != 1 or len(sources[0].outputs) > 1 or recipe.history.fresh[clause.index], "the step takes several foods")
    draft.slight_if(not recipe.history.is_settled(clause.index), UNSETTLED)
    draft.fact = "object", tuple(noun.name for noun in clause.objects)
    draft.preferred = tuple(marks[:1])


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
    told = recipe.naming.telling(named, targets)
    answer = things(told, named, parts, vessel)
    support = recipe.prover.objects(clause) + recipe.prover.last_handled(foods[0], moment)
    draft = about(clause, "elision.target", answer, support, "target", without=Role)
    draft.stranded = "to" if event.verb == "add" else "onto" if event.particle == "on" else "into"
    draft.inferred, draft.objects, draft.fact = True, clause.objects, ("target", tuple(noun.name for noun in named))
    draft.flaw = draft.flaw or next((food.doubt for food in foods if not food.name or is_generic(food)), "")
    draft.slight_if(len(told) > 1 or told[0].is_vague or (len(parts) > 1 and not told[0].is_loose and foods[0].sort == "mixture" and len(parts) > 2) or all(leaf.is_medium for leaf in foods[0].ingredients), _NO_NAME)
    draft.slight_if(len(clause.objects) > 3, "the question would be a list")
    draft.slight_if(not recipe.history.is_settled(clause.index), UNSETTLED)
    yield draft


def companion(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Fry the [leeks]. Add the [peas] and [mint]. -> What do you add along with the peas? the mint"""
    event, lines = clause.moment.event, dict(written_foods(recipe, clause.moment))
    nouns = sorted(lines, key=lambda noun: recipe.kitchen.script.minor >> lines[noun] & 1)
    is_all = len(nouns) == len(clause.objects) == recipe.history.fresh[clause.index].bit_count()
    is_one_step = sum(c.moment.event.sentence == event.sentence and bool(recipe.history.fresh[c.index]) for c in recipe.done) == 1
    if 1 < len(nouns) <= 5 and is_all and is_one_step and (event.kind == "add" or event.sense in listed("frying")):
        lead, others = nouns[0], tuple(noun for noun in clause.objects if noun.span != nouns[0].span)
        draft = about(clause, "elision.companion", things(others), recipe.prover.objects(clause), "", Role)
        draft.thing, draft.objects, draft.fact = lead, (), ("put", clause.index)
        draft.slight_if(len(recipe.history.entries(lines[lead])) > 1 or lead.name == "salt", "the ingredient goes in twice")
        yield draft


def elided_amount(recipe: Recipe) -> Iterator[Draft]:
    """2 cups milk | Mix the [flour] and [milk]. Rest the [batter]. -> How much milk goes into the batter? 2 cups"""
    asked: list[tuple[Addition, Answer]] = [
        (addition, (Quoted(recipe.naming.spelled(addition.amount.words)),))
        for addition in additions(recipe)
        if addition.amount and addition.amount.unit and not any(map(str.isnumeric, addition.rest.partition(",")[0].partition("(")[0]))
    ]
    yield from best_drafts(recipe, "elision.amount", asked, _AMOUNTS_PER_RECIPE)


def elided_state(recipe: Recipe) -> Iterator[Draft]:
    """1 leek, thinly sliced | Fry the [leek]. -> How should the leek be prepared before you fry it? thinly sliced"""
    drafts = []
    for addition in additions(recipe):
        clause, noun = addition.clause, addition.noun
        name, _, aside = addition.rest.partition("(")
        state = cased((name.partition(",")[2] or aside.partition(")")[0]).strip(" ."))
        words = [word for word in state.replace(",", " ").split() if not word.endswith("ly")]
        is_prepared = words and is_participle(words[0]) and verb_lemma(words[0]) in listed("preparing")
        deed = deed_of(clause) if any(n.span and n.span == noun.span for n in clause.objects) and clause.moment.event.kind in ("add", "cook", "move") else None
        if is_prepared and deed and is_clean(state) and words[0] not in recipe.sentence(clause.moment):
            draft = at_landmark("elision.state", deed, (Quoted(state),), listing_of(recipe, addition))
            draft.thing, draft.objects = noun, (pronoun([noun]),)
            drafts.append(draft)
    yield from drafts[:_STATES_PER_RECIPE]


FAMILY = Family(BOTH, event_rules=(elided_object, elided_target, companion), recipe_rules=(elided_amount, elided_state))
