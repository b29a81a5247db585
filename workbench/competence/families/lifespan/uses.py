"""What an ingredient is for."""

from collections import defaultdict
from collections.abc import Iterator

from workbench.competence.answers import Doing, things
from workbench.competence.drafts import (
    Clause,
    Deed,
    Draft,
    Noun,
    Support,
    Use,
)
from workbench.competence.families.common import (
    PLACES,
    quoted_steps,
    written_foods,
)
from workbench.competence.families.listed import additions, listing_of
from workbench.competence.families.made import made_thing_with, sound_things
from workbench.competence.landmarks import deed_of
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed
from workbench.language.en import inflection as english
from workbench.recipes.reading.model import Role

_USES_PER_RECIPE = 3


def rest(recipe: Recipe) -> Iterator[Draft]:
    """Add half the [cheese] to the [sauce]. Sprinkle the remaining [cheese] over the [pasta].
    -> What do you do with the remaining cheese? sprinkle it over the pasta
    """
    for clause in recipe.done:
        deed = deed_of(clause, *PLACES) if clause.event.kind in ("add", "move") else None
        for noun in clause.objects:
            is_left = noun.article == "the remaining" or noun.name.startswith("reserved ")
            if not (deed and deed.adjuncts and is_left) or english.head(noun.name) == "ingredient":
                continue
            if recipe.steps_text.lower().count(f"remaining {noun.name}") < 2:
                answer = (Doing((deed._replace(objects=(noun,)),), known=(noun,)),)
                yield Draft("lifespan.rest", answer, recipe.prover.objects(clause), thing=noun, subset="explicit")


def twice(recipe: Recipe) -> Iterator[Draft]:
    """Mix the [flour], [milk] and half the [butter]. Knead the [dough|I]. Fry the [leeks] in the remaining [butter].
    -> Which ingredient is used both in the dough and to fry the leeks? the butter
    """
    by_name: dict[str, list[tuple[Noun, Clause, Use]]] = defaultdict(list)
    for clause in recipe.done:
        for noun, line in written_foods(recipe, clause.moment, Role.LOCATION):
            if its_use := _use(recipe, clause, noun, line):
                by_name[noun.name].append((noun, clause, its_use))
    for name, uses in by_name.items():
        (noun, first, one), (_, second, other) = uses[0], uses[-1]
        # What is in a first thing is all in a second that is made from it.
        is_nested = one.thing and other.thing and recipe.history.leads_to(first.index, second.index)
        if len(uses) == 2 and one != other and first.event.step != second.event.step and not is_nested:
            support = quoted_steps(recipe, [second.moment, first.moment]) + Support(spans=(noun.span,))
            yield Draft("lifespan.twice", things((Noun(name),)), support, uses=(one, other), subset="hidden")


def use(recipe: Recipe) -> Iterator[Draft]:
    """1 egg; 1 pie | Brush the [pie] with the [egg]. -> What is the egg used for? brushing the pie"""
    made, drafts = sound_things(recipe), []
    for addition in additions(recipe):
        its_use = _use(recipe, addition.clause, addition.noun, addition.line) or Use()
        draft = Draft("lifespan.use", (), listing_of(recipe, addition), thing=addition.noun, subset="hidden")
        holders = [thing for thing in made if thing.last.lines >> addition.line & 1]
        if its_use.deed and its_use.deed.clause.event.sense != "season":
            draft.answer = (Doing((its_use.deed,), is_gerund=True),)
        elif its_use.thing and len(holders) == 1 < len(made) and "mixture" not in its_use.thing.name:
            draft.case, draft.answer, draft.fact = "part", things((its_use.thing,)), its_use.thing
        if draft.answer:
            drafts.append(draft)
    yield from drafts[:_USES_PER_RECIPE]


def _use(recipe: Recipe, clause: Clause, noun: Noun, line: int) -> Use | None:
    partners = {other.span for adjunct in clause.said(Role.CO_PATIENT) for other in adjunct.nouns if other.span}
    dresses = clause.event.kind == "dress" and clause.event.verb in listed("dressing") and noun.span in partners
    fats = {other.span for adjunct in clause.said(Role.LOCATION) for other in adjunct.nouns if other.span} | partners
    fries = clause.event.sense in listed("frying") and noun.span in fats and recipe.is_of_sort(line, "cooking_fat")
    is_plain = not clause.is_vague and all(food.article == "the" for food in clause.brief)
    if (dresses or fries) and is_plain and deed_of(clause):
        return Use(deed=Deed(clause))
    made = made_thing_with(recipe, clause.moment, line)
    return Use(thing=recipe.noun(made.name)) if made else None
