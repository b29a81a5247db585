"""Arguments that the text leaves out because the context supplies them."""

from collections.abc import Iterator

from workbench.competence import _wording as wording
from workbench.competence._drafts import Clause, Draft
from workbench.competence._families.common import PLACES, about
from workbench.competence._paraphrase import part_nouns, understood_nouns
from workbench.competence._reading.model import Origin, Role
from workbench.competence._recipe import Recipe


def elided_object(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Chop the [onions]. Fry[Drop=onions] until soft. -> What should be fried? the onions"""
    moment = clause.moment
    if not clause.objects or moment.event.kind == "adjust" and not moment.utensils:
        return
    foods = [] if clause.stated else list(dict.fromkeys(referent.holder for referent in moment.objects))
    parts = part_nouns([part for food in foods for part in food.parts or (food,)], recipe.dense, "direct")
    answer = wording.things_answer(clause.objects, parts if len(parts) > 1 else ())
    draft = about(clause, "elision.object", answer, recipe.prover.objects(clause), "object")
    draft.inferred = not clause.stated
    draft.flaw = draft.flaw or next((food.doubt for food in foods if not food.name), "")
    yield draft


def elided_target(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Mix[Result=batter] the [flour] and [milk]. Add the [salt]. -> What do you add the salt to? the batter"""
    moment, event = clause.moment, clause.moment.event
    targets = [referent for referent in moment.targets if referent.entity.origin is not Origin.WRITTEN]
    if event.kind != "add" or not targets or not clause.stated or any(a.stated for a in clause.of(*PLACES)):
        return
    foods = list(dict.fromkeys(referent.holder for referent in targets))
    parts = part_nouns([part for food in foods for part in food.parts or (food,)], recipe.dense, "direct")
    vessel = [recipe.names[moment.position.vessel.utensil]] if moment.position.vessel else []
    answer = wording.things_answer(understood_nouns(targets, recipe.dense), parts, vessel)
    support = recipe.prover.objects(clause) + recipe.prover.last_handled(foods[0], moment)
    draft = about(clause, "elision.target", answer, support, "target", without=Role)
    draft.stranded, draft.inferred = "to" if event.verb == "add" else "onto" if event.particle == "on" else "into", True
    draft.flaw = draft.flaw or moment.doubt or next((food.doubt for food in foods if not food.name), "")
    yield draft


EVENT_RULES = (elided_object, elided_target)
