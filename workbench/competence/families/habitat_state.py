"""What a habitat holds at one moment (Algorithm 3), and what it does not hold yet."""

from collections.abc import Iterator

from workbench.competence.answers import things
from workbench.competence.drafts import Adjunct, Clause, Draft, Noun, Nouns, Support
from workbench.competence.families.common import DENSE, PLACES, UNNAMED_PLACE, UNSETTLED, Family, about, at_landmark, is_named, quoted_steps, written_foods
from workbench.competence.prepositions import Gap, PrepositionTable, resting_preposition
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed
from workbench.competence.wording.phrases import pronoun
from workbench.language.en.inflection import content_words, is_plural
from workbench.recipes.confidence import contents_claim
from workbench.recipes.kitchen.model import Food, Moment, Utensil
from workbench.recipes.reading.model import Role

_MAX_SPELLED_OUT = 9
_MAX_TO_RECALL = 6
_MAX_TO_COME = 4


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
    moment, event, naming = clause.moment, clause.moment.event, recipe.naming
    present, vessel = _present(moment), moment.position.vessel
    # "Sprinkle the cheese in it" would not be what the recipe says.
    goes_on_top = any(a.preposition in ("over", "on", "onto", "on top of", "around") and not a.utensil for a in clause.said(*PLACES))
    if not present or vessel is None or goes_on_top:
        return
    named = tuple(noun for food in present for noun in naming.whole(moment, food))
    is_opened = [len(food.ingredients) > 1 and (food.span is None or len(present) == 1) for food in present]
    opened = [part for food, opens in zip(present, is_opened, strict=True) for part in (food.parts if opens else (food,))]
    parts, raw = naming.contents(opened, "telling"), naming.contents(present, "raw")
    have_names = all(food.name for food in present)
    names_all = have_names or (len(named) == 1 and named[0].name.endswith("mixture"))
    answer = things(parts if len(parts) <= _MAX_SPELLED_OUT or not have_names else named, named if names_all else (), parts, raw)
    at = moment.before[present[0]].vessel
    assert at is not None
    support = recipe.prover.quoted(moment) + recipe.prover.contents(present, event.index - 1)
    support += Support(claims=(contents_claim(moment),)) + recipe.prover.utensil(at, moment, "that")
    draft = about(clause, "habitat_state.contents", answer, support, f"holds {id(vessel.utensil)}", without=PLACES)
    # The event says which vessel is meant, so it needs no ordinal.
    draft.thing, draft.preposition = recipe.naming.utensils.unranked(vessel.utensil), resting_preposition(vessel.utensil.name)
    if not event.particle:
        kind = "add" if clause.of(Role.DESTINATION) and event.kind == "mix" else event.kind
        (preposition,) = PrepositionTable().choose([Gap("", event.verb, kind, vessel.utensil.name, False)])
        draft.fixed += (Adjunct(Role.DESTINATION, preposition, (pronoun([draft.thing]),)),)
    draft.optional, draft.subset, draft.inferred = (), "enhanced", True
    draft.flaw = draft.flaw or next((food.doubt for food in present if food.doubt), "")
    _weigh(recipe, draft, present, raw, vessel.utensil)
    yield draft


def _weigh(recipe: Recipe, draft: Draft, present: list[Food], raw: Nouns, vessel: Utensil) -> None:
    assert draft.clause is not None
    clause, event = draft.clause, draft.clause.moment.event
    is_heated = any(moment.event.kind == "cook" for moment in recipe.history.lineage(clause.index)[:-1])
    if event.kind == "add":
        draft.case = "added" if is_named(vessel) else "heated" if is_heated else "mixed"
    if draft.case == "heated":  # the oil is not cooking
        cooking = recipe.naming.contents([leaf for food in present for leaf in food.ingredients if not leaf.is_medium], "raw")
        draft.answer = (*draft.answer, *things(cooking)) if recipe.naming.is_dense else (*things(cooking), *draft.answer)
    draft.slight_if(not draft.case and not is_named(vessel), UNNAMED_PLACE)
    draft.slight_if((event.kind != "add" and event.verb not in listed("handling") | {"pour", "return"}) or not clause.stated, "the step does not say that it adds")
    draft.slight_if(len(clause.objects) > 3 or is_plural(vessel.name), "the question would be a list")
    draft.slight_if(len(raw) > _MAX_TO_RECALL, "the answer would be most of the list")
    draft.slight_if(not recipe.history.is_settled(clause.index), UNSETTLED)
    draft.slight_if(any(adjunct.nouns and not adjunct.utensil for adjunct in clause.said(*PLACES)), "the step says what it joins")
    sources = recipe.history.sources[clause.index]
    draft.slight_if(all(source.event.sentence == event.sentence for source in recipe.history.lineage(clause.index)), "its own sentence gives the answer")
    draft.slight_if(not is_named(vessel) and sum(not leaf.is_medium for food in present for leaf in food.ingredients) < (1 if is_heated else 2), "nothing is yet mixed or cooking")
    draft.slight_if(len(sources) > 1 and not is_named(vessel), UNNAMED_PLACE)
    draft.fact = "holds", vessel, len(raw)


def not_yet(recipe: Recipe) -> Iterator[Draft]:
    """Fry the [leeks] in a [pot|H]. Add the [stock]. Add the [peas]. Add the [cream].
    -> Which ingredients have yet to go into the pot after you add the stock? the peas and cream
    """
    for vessel in recipe.kitchen.utensils:
        if vessel.sort not in ("pan", "bowl") or is_plural(vessel.name):
            continue
        inside = [m for m in recipe.kitchen.done if m.left_at.vessel and m.left_at.vessel.utensil is vessel and m.outputs]
        last = inside[-1].event.index if inside else 0
        inside = [moment for moment in inside if recipe.history.leads_to(moment.event.index, last)]
        drafts = [draft for n in range(1, len(inside) - 1) if (draft := _still_to_come(recipe, vessel, inside[n], inside[n + 1 :]))]
        for case in ("", "choice", "unnamed"):
            yield from [draft for draft in drafts if draft.case == case][:2]


def _still_to_come(recipe: Recipe, vessel: Utensil, now: Moment, later: list[Moment]) -> Draft | None:
    mark = recipe.landmarks.get(recipe.clause_of[now]) if now in recipe.clause_of else None
    held, whole = now.outputs[0], later[-1].outputs[0]
    if mark is None or any(noun.is_vague for noun in mark.nouns) and now.event.kind == "add" or now.event.sentence == later[0].event.sentence or now.event.kind not in ("add", "cook"):
        return None
    adding = [moment for moment in later if recipe.history.fresh[moment.event.index]]
    written = [noun for moment in adding for noun, line in written_foods(recipe, moment) if not held.lines >> line & 1]
    coming = [leaf for leaf in whole.ingredients if leaf.line is None or not held.lines >> leaf.line & 1]
    present, missing = recipe.naming.contents([held], "raw"), recipe.naming.contents(coming, "raw")
    support = recipe.prover.quoted(now) + quoted_steps(recipe, adding) + recipe.prover.contents([held], now.event.index)
    draft = at_landmark("habitat_state.not_yet", mark, things(missing), support, "enhanced")
    draft.thing, draft.preposition = recipe.naming.utensils.unranked(vessel), resting_preposition(vessel.name)
    draft.fact = "to come", vessel
    draft.fixed = tuple(adjunct for adjunct in mark.adjuncts if adjunct.utensil is not vessel)
    if is_named(vessel) and 1 < len(missing) == len(written) <= _MAX_TO_COME and len(adding) > 1 and recipe.history.is_settled(later[-1].event.index):
        return draft
    said = frozenset().union(*(content_words(noun.name) for noun in (*mark.nouns, draft.thing)))
    inside = {noun.span for m in recipe.history.lineage(now.event.index) if m.left_at.vessel and m.left_at.vessel.utensil is vessel for noun, _ in written_foods(recipe, m)}
    is_in = [n for n in present if n.span in inside and n.span and n.span[0] < now.event.sentence[0] and said.isdisjoint(content_words(n.name))]
    held_words = frozenset().union(*(content_words(noun.name) for noun in present))
    is_out = [n for n in written if n.name not in ("salt", "pepper", "water") and n.article == "the" and not n.also and held_words.isdisjoint(content_words(n.name))]
    if len(is_in) < 2 or not is_out or not all(recipe.is_known(noun.name) for noun in is_in):
        return None
    draft.fact = "to come", is_out[0].name
    choices = [*is_in[-2:]]
    choices.insert(int(3 * recipe.lot(mark.clause)), is_out[0])
    draft.case, draft.choices, draft.answer = "choice" if is_named(vessel) else "unnamed", tuple(choices), things((is_out[0],))
    return draft


FAMILY = Family(DENSE, event_rules=(contents,), recipe_rules=(not_yet,))
