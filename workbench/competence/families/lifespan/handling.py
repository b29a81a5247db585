"""What is done to one food on its way through the recipe."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import takewhile

from workbench.competence.answers import Doing
from workbench.competence.drafts import Clause, Deed, Draft, Noun
from workbench.competence.families.common import PLACES, UNSETTLED, quoted_steps, written_foods
from workbench.competence.landmarks import deed_of
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed
from workbench.competence.wording.phrases import is_the_same
from workbench.language.en import inflection as english
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.reading.model import Role

_MAX_DEEDS = 3
_PER_RULE = 3
_TELLING = (Role.SHAPE, Role.CO_PATIENT, Role.TIME, *PLACES)


def _deeds(recipe: Recipe, moments: Sequence[Moment], food: Noun) -> tuple[Deed, ...]:
    """All that is done, each said of the food; none if one cannot be."""
    deeds = []
    for moment in moments:
        event, clause = moment.event, recipe.clause_of.get(moment)
        if event.particle == "aside" or event.kind == "remove" or (event.sense == "stir" and event.concurrent):
            continue
        deed = deed_of(clause, *_TELLING) if clause and _acts_on(clause, food) else None
        if deed is None or len(deed.adjuncts) > 2:
            return ()
        deeds.append(deed._replace(objects=(food,)))
    return tuple(deeds) if len(deeds) <= _MAX_DEEDS else ()


def _acts_on(clause: Clause, food: Noun) -> bool:
    return any(english.head(noun.name) == english.head(food.name) for noun in clause.objects)


def preparation(recipe: Recipe) -> Iterator[Draft]:
    """Peel the [pears]. Dice the [pears]. Heat the [wine]. Add the [pears].
    -> What do you do to the pears before adding them? peel and dice them
    """
    lines = [line for line in recipe.history.of_line if len(recipe.history.entries(line)) == 1]
    drafts = filter(None, (_preparation(recipe, line) for line in lines if recipe.is_of_sort(line, "solid")))
    yield from nsmallest(_PER_RULE, drafts, key=lambda draft: -len(draft.support.events))


def _preparation(recipe: Recipe, line: int) -> Draft | None:
    moments = recipe.history.of_line[line]
    alone = list(takewhile(lambda moment: _is_alone(recipe, moment, line), moments))
    joining = recipe.clause_of.get(moments[len(alone)]) if 0 < len(alone) < len(moments) else None
    food = next((noun for noun, its_line in written_foods(recipe, moments[0]) if its_line == line), None)
    if not (joining and joining.stated and food and food.article == "the" and _acts_on(joining, food)):
        return None
    deed, deeds = deed_of(joining, Role.DESTINATION), _deeds(recipe, alone, food)
    is_moved_only = all(done.clause.event.kind in ("move", "remove", "add", "rest") for done in deeds)
    is_earlier = alone[-1].event.sentence != joining.event.sentence
    if deed is None or is_moved_only or not is_earlier or not recipe.history.is_settled(alone[-1].event.index):
        return None
    answer, support = (Doing(deeds, known=(food,)),), quoted_steps(recipe, [joining.moment, *alone])
    choices = (deed._replace(objects=(food,)),)
    return Draft("lifespan.preparation", answer, support, thing=food, choices=choices, subset="hidden")


def _is_alone(recipe: Recipe, moment: Moment, line: int) -> bool:
    """Whether it has met nothing yet but water, fat and seasoning, and is not being put to them."""
    holder = next((food for food in moment.outputs if food.lines >> line & 1), None)
    others = holder.lines & ~(1 << line) if holder else 0
    return not others & ~recipe.kitchen.script.minor and not (others and moment.event.kind in ("add", "move"))


def method(recipe: Recipe) -> Iterator[Draft]:
    """Boil the [rice]. Drain the [rice]. -> How is the rice cooked? by boiling it"""
    drafts = []
    for line, moments in recipe.history.of_line.items():
        clause = _only_method(recipe, moments) if recipe.is_of_sort(line, "solid") else None
        if clause is None:
            continue
        keys = {leaf.key for food in clause.moment.inputs for leaf in food.ingredients if leaf.line == line}
        food, deed = next((noun for noun in clause.objects if noun.keys & keys), None), deed_of(clause)
        if food and deed and not food.is_loose:
            answer = (Doing((deed._replace(objects=(food,)),), is_gerund=True, known=(food,), preposition="by"),)
            draft = Draft("lifespan.method", answer, recipe.prover.objects(clause), thing=food, fact=clause)
            draft.subset = "explicit" if clause.stated else "hidden"
            draft.slight_if(not recipe.history.is_settled(moments[-1].event.index), UNSETTLED)
            drafts.append(draft)
    yield from drafts[:_PER_RULE]


def _only_method(recipe: Recipe, moments: list[Moment]) -> Clause | None:
    """The first heating, if it is by a method such as boiling, and no later one is."""
    heated = [moment for moment in moments if moment.event.kind in ("cook", "bake")]
    methods = [moment for moment in heated if moment.event.sense in listed("methods") | {"bake"}]
    if not heated or methods != heated[:1] or heated[0].event.sense == "bake" or heated[0].event.complement:
        return None
    return recipe.clause_of.get(heated[0])


def between(recipe: Recipe) -> Iterator[Draft]:
    """Knead the [dough]. !Let the [dough] rise[]. Bake the [dough].
    -> What do you do to the dough between kneading it and baking it? let it rise
    """
    drafts, told = [], -1
    for last in filter(_changes_the_food, recipe.landmarks):
        earlier = recipe.history.lineage(last.index)[-_MAX_DEEDS - 2 : -1]
        for start, moment in reversed(list(enumerate(earlier[:-1]))):
            first = recipe.clause_of.get(moment)
            if first and first.index >= told and (draft := _between(recipe, first, earlier[start + 1 :], last)):
                drafts.append(draft)
                told = last.index
                break
    yield from drafts[:_PER_RULE]


def _changes_the_food(clause: Clause) -> bool:
    return clause.event.kind in ("cook", "bake", "prepare", "drain") or clause.event.sense in listed("transforming")


def _between(recipe: Recipe, first: Clause, moments: list[Moment], last: Clause) -> Draft | None:
    is_one_food = len(first.brief) == 1 and is_the_same(first.brief, last.brief) and not first.is_vague
    is_one_line = all(recipe.history.leads_to(first.index, moment.event.index) for moment in moments)
    are_apart = first.event.sentence != last.event.sentence
    if not (first in recipe.landmarks and _changes_the_food(first) and is_one_food and is_one_line and are_apart):
        return None
    if not (deeds := _deeds(recipe, moments, first.brief[0])):
        return None
    support = quoted_steps(recipe, [last.moment, first.moment, *moments])
    draft = Draft("lifespan.between", (Doing(deeds, known=first.brief),), support, subset="hidden")
    draft.thing, draft.choices = first.brief[0], (recipe.landmarks[first], recipe.landmarks[last])
    return draft
