"""What a habitat holds at one moment (Algorithm 3)."""

from collections.abc import Iterator

from workbench.competence import wording
from workbench.competence.drafts import Adjunct, Clause, Draft, Noun, Support
from workbench.competence.families.common import DENSE, PLACES, Family, about
from workbench.competence.paraphrase import part_nouns, whole_nouns
from workbench.competence.prepositions import Gap, PrepositionTable, resting_preposition
from workbench.competence.recipe import Recipe
from workbench.competence.utensil_names import usual_name
from workbench.recipes.confidence import contents_claim
from workbench.recipes.reading.model import Role

_MAX_SPELLED_OUT = 9


def contents(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Heat the [oil] in a [wok|H]. Add the [tofu].
    -> What is already in the wok when you add the tofu to it? the heated oil
    """
    moment, event = clause.moment, clause.moment.event
    vessel = moment.position.vessel
    if vessel is None or not vessel.utensil.mixes or event.kind not in ("add", "move", "cook", "mix"):
        return
    if any(
        a.stated and a.preposition in ("over", "on", "onto", "on top of", "around") and not a.utensil
        for a in clause.of(*PLACES)
    ):
        return  # "sprinkle the cheese in it" would not be what the recipe says
    present = [food for food in moment.contents_before(vessel.utensil) if food in moment.inputs]
    if not present or not moment.objects or any(referent.holder in present for referent in moment.objects):
        return
    named = [noun for food in present for noun in whole_nouns(food, True)]
    opened = [
        part
        for food in present
        for part in (food.parts if len(food.ingredients) > 1 and (food.span is None or len(present) == 1) else (food,))
    ]
    parts, raw = part_nouns(opened, True, "telling"), part_nouns(present, False, "raw")
    best = parts if len(parts) <= _MAX_SPELLED_OUT or not all(food.name for food in present) else named
    names_all = all(food.name for food in present) or (len(named) == 1 and named[0].name.endswith("mixture"))
    answer = wording.things_answer(best, named * names_all, parts, raw)
    support = recipe.prover.quoted(moment) + recipe.prover.contents(present, event.index - 1)
    support += Support(claims=(contents_claim(moment),))
    at = moment.before[present[0]].vessel
    assert at is not None
    support += recipe.prover.utensil(at, moment, "that")
    draft = about(clause, "habitat_state.contents", answer, support, f"holds {id(vessel.utensil)}", without=PLACES)
    # The event says which vessel is meant, so it needs no ordinal.
    draft.thing, draft.preposition = (
        Noun(usual_name(vessel.utensil.name)),
        resting_preposition(vessel.utensil.name),
    )
    if not event.particle:
        kind = "add" if clause.of(Role.DESTINATION) and event.kind == "mix" else event.kind
        (preposition,) = PrepositionTable().choose([Gap("", event.verb, kind, vessel.utensil.name, False)])
        draft.fixed += (Adjunct(Role.DESTINATION, preposition, (wording.pronoun([draft.thing]),)),)
    draft.optional = ()
    draft.subset, draft.inferred = "enhanced", True
    draft.flaw = draft.flaw or moment.doubt or next((food.doubt for food in present if food.doubt), "")
    yield draft


FAMILY = Family(DENSE, event_rules=(contents,))
