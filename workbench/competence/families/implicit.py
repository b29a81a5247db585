"""Tools and habitats, which a cook knows without being told."""

from collections.abc import Iterator

from workbench.competence import wording
from workbench.competence.drafts import Adjunct, Answer, Clause, Draft
from workbench.competence.families.common import BOTH, PLACES, UNUSUAL_TOOL, Family, about
from workbench.competence.paraphrase import whole_nouns
from workbench.competence.prepositions import resting_preposition
from workbench.competence.recipe import Recipe
from workbench.language.en.inflection import head, indefinite
from workbench.language.en.lexicon import lexicon
from workbench.recipes.reading.model import Kind, Origin, Role
from workbench.recipes.usage import is_far_fetched, plausible

_HOW = (Role.MANNER, Role.SETTING, Role.SHAPE)


def tool(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Cut[Tool=knife] the [apples]. -> What do you use to cut the apples? a knife"""
    moment = clause.moment
    if not moment.tools or moment.event.verb == "add" or not clause.of(Role.INSTRUMENT):
        return
    use = moment.tools[0]
    noun = recipe.names[use.utensil]
    answer = wording.utensil_answer(noun, "", is_new=True)
    is_a_guess = use.utensil.is_a_guess and use.origin is Origin.HIDDEN  # an inferred one is what every cook takes
    if is_a_guess:  # section 7: another cook might as well take another tool
        others = plausible(moment.event, Kind.TOOL)
        answer = wording.answer(*answer.forms[:3], *(indefinite(name) for name in others), *others)
    if len(moment.tools) > 1:
        answer = wording.things_answer([recipe.names[other.utensil] for other in moment.tools])
    support = recipe.prover.quoted(moment) + recipe.prover.utensil(use, moment)
    # Without "with the salt", the salt would answer "What do you use to season it?"
    draft = about(clause, "implicit.tool", answer, support, "tool", [Role.INSTRUMENT], clause.of(Role.CO_PATIENT))
    draft.inferred = use.origin is not Origin.WRITTEN
    if is_a_guess and is_far_fetched(moment.event, Kind.TOOL, use.utensil.name):
        draft.flaw = draft.flaw or UNUSUAL_TOOL
    if head(noun.name) == "bowl":
        draft.flaw = draft.flaw or "the tool is only a vessel"
    yield draft


def machine(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Puree the [peas] in a [blender|H]. -> What do you use to puree the peas? a blender"""
    machines = [
        a
        for a in clause.of(Role.LOCATION)
        if a.stated and a.utensil and head(a.utensil.name) in lexicon().noun_lists["machines"]
    ]
    if machines and machines[0].utensil and not clause.moment.tools:
        answer = wording.utensil_answer(recipe.names[machines[0].utensil], "", is_new=True)
        support = recipe.prover.quoted(clause.moment, machines[0].span)
        yield about(clause, "implicit.tool", answer, support, "tool", without=PLACES)


def tool_how(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Cut[Tool=knife] the [apples] into wedges. -> How do you cut the apples into wedges? by using a knife"""
    moment = clause.moment
    if len(moment.tools) != 1 or moment.tools[0].origin is Origin.WRITTEN or not clause.of(Role.SHAPE):
        return
    use = moment.tools[0]
    noun = recipe.names[use.utensil]
    forms = wording.utensil_answer(noun, "", is_new=True).forms
    answer = wording.answer(f"by using {forms[0]}", f"with {forms[0]}", *forms, "by hand" * (head(noun.name) == "hand"))
    support = recipe.prover.quoted(moment) + recipe.prover.utensil(use, moment)
    # With every manner in the question, the tool is the only "how" that is left.
    draft = about(clause, "implicit.tool_how", answer, support, "tool", without=Role, showing=clause.of(*_HOW))
    draft.inferred = True
    yield draft


def habitat(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Bake[Habitat=oven] the [apples]. -> Where do you bake the apples? in the oven"""
    moment, event = clause.moment, clause.moment.event
    places = [adjunct for adjunct in clause.of(*PLACES) if adjunct.utensil]
    # What a semantic role covers is asked by that family.
    asked = next((a for a in places if not a.stated), None) or next((a for a in places if not a.label), None)
    if (
        asked is None
        or asked.utensil is None
        or (event.verb in ("cover", "uncover", "taste", "check") and not asked.stated)
    ):
        return
    uses = [use for use in (moment.position.vessel, moment.position.appliance) if use and use.utensil is asked.utensil]
    # "Where do you prick the dough?" asks for a spot on the dough.
    is_guess = not asked.stated and (not uses or uses[0].origin is Origin.INFERRED)
    if (is_guess and event.kind in ("tend", "dress", "prepare")) or (
        event.kind == "drain" and not asked.stated and asked.utensil.mixes
    ):
        return
    support = recipe.prover.quoted(moment, asked.span)
    if uses and not asked.stated:
        support += recipe.prover.utensil(
            uses[0], moment, clause.objects[0].name if clause.objects and event.kind != "add" else ""
        )
    others = [
        a for a in clause.of(*PLACES) if a is not asked and a.stated and (not asked.stated or a.role is not asked.role)
    ]
    if any(adjunct.role is Role.DESTINATION and not adjunct.utensil for adjunct in others):
        return  # "Where do you dip it into the egg?" has been told where; location_change asks it better
    answer = place_answer(recipe, clause, asked, others)
    draft = about(clause, "implicit.habitat", answer, support, "place", without=PLACES, showing=others)
    if asked.utensil.sort == "burner" and not asked.stated and others:  # "Where do you heat it in the pan?"
        draft.flaw = draft.flaw or "the question has said where"
    draft.inferred = not asked.stated
    draft.flaw = draft.flaw or (moment.doubt if draft.inferred else "")
    yield draft


def place_answer(recipe: Recipe, clause: Clause, asked: Adjunct, shown: list[Adjunct]) -> Answer:
    """The place, and then whatever else is a true answer to the same "where?"."""
    moment = clause.moment
    if asked.utensil and len(asked.nouns) == 1:
        is_new = (
            asked.utensil.event == moment.event.index
            and not asked.utensil.is_appliance
            and asked.utensil.sort != "station"
        )
        forms = wording.utensil_answer(asked.nouns[0], asked.preposition, is_new).forms
        present = [
            food for food in moment.contents_before(asked.utensil) if all(r.holder is not food for r in moment.objects)
        ]
        if asked.utensil in recipe.names.unclear and present and not shown:
            forms = (f"{forms[0]} with {wording.noun_phrase(whole_nouns(present[0], False))}", *forms)
        elif asked.utensil in recipe.names.unclear and not moment.contents_before(asked.utensil):
            forms = wording.utensil_answer(asked.nouns[0], asked.preposition, is_new=True).forms
    elif asked.nouns:
        forms = wording.things_answer(asked.nouns, prefix=asked.preposition).forms
    else:
        forms = (asked.words,)
    others = [a for a in clause.of(*PLACES) if a is not asked and a not in shown]
    also = [wording.phrase(adjunct) for adjunct in others]
    for use in (moment.position.vessel, moment.position.appliance):
        if use and all(adjunct.utensil is not use.utensil for adjunct in clause.adjuncts):
            also.append(f"{resting_preposition(use.utensil.name)} {wording.noun_phrase([recipe.names[use.utensil]])}")
    return wording.answer(forms[0], asked.words, *also, *forms[1:])


FAMILY = Family(BOTH, event_rules=(tool, machine, tool_how, habitat))
