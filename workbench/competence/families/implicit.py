"""Tools, habitats and heat, which a cook knows without being told again."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.competence.answers import Equipment, Quoted, Things, things
from workbench.competence.drafts import Adjunct, Answer, Clause, Draft, Noun, Support
from workbench.competence.families.common import BOTH, IN_THE_SENTENCE, PLACES, UNNAMED_PLACE, UNSETTLED, UNUSUAL_TOOL, Family, about, is_named
from workbench.competence.families.listed import Addition, additions, best_drafts
from workbench.competence.naming.cooks import plain_name
from workbench.competence.naming.utensil_names import verb_implies
from workbench.competence.prepositions import resting_preposition
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import any_cooks_choice, listed, says
from workbench.language.en.inflection import content_words, head
from workbench.language.en.lexicon import lexicon
from workbench.recipes.kitchen.model import Use
from workbench.recipes.reading.model import Kind, Origin, Role
from workbench.recipes.reading.quantities import temperatures
from workbench.recipes.usage import is_far_fetched, plausible

_HOW = (Role.MANNER, Role.SETTING, Role.SHAPE)
_NAMES_IT = "the question holds its own answer"


def tool(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Cut[Tool=knife] the [apples]. -> What do you use to cut the apples? a knife"""
    moment, event = clause.moment, clause.moment.event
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
    draft.unsound_if(head(noun.name) == "bowl", "the tool is only a vessel")
    draft.unsound_if(not is_written and verb_implies(event.sense, noun.name), _NAMES_IT)
    draft.slight_if(any(noun.is_vague for noun in clause.brief) and use.utensil.is_a_guess, "the food has no name")
    draft.slight_if(is_written, IN_THE_SENTENCE)
    draft.slight_if(not use.utensil.is_vouched and use.utensil.name not in usual, "cooks would name different tools")
    yield draft


def machine(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Puree the [peas] in a [blender|H]. -> What do you use to puree the peas? a blender"""
    for adjunct in clause.said(Role.LOCATION)[:1]:
        if adjunct.utensil and head(adjunct.utensil.name) in lexicon().noun_lists["machines"] and not clause.moment.tools:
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
    answer += (Quoted("by hand"),) if head(noun.name) == "hand" else ()
    support = recipe.prover.quoted(moment) + recipe.prover.utensil(use, moment)
    # With every manner in the question, the tool is the only "how" that is left.
    draft = about(clause, "implicit.tool_how", answer, support, "tool", without=Role, showing=clause.of(*_HOW))
    draft.inferred, draft.slight = True, "“how” does not ask for a tool"
    yield draft


def habitat(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Heat the [oil] in a [wok|H]. Fry the [tofu]. -> Where do you fry the tofu? in the wok"""
    moment, event = clause.moment, clause.moment.event
    places = [adjunct for adjunct in clause.of(*PLACES) if adjunct.utensil]
    # What a semantic role covers is asked by that family.
    asked = next((a for a in places if not a.stated), None) or next((a for a in places if not a.label), None)
    if asked is None or asked.utensil is None or (event.verb in listed("placeless") and not asked.stated):
        return
    uses = [use for use in (moment.position.vessel, moment.position.appliance) if use and use.utensil is asked.utensil]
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
    draft.unsound_if(not asked.stated and verb_implies(event.sense, asked.utensil.name), _NAMES_IT)
    draft.slight_if(asked.stated or others or (uses and _is_named_in_the_sentence(clause, uses[0])), IN_THE_SENTENCE)
    is_any_cooks = asked.utensil.name in any_cooks_choice(event.sense)
    matters = event.kind in ("cook", "mix", "add") or is_any_cooks
    draft.slight_if(not matters or event.sense in listed("passing") or event.particle not in ("", "together") or len(clause.objects) > 3 and event.kind == "add", "the place matters little")
    draft.slight_if(not is_any_cooks and not is_named(asked.utensil), UNNAMED_PLACE)
    draft.slight_if(event.kind != "cook" and not is_any_cooks and not recipe.history.is_settled(clause.index), UNSETTLED)
    draft.slight_if(asked.utensil.sort == "burner" or head(asked.utensil.name) == "oven", "every cook knows")
    yield draft


def _is_named_in_the_sentence(clause: Clause, use: Use) -> bool:
    start, end = clause.moment.event.sentence
    return use.utensil.span is not None and start <= use.utensil.span[0] < end


def bakeware(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Put the [fish] in a [dish|H]. Bake for an hour. -> What do you bake the fish in? the dish"""
    moment, vessel = clause.moment, clause.moment.position.vessel
    if moment.event.kind != "bake" or vessel is None or vessel.utensil.sort not in ("bakeware", "pan"):
        return
    support = recipe.prover.quoted(moment) + recipe.prover.utensil(vessel, moment)
    answer = (Equipment(recipe.name(vessel.utensil), is_new=False),)
    draft = about(clause, "implicit.bakeware", answer, support, "vessel", without=Role)
    draft.stranded, draft.inferred = resting_preposition(vessel.utensil.name), True
    draft.fact = "place", vessel.utensil
    if is_named(vessel.utensil) and moment.event.sense != "toast" and not _is_named_in_the_sentence(clause, vessel) and vessel.origin is not Origin.WRITTEN:
        yield draft


def temperature(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Heat the [oven|H] to 200 C. Bake the [fish]. -> At what temperature do you bake the fish? at 200 C"""
    event = clause.moment.event
    if event.sense not in lexicon().verb_lists["at_a_temperature"] or temperatures(recipe.sentence(clause.moment)):
        return
    setting = [
        (other, goal)
        for other in recipe.clauses
        for goal in other.said(Role.GOAL, Role.TEMPERATURE)
        if temperatures(goal.words)
    ]
    if len(setting) == 1 and setting[0][0].index < clause.index and not setting[0][0].moment.objects:
        other, goal = setting[0]
        support = recipe.prover.quoted(clause.moment) + recipe.prover.quoted(other.moment, goal.span)
        answer = (Quoted(f"at {temperatures(goal.words)[0][0]}"),)
        draft = about(clause, "implicit.temperature", answer, support + Support(reasoning=("nothing changes it",)), "", Role)
        draft.inferred, draft.fact = True, "oven"
        yield draft


def heat(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Heat the [oil] over low heat. Fry the [leeks]. -> Over what heat do you fry the leeks? over low heat"""
    moment = clause.moment
    if moment.event.kind != "cook" or says(recipe.sentence(moment), "how_hot") or moment.event.complement:
        return
    settings = [(c, a) for c in recipe.done if c.index < clause.index for a in c.said(Role.SETTING, Role.GOAL)][-1:]
    for other, setting in settings:
        level = setting.words.partition(" ")[2].removesuffix("heat").strip(" -")
        between = recipe.kitchen.document.text[other.moment.event.sentence[1] : moment.event.span[0]]
        is_the_same_pan = recipe.history.leads_to(other.index, clause.index) or not other.moment.objects
        is_unchanged = not says(between, "how_hot") and not says(between, "heat") and clause.index - other.index <= 4
        if level and level in ("low", "medium", "high", "medium-low", "medium-high", "medium high", "medium low") and is_the_same_pan and is_unchanged:
            support = recipe.prover.quoted(moment) + recipe.prover.quoted(other.moment, setting.span)
            answer = (Quoted(f"over {level} heat"),)
            draft = about(clause, "implicit.heat", answer, support + Support(reasoning=("nothing changes it",)), "heat", Role)
            draft.inferred, draft.fact = True, ("heat", other)
            yield draft


def medium(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Melt the [butter]. Add the [leeks]. Fry gently. -> What fat do you use to fry the leeks? the butter"""
    moment, sense, sorts = clause.moment, clause.moment.event.sense, recipe.kitchen.script.sorts
    leaves = [leaf for food in moment.inputs for leaf in food.ingredients if leaf.line is not None]
    liquids = [leaf for leaf in leaves if leaf.line is not None and sorts[leaf.line] in listed("cooking_liquid")]
    fats = [leaf for leaf in leaves if leaf.line is not None and sorts[leaf.line] == "fat"]
    is_fried = sense in listed("frying") and not liquids
    media = fats if is_fried else liquids if sense in listed("boiling") and len(liquids) == 1 else []
    nouns = recipe.naming.contents(media, "raw")
    is_a_solid = not any(noun.is_loose or noun.keys <= frozenset().union(*(m.keys for m in media)) for noun in clause.brief)
    if moment.event.kind != "cook" or not 0 < len(nouns) <= 2 or not is_a_solid:
        return
    support = recipe.prover.quoted(moment) + recipe.prover.contents(moment.outputs, moment.event.index)
    draft = about(clause, "implicit.medium", things(nouns), support, "medium", without=Role)
    draft.case, draft.inferred, draft.fact = "" if is_fried else "liquid", True, ("medium", media[0].line)
    start, end = moment.event.sentence
    draft.slight_if(any(leaf.span is None or start <= leaf.span[0] < end for leaf in media), IN_THE_SENTENCE)
    draft.slight_if(not recipe.history.is_settled(clause.index), UNSETTLED)
    draft.slight_if([head(noun.name) for noun in nouns] == ["water"], "every cook knows")
    yield draft


def variety(recipe: Recipe) -> Iterator[Draft]:
    """1 cup basmati rice | Boil the [rice]. -> What kind of rice do you boil? basmati rice"""
    asked: list[tuple[Addition, Answer]] = []
    for addition in additions(recipe):
        said = addition.noun.name
        name = recipe.naming.spelled(plain_name(recipe.kitchen.ingredients[addition.line].name))
        is_a_sort = head(said) in listed("of_many_sorts") and " " not in said and " or " not in addition.rest
        if is_a_sort and addition.noun.span and content_words(name) - content_words(said) and recipe.is_known(name):
            asked.append((addition, (Quoted(name),)))
    yield from best_drafts(recipe, "implicit.variety", asked, limit=3)


def place_answer(recipe: Recipe, clause: Clause, asked: Adjunct, shown: list[Adjunct]) -> Answer:
    """The place, and then whatever else is a true answer to the same "where?"."""
    moment, utensil = clause.moment, asked.utensil
    best: Answer = things(asked.nouns, preposition=asked.preposition)
    if utensil and len(asked.nouns) == 1:
        is_new = utensil.event == moment.event.index and not utensil.is_appliance and utensil.sort != "station"
        place = Equipment(asked.nouns[0], asked.preposition, is_new)
        contents = moment.contents_before(utensil)
        present = [food for food in contents if all(referent.holder is not food for referent in moment.objects)]
        if utensil in recipe.naming.utensils.unclear and present and not shown:
            place = replace(place, holding=recipe.naming.whole(moment, present[0]))
        elif utensil in recipe.naming.utensils.unclear and not contents:
            place = replace(place, is_new=True)
        best = (place,)
    answer = [*best, *([Quoted(asked.words)] if asked.words else [])]
    for other in clause.of(*PLACES):
        if other is not asked and other not in shown:
            answer.append(Things(other.nouns, other.preposition) if other.nouns else Quoted(other.words))
    for use in (moment.position.vessel, moment.position.appliance):
        if use and all(adjunct.utensil is not use.utensil for adjunct in clause.adjuncts):
            answer.append(Things((recipe.name(use.utensil),), resting_preposition(use.utensil.name)))
    return tuple(answer)


FAMILY = Family(BOTH, event_rules=(tool, machine, tool_how, bakeware, habitat, temperature, heat, medium), recipe_rules=(variety,))
