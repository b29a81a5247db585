"""What a vessel holds at one moment (Algorithm 3), and what it does not hold yet."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from workbench.competence.answers import things
from workbench.competence.drafts import Adjunct, Answer, Clause, Deed, Draft, Noun, Nouns, Retold, Support, keys_of
from workbench.competence.families.common import (
    DENSE,
    IN_THE_SENTENCE,
    PLACES,
    TOO_LONG,
    UNNAMED_PLACE,
    UNSETTLED,
    Family,
    about,
    at_landmark,
    is_named,
    quoted_steps,
    written_foods,
)
from workbench.competence.prepositions import Gap, PrepositionTable, resting_preposition
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed, says
from workbench.competence.wording.phrases import pronoun
from workbench.language.en import inflection as english
from workbench.recipes.confidence import contents_claim
from workbench.recipes.kitchen.model import Food, Moment, Utensil
from workbench.recipes.reading.model import AlignedEvent, Role

_MAX_SPELLED_OUT = 9
_MAX_TO_RECALL = 6
_MAX_TO_COME = 4
_MAX_TO_COME_IN_A_PAIR = 5
_MAX_ADDED = 3
_PER_VESSEL = 2


def _present(moment: Moment) -> list[Food]:
    """What the event's objects join in its vessel."""
    vessel = moment.position.vessel
    if vessel is None or not vessel.utensil.mixes or moment.event.kind not in ("add", "move", "cook", "mix"):
        return []
    present = [food for food in moment.contents_before(vessel.utensil) if food in moment.inputs]
    return [] if not moment.objects or any(referent.holder in present for referent in moment.objects) else present


def contents(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Fry the [leeks] and [ginger] in a [wok|H]. Add the [tofu].
    -> What is already in the wok when you add the tofu? the leeks and ginger
    """
    clause = clause if recipe.naming.is_dense else _as_an_addition(recipe, clause)
    moment, event, naming = clause.moment, clause.event, recipe.naming
    present, vessel = _present(moment), moment.position.vessel
    if not present or vessel is None or _goes_on_top(clause):
        return
    named = tuple(noun for food in present for noun in naming.whole(moment, food))
    opened = [part for food in present for part in _opened(food, is_alone=len(present) == 1)]
    parts, raw = naming.contents(opened, "telling"), naming.contents(present, "raw")
    have_names = all(food.name for food in present)
    names_all = have_names or (len(named) == 1 and named[0].name.endswith("mixture"))
    best = named if have_names and len(parts) > _MAX_SPELLED_OUT else parts
    answer = things(best, named if names_all else (), parts, naming.contents(opened, "direct"), raw)
    at = moment.before[present[0]].vessel
    assert at is not None
    support = recipe.prover.quoted(moment) + recipe.prover.contents(present, event.index - 1)
    support += Support(claims=(contents_claim(moment),)) + recipe.prover.utensil(at, moment, "that")
    draft = about(clause, "habitat_state.contents", answer, support, f"holds {id(vessel.utensil)}", without=PLACES)
    # The event says which vessel is meant, so it needs no ordinal.
    draft.thing = naming.utensils.unranked(vessel.utensil)
    draft.preposition = resting_preposition(vessel.utensil.name)
    if not event.particle:
        kind = "add" if clause.of(Role.DESTINATION) and event.kind == "mix" else event.kind
        (preposition,) = PrepositionTable().choose([Gap("", event.verb, kind, vessel.utensil.name, False)])
        draft.fixed += (Adjunct(Role.DESTINATION, preposition, (pronoun([draft.thing]),)),)
    draft.optional, draft.subset, draft.inferred = (), "enhanced", True
    draft.flaw = draft.flaw or next((food.doubt for food in present if food.doubt), "")
    draft.fact = "holds", vessel.utensil, len(raw)
    draft.slight_if(len(raw) > _MAX_TO_RECALL, TOO_LONG)
    _weigh(recipe, clause, draft, present, vessel.utensil)
    draft.tracks = "holds", vessel.utensil, "" if draft.case == "added" else draft.case  # those two ask alike
    yield draft


def _as_an_addition(recipe: Recipe, clause: Clause) -> Clause:
    """To fry the onion in the hot oil, or to deglaze with the wine, is to add it. A long list goes by its first."""
    moment, event, vessel = clause.moment, clause.event, clause.moment.position.vessel
    joins = event.kind in ("add", "move", "mix", "dress") or (event.kind == "cook" and event.sense in listed("frying"))
    if not joins or vessel is None or not is_named(vessel.utensil):
        return clause
    there = {key for food in moment.contents_before(vessel.utensil) for key in food.keys}
    fresh = tuple(noun for noun, _ in written_foods(recipe, moment))
    added = clause.objects if clause.stated and there.isdisjoint(keys_of(clause.objects)) else fresh
    if len(added) > _MAX_ADDED and fresh[:1] == added[:1]:
        added = added[:1]
        clause = replace(clause, objects=added, brief=added)
    is_said_so = event.kind == "add" or (event.particle and _says_it_adds(event))
    if (is_said_so and not _goes_on_top(clause)) or not added or any(noun.is_vague for noun in added):
        return clause
    objects = tuple(r for r in moment.referents.values() if r.food.keys & keys_of(added) and not r.food.keys & there)
    places = tuple(place for place in clause.of(*PLACES) if not _is_on_top(place))
    clause = replace(clause, moment=replace(moment, objects=objects), objects=added, brief=added, adjuncts=places)
    return replace(clause, stated=True).reworded(verb="add", sense="add", kind="add", particle="", complement="")


def _says_it_adds(event: AlignedEvent) -> bool:
    return event.kind == "add" or event.verb in listed("handling") | {"pour", "return"}


def _goes_on_top(clause: Clause) -> bool:
    """'Sprinkle the cheese in it' would not be what the recipe says."""
    return any(map(_is_on_top, clause.said(*PLACES)))


def _is_on_top(place: Adjunct) -> bool:
    return says(place.preposition, "on_top") and not place.utensil


def _opened(food: Food, is_alone: bool) -> tuple[Food, ...]:
    """A mixture is told by its parts, unless it has a name and lies among other foods."""
    return food.parts if len(food.ingredients) > 1 and (food.span is None or is_alone) else (food,)


def _weigh(recipe: Recipe, clause: Clause, draft: Draft, present: list[Food], vessel: Utensil) -> None:
    """A vessel that the text does not name is spoken of by what goes on in it."""
    event, lineage = clause.event, recipe.history.lineage(clause.index)
    is_heated = any(moment.event.kind == "cook" for moment in lineage[:-1])
    solids = [leaf for food in present for leaf in food.ingredients if not leaf.is_medium]
    if event.kind == "add":
        draft.case = "added" if is_named(vessel) else "heated" if is_heated else "mixed"
    since_cooking = takewhile(lambda moment: moment.event.kind != "cook", reversed(lineage[:-1]))
    is_off_the_heat = any(
        m.event.kind in ("drain", "rest", "prepare") or m.event.is_off_the_heat for m in since_cooking
    )
    draft.slight_if(draft.case == "heated" and is_off_the_heat, "the food is no longer cooking")
    is_only_melted = all(moment.event.sense == "melt" for moment in lineage[:-1] if moment.event.kind == "cook")
    draft.slight_if(draft.case == "heated" and is_only_melted, "the food may have left the heat once it melted")
    if draft.case == "heated":  # the oil is not cooking
        cooking = things(recipe.ingredients_in(solids))
        draft.answer = (*draft.answer, *cooking) if recipe.naming.is_dense else (*cooking, *draft.answer)
    if not is_named(vessel):
        draft.slight_if(not draft.case or len(recipe.history.sources[clause.index]) > 1, UNNAMED_PLACE)
        is_under_way = solids and (is_heated or len(recipe.ingredients_in(present)) > 1)
        draft.slight_if(not is_under_way, "nothing is yet mixed or cooking")
    draft.slight_if(not _says_it_adds(event) or not clause.stated, "the step does not say that it adds")
    draft.slight_if(len(clause.objects) > _MAX_ADDED or english.is_plural(vessel.name), "the question would be a list")
    draft.slight_if(not recipe.history.is_settled(clause.index), UNSETTLED)
    named = [noun for adjunct in clause.said(*PLACES) if not adjunct.utensil for noun in adjunct.nouns]
    names_them = len(named) >= sum(len(food.ingredients) for food in present)
    draft.slight_if(names_them or all(moment.event.sentence == event.sentence for moment in lineage), IN_THE_SENTENCE)


def not_yet(recipe: Recipe) -> Iterator[Draft]:
    """Fry the [leeks] in a [pot|H]. Add the [stock]. Add the [peas]. Add the [cream].
    -> Which ingredients have yet to go into the pot after you add the stock? the peas and cream
    """
    for vessel in recipe.kitchen.utensils:
        if vessel.sort not in ("pan", "bowl") or english.is_plural(vessel.name):
            continue
        inside = [moment for moment in recipe.kitchen.done if _is_left_in(moment, vessel) and moment.outputs]
        inside = [moment for moment in inside if recipe.history.leads_to(moment.event.index, inside[-1].event.index)]
        drafts = [_still_to_come(recipe, vessel, inside[n], inside[n + 1 :]) for n in range(1, len(inside) - 1)]
        for case in ("", "choice", "unnamed"):
            yield from [draft for draft in drafts if draft and draft.case == case][:_PER_VESSEL]
        yield from _two_lists(recipe, vessel, inside)


def _two_lists(recipe: Recipe, vessel: Utensil, inside: list[Moment]) -> list[Draft]:
    """What is still to come at two moments, if both lists are certain."""
    if recipe.naming.is_dense or not inside or not recipe.history.is_settled(inside[-1].event.index):
        return []
    lists: dict[Answer, Draft] = {}
    for n, now in enumerate(inside[:-1]):
        draft = _still_to_come(recipe, vessel, now, inside[n + 1 :], is_for_a_pair=True)
        if draft and not draft.choices:
            lists[draft.answer] = replace(draft, fact=None)
    return list(lists.values())[:2] if len(lists) > 1 else []


def _is_left_in(moment: Moment, vessel: Utensil) -> bool:
    return moment.left_at.vessel is not None and moment.left_at.vessel.utensil is vessel


def _still_to_come(
    recipe: Recipe, vessel: Utensil, now: Moment, later: list[Moment], is_for_a_pair: bool = False
) -> Draft | None:
    """It asks for them all where they are few and certain, and otherwise offers a choice."""
    mark, kind = recipe.landmarks.get(recipe.clause_of[now]) if now in recipe.clause_of else None, now.event.kind
    if mark is None or now.event.sentence == later[0].event.sentence:
        return None
    if kind not in ("add", "cook") or (kind == "add" and mark.clause.is_vague):
        return None
    held, whole = now.outputs[0], later[-1].outputs[0]
    adding = [moment for moment in later if recipe.history.fresh[moment.event.index]]
    written = [noun for moment in adding for noun, line in written_foods(recipe, moment) if not held.lines >> line & 1]
    missing = recipe.ingredients_in([leaf for leaf in whole.ingredients if not leaf.lines & held.lines])
    support = recipe.prover.quoted(now) + quoted_steps(recipe, adding) + recipe.prover.contents([held], now.event.index)
    support += Support(reasoning=(Retold(f"only later steps bring {english.listed([n.name for n in missing])}"),))
    draft = at_landmark("habitat_state.not_yet", mark, things(missing), support, "enhanced")
    draft.thing, draft.preposition = recipe.naming.utensils.unranked(vessel), resting_preposition(vessel.name)
    draft.fixed, draft.fact = tuple(a for a in mark.adjuncts if a.utensil is not vessel), ("to come", vessel)
    most = _MAX_TO_COME_IN_A_PAIR if is_for_a_pair else _MAX_TO_COME
    are_few = 1 < len(missing) == len(written) <= most and (is_for_a_pair or len(adding) > 1)
    if is_named(vessel) and are_few and recipe.history.is_settled(later[-1].event.index):
        draft.tracks = draft.fact
        return draft
    choices, odd = _surely_in(recipe, vessel, mark)[-2:], _surely_out(written, recipe.ingredients_in([held]))
    if len(choices) < 2 or odd is None:
        return None
    choices.insert(int(3 * recipe.lot(mark.clause)), odd)
    draft.offer(*choices)
    draft.case = "choice" if is_named(vessel) else "unnamed"
    draft.answer, draft.fact = things((odd,)), ("to come", odd.name)
    return draft


def _surely_in(recipe: Recipe, vessel: Utensil, mark: Deed) -> list[Noun]:
    """What earlier sentences put into the vessel by name, and the question does not mention."""
    now = mark.clause
    earlier = [m for m in recipe.history.lineage(now.index) if m.event.sentence < now.event.sentence]
    spans = {noun.span for m in earlier if _is_left_in(m, vessel) for noun, _ in written_foods(recipe, m)}
    said = english.content_words(" ".join(noun.name for noun in (*mark.nouns, recipe.name(vessel))))
    present = (noun for noun in recipe.ingredients_in(now.moment.outputs[:1]) if noun.span in spans)
    return [noun for noun in present if not noun.is_garbled and said.isdisjoint(english.content_words(noun.name))]


def _surely_out(written: list[Noun], present: Nouns) -> Noun | None:
    held_words = english.content_words(" ".join(noun.name for noun in present))
    plain = (noun for noun in written if noun.article == "the" and not noun.also and noun.name not in listed("staples"))
    return next((noun for noun in plain if held_words.isdisjoint(english.content_words(noun.name))), None)


FAMILY = Family(DENSE, event_rules=(contents,), recipe_rules=(not_yet,))
