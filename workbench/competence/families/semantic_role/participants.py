"""The tools, places and other foods that a step names."""

from collections.abc import Iterator

from workbench.competence.answers import Equipment, Quoted, Things, things
from workbench.competence.drafts import Adjunct, Answer, Clause, Draft
from workbench.competence.families.common import NO_NAME, PLACES, about, place_answer
from workbench.competence.families.semantic_role.stated import SAYS_LITTLE, ask_for
from workbench.competence.naming.utensil_names import verb_implies
from workbench.competence.prepositions import resting_preposition
from workbench.competence.recipe import Recipe
from workbench.competence.soundness import UNCLEAN, is_clean
from workbench.competence.word_lists import listed, says
from workbench.language.en import inflection as english
from workbench.recipes.reading.model import Role


def instrument(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Mash the [beans] with a [fork|T]. -> What do you use to mash the beans? a fork"""
    asked = clause.said(Role.INSTRUMENT)
    if clause.event.verb in ("place", "put") and any(a.utensil for a in clause.said(Role.DESTINATION)):
        return  # "on a plate with paper towels" describes the plate
    if asked and asked[0].preposition in ("with", "through") and asked[0].nouns and not clause.of(Role.CO_PATIENT):
        tool = (Equipment(asked[0].nouns[0]),) if len(asked[0].nouns) == 1 else ()
        draft = ask_for(recipe, clause, "instrument", asked, (*tool, Quoted(asked[0].words, is_bare=True)), *Role)
        draft.stranded, draft.topic = asked[0].preposition, "tool"
        draft.slight_if(clause.event.kind in ("move", "adjust", "rest", "cook", "bake"), "the tool is another action's")
        is_implied = verb_implies(clause.event.verb, asked[0].nouns[0].name)
        draft.slight_if(not asked[0].utensil or is_implied, SAYS_LITTLE)
        draft.unsound_if(
            asked[0].utensil and any(noun.keys for noun in asked[0].nouns), "the tool only measures a food"
        )
        yield draft


def place(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Pour the [milk] over the [oats]. -> Where do you pour the milk? over the oats"""
    stated = clause.said(*PLACES)
    # A habitat that no semantic role covers is asked by the implicit family.
    if not stated or any(adjunct.utensil and not adjunct.label for adjunct in stated):
        return
    asked = min(stated, key=lambda a: (a.role is not Role.DESTINATION, not a.nouns, not a.utensil))
    draft = ask_for(recipe, clause, asked.role.value, [asked], place_answer(recipe, clause, asked, []), *PLACES)
    draft.topic = "place"
    is_medium = asked.role is Role.LOCATION and asked.nouns and not asked.utensil and asked.preposition == "in"
    if is_medium and asked.label != "Location":
        draft.rule, draft.topic, draft.stranded = "semantic_role.co_patient", "medium", "in"
        draft.optional = tuple(a for a in draft.optional if a.role in (Role.TIME, Role.UNTIL))
        draft.answer = (*_as_written(asked), Quoted(asked.words))
        draft.slight_if(not asked.usable or len(stated) > 1, UNCLEAN)
    else:
        is_moved = len(asked.nouns) == 1 and asked.usable and clause.event.kind == "move" and len(stated) == 1
        goes_on_food = not asked.utensil and asked.preposition != "to"
        goes_on = asked.utensil and recipe.history.sources[clause.index] and not recipe.history.fresh[clause.index]
        draft.slight_if(not is_moved or not (goes_on_food or goes_on), "the place matters little")
        draft.fact = "put", clause.index
    yield draft


def source(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Remove the [bread] from the [oven|H]. -> paper: From where do you remove the bread? from the oven"""
    event = clause.event
    # "Roll out the pastry from the package" says which pastry, not from where.
    takes_away = event.kind not in ("prepare", "tend", "cook", "bake", "mix") or event.verb in listed("taking_a_part")
    if (asked := clause.said(Role.SOURCE)) and takes_away:
        answer = (*things(asked[0].nouns, preposition=asked[0].preposition), Quoted(asked[0].words))
        draft = ask_for(recipe, clause, "source", asked, answer, Role.LOCATION)
        draft.slight = draft.slight or "the place matters little"
        yield draft


def co_patient(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Season the [fish] with [salt]. -> What do you season the fish with? salt"""
    if asked := clause.said(Role.CO_PATIENT):
        nouns, kind = asked[0].nouns, clause.event.kind
        answer = (*_as_written(asked[0]), Quoted(asked[0].words, is_bare=True))
        unshown = set(Role) - set(PLACES) if len(clause.objects) <= 2 else set(Role)
        draft = ask_for(recipe, clause, "co_patient", asked, answer, *unshown)
        draft.stranded = "with"
        draft.unsound_if(nouns and not asked[0].usable and len(nouns) <= 4, "the answer is not fully understood")
        draft.slight_if(not nouns or kind not in ("dress", "serve", "mix"), "the partner is another action's")
        shared = {noun.name for noun in nouns} & {noun.name for noun in clause.brief}
        draft.slight_if(shared, "the food would be its own partner")
        draft.slight_if(kind == "mix" and clause.is_vague, NO_NAME)
        yield draft


def vessel(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Fry the [leeks] in a [wok|H]. -> What do you fry the leeks in? a wok"""
    places, event = clause.said(Role.LOCATION), clause.event
    utensil = places[0].utensil if len(places) == 1 and len(places[0].nouns) == 1 else None
    if utensil and utensil.mixes and utensil.sort and event.kind in ("cook", "mix") and not event.particle:
        answer = (Equipment(places[0].nouns[0], is_new=utensil.event == event.index),)
        support = recipe.prover.quoted(clause.moment, places[0].span)
        draft = about(clause, "semantic_role.vessel", answer, support, "place", without=Role)
        draft.stranded, draft.fact = resting_preposition(utensil.name), ("put", clause.index)
        draft.slight_if(clause.is_vague, NO_NAME)
        yield draft


def _as_written(adjunct: Adjunct) -> Answer:
    if not adjunct.nouns:
        return ()
    words = adjunct.words.removeprefix(f"{adjunct.preposition} ")
    is_plain = is_clean(words) and not any(map(str.isnumeric, words)) and words.count(" ") <= 3 * len(adjunct.nouns)
    is_whole = (len(adjunct.nouns) == 1 or " and " in words) and not says(words, "leaning")
    lacks_an_article = words == adjunct.nouns[0].name and english.head(words) in listed("counted") | listed(
        "counted_in"
    )
    reads_well = is_plain and is_whole and not (lacks_an_article and not english.is_plural(words))
    return (Things(adjunct.nouns, as_written=words if reads_well else ""),)
