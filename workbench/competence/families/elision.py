"""Arguments that the text leaves out because the context supplies them."""

from collections.abc import Iterator

from workbench.competence.answers import Quoted, things
from workbench.competence.drafts import Answer, Clause, Draft, Noun, Nouns
from workbench.competence.families.common import (
    BOTH,
    NO_NAME,
    PLACES,
    UNSETTLED,
    Family,
    about,
    at_landmark,
    written_foods,
)
from workbench.competence.families.listed import Addition, additions, best_drafts, listing_of
from workbench.competence.landmarks import deed_of
from workbench.competence.naming.ingredients import is_a_preparation
from workbench.competence.naming.paraphrase import is_generic
from workbench.competence.recipe import Recipe
from workbench.competence.soundness import is_clean
from workbench.competence.word_lists import listed
from workbench.competence.wording.phrases import pronoun
from workbench.language.en import inflection as english
from workbench.recipes.kitchen.model import VAGUE, Food
from workbench.recipes.reading.model import Origin, Role

_AMOUNTS_PER_RECIPE = 8
_STATES_PER_RECIPE = 5
_MAX_COMPANIONS = 5
_TOO_SLIGHT = "the step is too slight to ask about"


def elided_object(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Chop the [onions]. Fry[Drop=onions] until soft. -> What do you fry until soft? the onions"""
    moment, event, naming = clause.moment, clause.event, recipe.naming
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
    draft.slight_if(any(noun.is_vague for noun in told), NO_NAME)
    draft.slight_if(not moment.objects or (event.sense in listed("passing") and not event.particle), _TOO_SLIGHT)
    (_weigh_written if clause.stated else _weigh_unwritten)(recipe, clause, draft)
    yield draft


def _weigh_written(recipe: Recipe, clause: Clause, draft: Draft) -> None:
    """A person asks for an object that its step names only where that step is what adds it."""
    places = [adjunct for adjunct in clause.said(*PLACES) if adjunct.nouns and adjunct.usable]
    brings = recipe.history.fresh[clause.index] or (places and not places[0].utensil)
    is_marked = (places and clause.event.kind in ("add", "move", "mix", "cook")) or clause.event.particle == "in"
    draft.slight_if(not brings or not is_marked, "the step says so")
    draft.slight_if(all(noun.name in listed("staples") for noun in clause.objects), "every cook knows")
    draft.preferred, draft.fact = tuple(places[:1]), ("put", clause.index)


def _weigh_unwritten(recipe: Recipe, clause: Clause, draft: Draft) -> None:
    event, sources = clause.event, recipe.history.sources[clause.index]
    marks = [adjunct for adjunct in clause.said(Role.TIME, Role.UNTIL, Role.DESTINATION, Role.SHAPE) if adjunct.usable]
    is_marked = marks or event.complement or event.kind == "drain" or event.particle == "aside"
    draft.slight_if(not is_marked or event.kind in ("tend", "dress", "serve", "bake") or event.concurrent, _TOO_SLIGHT)
    draft.slight_if(clause.brief != clause.objects, "a cook might name what was just added, or all of it")
    takes_one_food = len(sources) == 1 and len(sources[0].outputs) <= 1 and not recipe.history.fresh[clause.index]
    draft.slight_if(not takes_one_food, "the step takes several foods")
    draft.slight_if(not recipe.history.is_settled(clause.index), UNSETTLED)
    draft.preferred, draft.fact = tuple(marks[:1]), ("object", tuple(noun.name for noun in clause.objects))


def _parts(recipe: Recipe, foods: list[Food]) -> Nouns:
    return recipe.naming.contents([part for food in foods for part in food.parts or (food,)], "direct")


def elided_target(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Mix the [flour] and [milk]. Rest the [batter|I]. Add the [salt].
    -> What do you add the salt to? the batter
    """
    moment, event = clause.moment, clause.event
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
    names_a_part = len(parts) > 1 and not told[0].is_loose
    is_only_a_medium = all(leaf.is_medium for leaf in foods[0].ingredients)
    draft.slight_if(len(told) > 1 or told[0].is_vague or names_a_part or is_only_a_medium, NO_NAME)
    draft.slight_if(len(clause.objects) > 3, "the question would be a list")
    draft.slight_if(not recipe.history.is_settled(clause.index), UNSETTLED)
    yield draft


def companion(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Fry the [leeks]. Add the [peas] and [mint]. -> What do you add along with the peas? the mint"""
    event, lines = clause.event, dict(written_foods(recipe, clause.moment))
    if not 1 < len(lines) <= _MAX_COMPANIONS or not (event.kind == "add" or event.sense in listed("frying")):
        return
    are_all = len(lines) == len(clause.objects) and recipe.history.brings_only(clause.index, len(lines))
    bringing = [c for c in recipe.done if c.event.sentence == event.sentence and recipe.history.fresh[c.index]]
    if are_all and len(bringing) == 1:
        lead = min(lines, key=lambda noun: recipe.is_minor(lines[noun]))
        others = tuple(noun for noun in clause.objects if noun.span != lead.span)
        draft = about(clause, "elision.companion", things(others), recipe.prover.objects(clause), "", without=Role)
        draft.thing, draft.objects, draft.fact = lead, (), ("put", clause.index)
        draft.slight_if(len(recipe.history.entries(lines[lead])) > 1, "the ingredient goes in twice")
        draft.slight_if(all(noun.name in listed("staples") for noun in lines), "every cook knows")
        yield draft


def elided_amount(recipe: Recipe) -> Iterator[Draft]:
    """2 cups milk | Warm the [milk]. -> How much milk do you warm? 2 cups"""
    asked: list[tuple[Addition, Answer]] = [
        (addition, (Quoted(recipe.naming.spelled(addition.amount.words)),))
        for addition in additions(recipe)
        if addition.amount and addition.is_measured
    ]
    yield from best_drafts(recipe, "elision.amount", asked, _AMOUNTS_PER_RECIPE)


def elided_state(recipe: Recipe) -> Iterator[Draft]:
    """1 leek, thinly sliced | Fry the [leek]. -> How should the leek be prepared before you fry it? thinly sliced"""
    drafts = []
    for addition in additions(recipe):
        clause, noun, state = addition.clause, addition.noun, preparation(addition.rest)
        if not state or english.content_words(state) & english.content_words(recipe.sentence(clause.moment)):
            continue
        answer, support = (Quoted(state),), listing_of(recipe, addition)
        deed = deed_of(clause) if clause.has_object(noun) and clause.event.kind in ("add", "cook", "move") else None
        if deed:
            drafts.append(at_landmark("elision.state", deed, answer, support))
            drafts[-1].thing, drafts[-1].objects = noun, (pronoun([noun]),)
        elif clause.event.kind != "prepare":
            drafts.append(Draft("elision.state", answer, support, thing=noun, case="list", subset="explicit"))
    yield from drafts[:_STATES_PER_RECIPE]


def preparation(listing: str) -> str:
    """'leeks, thinly sliced' -> 'thinly sliced'; '' if the remark is of another sort."""
    name, _, aside = listing.partition("(")
    remark = english.cased((name.partition(",")[2] or aside.partition(")")[0]).strip(" ."))
    verb = next((word for word in remark.replace(",", " ").split() if not word.endswith("ly")), "")
    return remark if verb and is_a_preparation(verb) and is_clean(remark) else ""


FAMILY = Family(BOTH, event_rules=(elided_object, elided_target, companion), recipe_rules=(elided_amount, elided_state))
