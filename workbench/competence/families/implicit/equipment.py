"""The tool and the place that a step leaves out."""

from collections.abc import Iterator

from workbench.competence.answers import Equipment, Quoted, things
from workbench.competence.drafts import Answer, Clause, Draft, Noun
from workbench.competence.families.common import (
    IN_THE_SENTENCE,
    NO_NAME,
    PLACES,
    UNNAMED_PLACE,
    UNUSUAL_TOOL,
    about,
    is_named,
    place_answer,
)
from workbench.competence.filters import GIVEN_AWAY
from workbench.competence.naming.utensil_names import verb_implies
from workbench.competence.prepositions import resting_preposition
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import any_cooks_choice, listed
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import lexicon
from workbench.recipes.kitchen.model import Utensil
from workbench.recipes.reading.model import Kind, Origin, Role
from workbench.recipes.usage import is_far_fetched, plausible

_HOW = (Role.MANNER, Role.SETTING, Role.SHAPE)


def tool(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Cut[Tool=knife] the [apples]. -> What do you use to cut the apples? a knife"""
    moment, event = clause.moment, clause.event
    if not moment.tools or event.verb == "add" or not clause.of(Role.INSTRUMENT):
        return
    use, usual = moment.tools[0], any_cooks_choice(event.sense, event.particle)
    noun, is_written = recipe.name(use.utensil), use.origin is Origin.WRITTEN
    is_a_guess = use.utensil.is_a_guess and use.origin is Origin.HIDDEN  # an inferred one is what every cook takes
    # Section 7: another cook might as well take another tool.
    others = [*usual, *(plausible(event, Kind.TOOL) if is_a_guess else ())] if use.utensil.is_a_guess else []
    answer: Answer = (Equipment(noun), *(Equipment(Noun(name)) for name in others))
    if use.origin is Origin.INFERRED and noun.name in usual:
        answer = answer[1:] or answer
    if len(moment.tools) > 1:
        answer = things(tuple(recipe.name(other.utensil) for other in moment.tools))
    support = recipe.prover.quoted(moment) + recipe.prover.utensil(use, moment)
    # Without "with the salt", the salt would answer "What do you use to season it?"
    draft = about(clause, "implicit.tool", answer, support, "tool", [Role.INSTRUMENT], clause.of(Role.CO_PATIENT))
    draft.inferred, draft.fact = not is_written, ("tool", noun.name)
    draft.unsound_if(is_a_guess and is_far_fetched(event, Kind.TOOL, use.utensil.name), UNUSUAL_TOOL)
    draft.unsound_if(english.head(noun.name) == "bowl", "the tool is only a vessel")
    draft.unsound_if(not is_written and verb_implies(event.sense, noun.name), GIVEN_AWAY)
    draft.slight_if(clause.is_vague and use.utensil.is_a_guess, NO_NAME)
    draft.slight_if(is_written, IN_THE_SENTENCE)
    draft.slight_if(not use.utensil.is_vouched and use.utensil.name not in usual, "cooks would name different tools")
    yield draft


def machine(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Puree the [peas] in a [blender|H]. -> What do you use to puree the peas? a blender"""
    for adjunct in clause.said(Role.LOCATION)[:1]:
        is_a_machine = adjunct.utensil and english.head(adjunct.utensil.name) in lexicon().noun_lists["machines"]
        if adjunct.utensil and is_a_machine and not clause.moment.tools:
            support = recipe.prover.quoted(clause.moment, adjunct.span)
            yield about(clause, "implicit.tool", (Equipment(recipe.name(adjunct.utensil)),), support, "tool", PLACES)


def tool_how(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Cut[Tool=knife] the [apples] into wedges. -> paper: How do you cut the apples into wedges? by using a knife"""
    moment = clause.moment
    if len(moment.tools) != 1 or moment.tools[0].origin is Origin.WRITTEN or not clause.of(Role.SHAPE):
        return
    use = moment.tools[0]
    noun = recipe.name(use.utensil)
    answer: Answer = (Equipment(noun, "by using"), Equipment(noun, "with"), Equipment(noun))
    answer += (Quoted("by hand"),) if english.head(noun.name) == "hand" else ()
    support = recipe.prover.quoted(moment) + recipe.prover.utensil(use, moment)
    # With every manner in the question, the tool is the only "how" that is left.
    draft = about(clause, "implicit.tool_how", answer, support, "tool", without=Role, showing=clause.of(*_HOW))
    draft.inferred, draft.slight = True, "“how” does not ask for a tool"
    yield draft


def habitat(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Heat the [oil] in a [wok|H]. Fry the [tofu]. -> Where do you fry the tofu? in the wok"""
    moment, event = clause.moment, clause.event
    places = [adjunct for adjunct in clause.of(*PLACES) if adjunct.utensil]
    # What a semantic role covers is asked by that family.
    asked = next((a for a in places if not a.stated), None) or next((a for a in places if not a.label), None)
    if asked is None or asked.utensil is None or (event.verb in listed("placeless") and not asked.stated):
        return
    uses = [use for use in moment.position.uses if use.utensil is asked.utensil]
    # "Where do you prick the dough?" asks for a spot on the dough.
    is_guess = not asked.stated and (not uses or uses[0].origin is Origin.INFERRED)
    is_drained_from = event.kind == "drain" and not asked.stated and asked.utensil.mixes
    others = [a for a in clause.said(*PLACES) if a is not asked and (not asked.stated or a.role is not asked.role)]
    # "Where do you dip it into the egg?" has been told where; location_change asks it better.
    is_told = any(adjunct.role is Role.DESTINATION and not adjunct.utensil for adjunct in others)
    if (is_guess and event.kind in ("tend", "dress", "prepare")) or is_drained_from or is_told:
        return
    support = recipe.prover.quoted(moment, asked.span)
    if uses and not asked.stated:
        what = clause.objects[0].name if clause.objects and event.kind != "add" else ""
        support += recipe.prover.utensil(uses[0], moment, what)
    answer = place_answer(recipe, clause, asked, others)
    draft = about(clause, "implicit.habitat", answer, support, "place", without=PLACES, showing=others)
    draft.inferred, draft.fact = not asked.stated, ("place", asked.utensil, event.kind)
    draft.unsound_if(asked.utensil.sort == "burner" and not asked.stated and others, "the question has said where")
    draft.unsound_if(not asked.stated and verb_implies(event.sense, asked.utensil.name), GIVEN_AWAY)
    is_said = asked.stated or others or (uses and clause.has_in_its_sentence(asked.utensil.span))
    draft.slight_if(is_said, IN_THE_SENTENCE)
    _weigh_habitat(clause, draft, asked.utensil)
    yield draft


def _weigh_habitat(clause: Clause, draft: Draft, place: Utensil) -> None:
    event = clause.event
    is_any_cooks = place.name in any_cooks_choice(event.sense)
    is_worked_there = event.kind in ("cook", "mix") or (event.kind == "add" and len(clause.objects) <= 3)
    is_passing = event.sense in listed("passing") or event.particle not in ("", "together")
    draft.slight_if(is_passing or not (is_worked_there or is_any_cooks), "the place matters little")
    draft.slight_if(not is_any_cooks and not is_named(place), UNNAMED_PLACE)
    draft.slight_if([noun.name for noun in clause.brief] == ["mixture"] and event.kind != "mix", NO_NAME)
    draft.slight_if(place.sort == "burner" or english.head(place.name) == "oven", "every cook knows")


def bakeware(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Put the [fish] in a [dish|H]. Bake for an hour. -> What do you bake the fish in? the dish"""
    moment, vessel = clause.moment, clause.moment.position.vessel
    is_baked = moment.event.kind == "bake" and moment.event.sense != "toast"
    if not is_baked or vessel is None or vessel.utensil.sort not in ("bakeware", "pan") or not is_named(vessel.utensil):
        return
    if vessel.origin is not Origin.WRITTEN and not clause.has_in_its_sentence(vessel.utensil.span):
        support = recipe.prover.quoted(moment) + recipe.prover.utensil(vessel, moment)
        answer = (Equipment(recipe.name(vessel.utensil), is_new=False),)
        draft = about(clause, "implicit.bakeware", answer, support, "vessel", without=Role)
        draft.stranded, draft.inferred = resting_preposition(vessel.utensil.name), True
        draft.fact = "place", vessel.utensil
        yield draft
