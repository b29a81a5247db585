"""The lifespan family's questions about one food through the recipe: what is done to it, and what it is for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import nsmallest
from itertools import pairwise

from workbench.competence.answers import Doing, things
from workbench.competence.drafts import Clause, Deed, Draft, Noun, Support, Use
from workbench.competence.families.common import PLACES, UNSETTLED, made_thing_with, quoted_steps, written_foods
from workbench.competence.families.listed import additions, listing_of
from workbench.competence.families.made import sound_things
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
        clause = recipe.clause_of.get(moment)
        if moment.event.particle == "aside" or moment.event.kind == "remove" or (moment.event.sense == "stir" and moment.event.concurrent):
            continue
        deed = deed_of(clause, *_TELLING) if clause else None
        is_of_it = clause and any(english.head(noun.name) == english.head(food.name) for noun in clause.objects)
        if deed is None or not is_of_it or len(deed.adjuncts) > 2:
            return ()
        deeds.append(replace(deed, objects=(food,)))
    return tuple(deeds) if len(deeds) <= _MAX_DEEDS else ()


def preparation(recipe: Recipe) -> Iterator[Draft]:
    """Peel the [pears]. Dice the [pears]. Heat the [wine]. Add the [pears].
    -> What do you do to the pears before adding them? peel and dice them
    """
    drafts, script = [], recipe.kitchen.script
    for line, moments in recipe.history.of_line.items():
        joins = next((n for n, moment in enumerate(moments) if not _is_alone(recipe, moment, line)), 0)
        clause, is_solid = recipe.clause_of.get(moments[joins]), script.sorts[line] in listed("solid")
        if not joins or clause is None or not is_solid or len(recipe.history.entries(line)) > 1:
            continue
        food = next((noun for noun, its_line in written_foods(recipe, moments[0]) if its_line == line), None)
        is_named = food and any(english.head(noun.name) == english.head(food.name) for noun in clause.objects)
        deed = deed_of(clause, Role.DESTINATION) if is_named and clause.stated else None
        deeds = _deeds(recipe, moments[:joins], food) if food and food.article == "the" else ()
        is_moved_only = all(d.clause.moment.event.kind in ("move", "remove", "add", "rest") for d in deeds)
        if food and deed and not is_moved_only and recipe.history.is_settled(moments[joins - 1].event.index) and moments[joins - 1].event.sentence != clause.moment.event.sentence:
            answer, support = (Doing(deeds, known=(food,)),), quoted_steps(recipe, [clause.moment, *moments[:joins]])
            drafts.append(Draft("lifespan.preparation", answer, support, thing=food, subset="hidden"))
            drafts[-1].choices = (replace(deed, objects=(food,)),)
    yield from nsmallest(_PER_RULE, drafts, key=lambda draft: -len(draft.support.events))


def _is_alone(recipe: Recipe, moment: Moment, line: int) -> bool:
    """Whether it has met nothing yet but water, fat and seasoning, and is not being put to them."""
    holder = next((food for food in moment.outputs if food.lines >> line & 1), None)
    others = holder.lines & ~(1 << line) if holder else 0
    return not others & ~recipe.kitchen.script.minor and not (others and moment.event.kind in ("add", "move"))


def method(recipe: Recipe) -> Iterator[Draft]:
    """Boil the [rice]. Drain the [rice]. -> How is the rice cooked? by boiling it"""
    drafts = []
    for line, moments in recipe.history.of_line.items():
        heated = [recipe.clause_of.get(moment) for moment in moments if moment.event.kind in ("cook", "bake")]
        clause = heated[0] if heated and sum(c is None or c.moment.event.sense in listed("methods") | {"bake"} for c in heated) == 1 else None
        if clause is None or clause.moment.event.sense not in listed("methods") or clause.moment.event.complement:
            continue
        food = next((noun for noun in clause.objects if noun.keys & _keys_of(clause.moment, line)), None)
        deed = deed_of(clause)
        if food and deed and not food.is_loose and recipe.kitchen.script.sorts[line] in listed("solid"):
            answer = (Doing((replace(deed, objects=(food,)),), is_gerund=True, known=(food,), preposition="by"),)
            draft = Draft("lifespan.method", answer, recipe.prover.objects(clause), thing=food, fact=clause)
            draft.subset = "explicit" if clause.stated else "hidden"
            draft.slight_if(not recipe.history.is_settled(moments[-1].event.index), UNSETTLED)
            drafts.append(draft)
    yield from drafts[:_PER_RULE]


def _keys_of(moment: Moment, line: int) -> frozenset[int]:
    return frozenset(leaf.key for food in moment.inputs for leaf in food.ingredients if leaf.line == line)


def between(recipe: Recipe) -> Iterator[Draft]:
    """Knead the [dough]. Let it rise. Bake the [dough].
    -> What do you do to the dough between kneading it and baking it? let it rise
    """
    history, drafts = recipe.history, []
    marks = [c for c in recipe.landmarks if c.moment.event.kind in ("cook", "bake") or c.moment.event.sense in listed("transforming")]
    for first, last in pairwise(marks):
        moments = [m for m in history.lineage(last.index) if first.index < m.event.index < last.index]
        is_one_food = len(first.brief) == 1 and is_the_same(first.brief, last.brief) and not first.brief[0].is_vague
        is_one_line = all(history.leads_to(first.index, m.event.index) for m in (*moments, last.moment))
        if is_one_food and is_one_line and (deeds := _deeds(recipe, moments, first.brief[0])):
            support = quoted_steps(recipe, [last.moment, first.moment, *moments])
            draft = Draft("lifespan.between", (Doing(deeds, known=first.brief),), support, subset="hidden")
            draft.thing, draft.choices = first.brief[0], (recipe.landmarks[first], recipe.landmarks[last])
            drafts.append(draft)
    yield from drafts[:_PER_RULE]


def rest(recipe: Recipe) -> Iterator[Draft]:
    """Add half the [cheese] to the [sauce]. Sprinkle the remaining [cheese] over the [pasta].
    -> What do you do with the remaining cheese? sprinkle it over the pasta
    """
    for clause in recipe.done:
        for noun in clause.objects:
            is_left = noun.article == "the remaining" or noun.name.startswith("reserved ")
            deed = deed_of(clause, *PLACES) if is_left and english.head(noun.name) != "ingredient" else None
            if deed and deed.adjuncts and recipe.steps_text.lower().count(f"remaining {noun.name}") < 2 and clause.moment.event.kind in ("add", "move"):
                answer = (Doing((replace(deed, objects=(noun,)),), known=(noun,)),)
                yield Draft("lifespan.rest", answer, recipe.prover.objects(clause), thing=noun, subset="explicit")


def twice(recipe: Recipe) -> Iterator[Draft]:
    """Mix the [flour] and [butter]. Rest the [dough]. Brush the [pie] with more [butter].
    -> Which ingredient is used both in the dough and to brush the pie? the butter
    """
    found: dict[str, list[tuple[Noun, Clause, Use]]] = defaultdict(list)
    for clause in recipe.done:
        for noun, line in written_foods(recipe, clause.moment):
            if its_use := _use(recipe, clause, noun, line):
                found[noun.name].append((noun, clause, its_use))
    for name, uses in found.items():
        (noun, first, one), (_, second, other) = uses[0], uses[-1]
        if len(uses) == 2 and one != other and first.moment.event.step != second.moment.event.step:
            if one.thing and other.thing and recipe.history.leads_to(first.index, second.index):
                continue  # what is in the first thing is all in the second
            support = quoted_steps(recipe, [second.moment, first.moment]) + Support(spans=(noun.span,))
            yield Draft("lifespan.twice", things((Noun(name),)), support, uses=(one, other), subset="hidden")


def use(recipe: Recipe) -> Iterator[Draft]:
    """1 egg | Brush the [pie] with the [egg]. -> What is the egg used for? brushing the pie"""
    made, drafts = sound_things(recipe), []
    for addition in additions(recipe):
        its_use = _use(recipe, addition.clause, addition.noun, addition.line)
        draft = Draft("lifespan.use", (), listing_of(recipe, addition), thing=addition.noun, subset="hidden")
        holders = [thing for thing in made if thing.last.lines >> addition.line & 1]
        if its_use and its_use.deed and its_use.deed.clause.moment.event.sense != "season":
            draft.answer = (Doing((its_use.deed,), is_gerund=True),)
        elif its_use and its_use.thing and len(holders) == 1 < len(made) and "mixture" not in its_use.thing.name:
            draft.case, draft.answer, draft.fact = "part", things((its_use.thing,)), its_use.thing
        drafts += [draft] if draft.answer else []
    yield from drafts[:_PER_RULE]


def _use(recipe: Recipe, clause: Clause, noun: Noun, line: int) -> Use | None:
    event = clause.moment.event
    is_partner = any(noun.span and noun.span == other.span for a in clause.said(Role.CO_PATIENT) for other in a.nouns)
    if event.kind == "dress" and is_partner and deed_of(clause) and all(noun.article == "the" and not noun.is_vague for noun in clause.brief) and event.verb in listed("dressing"):
        return Use(deed=Deed(clause))
    if made := made_thing_with(recipe, clause.moment, line):
        return Use(thing=Noun(recipe.naming.spelled(made.name)))
    return None
