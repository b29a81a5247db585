"""Arguments that the text leaves out because the context supplies them."""

from collections.abc import Iterator, Sequence

from workbench.competence import wording
from workbench.competence.drafts import Clause, Draft, Noun
from workbench.competence.families.common import BOTH, PLACES, Family, about
from workbench.competence.paraphrase import is_generic, part_nouns, spelled_out, understood_nouns
from workbench.competence.recipe import Recipe
from workbench.recipes.kitchen.model import VAGUE, Referent
from workbench.recipes.reading.model import Origin, Role

_SAYS_NOTHING = ("ingredients", "ingredient", "everything")


def elided_object(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Chop the [onions]. Fry[Drop=onions] until soft. -> What should be fried? the onions"""
    moment = clause.moment
    reads_as_left_over = moment.event.verb == "leave" and not moment.event.complement
    if not clause.objects or reads_as_left_over or (moment.event.kind == "adjust" and not moment.utensils):
        return
    foods = [] if clause.stated else list(dict.fromkeys(referent.holder for referent in moment.objects))
    parts = part_nouns([part for food in foods for part in food.parts or (food,)], recipe.dense, "direct")
    told = _telling(recipe, clause.objects, moment.objects)
    mixed_with = understood_nouns(
        [r for r in moment.targets if r.entity.origin is Origin.HIDDEN and not r.holder.is_medium],
        recipe.dense,
    )
    in_all = (*clause.objects, *mixed_with) if mixed_with and moment.event.kind in ("mix", "cook") else ()
    # Cooks call a mixture after its main parts, as the annotation does: "serve the potatoes".
    called = [Noun(r.entity.name) for r in moment.objects if r.entity.origin is Origin.HIDDEN]
    answer = wording.things_answer(in_all or told, clause.objects, called, parts if len(parts) > 1 else ())
    # "What should be mixed?" would leave out what it is mixed with.
    partners = [
        a
        for a in clause.of(Role.CO_PATIENT, *PLACES)
        if a.stated and a.nouns and not a.utensil and moment.event.kind in ("mix", "add")
    ]
    draft = about(clause, "elision.object", answer, recipe.prover.objects(clause), "object", showing=partners)
    draft.inferred = not clause.stated
    if moment.event.kind == "prepare":
        draft.flaw = draft.flaw or moment.doubt
    if any(noun.name in _SAYS_NOTHING for noun in told):
        draft.flaw = draft.flaw or VAGUE
    draft.flaw = draft.flaw or next(
        (f.doubt for f in foods if (not f.name and told[0].name.endswith("mixture")) or told != list(clause.objects)),
        "",
    )
    yield draft


def _telling(recipe: Recipe, nouns: Sequence[Noun], referents: Sequence[Referent]) -> list[Noun]:
    foods = {referent.food.keys: referent.food for referent in referents} | {r.holder.keys: r.holder for r in referents}
    return [spelled_out(noun, foods[noun.keys], recipe.dense) if noun.keys in foods else noun for noun in nouns]


def elided_target(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Mix[Result=batter] the [flour] and [milk]. Add the [salt]. -> What do you add the salt to? the batter"""
    moment, event = clause.moment, clause.moment.event
    targets = [referent for referent in moment.targets if referent.entity.origin is not Origin.WRITTEN]
    if event.kind != "add" or not targets or not clause.stated or any(a.stated for a in clause.of(*PLACES)):
        return
    foods = list(dict.fromkeys(referent.holder for referent in targets))
    parts = part_nouns([part for food in foods for part in food.parts or (food,)], recipe.dense, "direct")
    vessel = [recipe.names[moment.position.vessel.utensil]] if moment.position.vessel else []
    named = understood_nouns(targets, recipe.dense)
    answer = wording.things_answer(_telling(recipe, named, targets), named, parts, vessel)
    support = recipe.prover.objects(clause) + recipe.prover.last_handled(foods[0], moment)
    draft = about(clause, "elision.target", answer, support, "target", without=Role)
    draft.stranded, draft.inferred = (
        "to" if event.verb == "add" else "onto" if event.particle == "on" else "into",
        True,
    )
    draft.flaw = draft.flaw or moment.doubt or next((f.doubt for f in foods if not f.name or is_generic(f)), "")
    yield draft


FAMILY = Family(BOTH, event_rules=(elided_object, elided_target))
