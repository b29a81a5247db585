"""How often something is done to a food."""

from collections import defaultdict
from collections.abc import Iterator

from workbench.competence.answers import Count
from workbench.competence.drafts import (
    Clause,
    Draft,
    Noun,
    Support,
)
from workbench.competence.families.cardinality.utensils import papers_count
from workbench.competence.families.common import (
    first_flaw,
    listing,
    written_foods,
)
from workbench.competence.naming.ingredients import plain_name
from workbench.competence.naming.paraphrase import is_generic
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed, says
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import lexicon
from workbench.recipes.kitchen.model import Food, Moment, Referent
from workbench.recipes.reading.listing import listed_words
from workbench.recipes.reading.model import Kind, Origin, Role

_MAX_ACTIONS = 4
_USES_PER_RECIPE = 2


def _mains(food: Food) -> list[Food]:
    return [food] if not food.parts else [] if food.name else food.mains


def _is_itself(referent: Referent, moment: Moment) -> bool:
    """Whether the ingredient is meant, and not a mixture that the annotation calls after it."""
    if referent.entity.origin is Origin.WRITTEN:
        return english.head(referent.entity.name) not in lexicon().foods["made"] - {english.head(referent.food.name)}
    is_listed = sum(other.holder is referent.holder for other in moment.objects) > 1
    is_main = referent.food.sort == "solid" and not referent.holder.name
    return is_listed or is_main or len(referent.holder.ingredients) == 1


def actions(recipe: Recipe) -> Iterator[Draft]:
    """Peel the [pears]. Slice[Drop=pears] thinly. -> paper: How many actions does it take to process the pears? 2"""
    handled: dict[frozenset[str], tuple[Food, dict[int, Moment]]] = {}
    for moment in recipe.kitchen.done:
        named = [r.food for r in moment.referents.values() if _is_itself(r, moment)]
        alone = [
            mains[0]
            for r in moment.objects
            if len(mains := _mains(r.holder)) == 1 and r.entity.origin is Origin.INFERRED
        ]
        served_with = [
            e for e in moment.event.entities(Role.CO_PATIENT) if e.kind is Kind.INGREDIENT and e not in moment.referents
        ]
        if moment.event.kind == "dress":  # a semantic role may cover all of "the bread with butter"
            inner = [e for phrase in moment.event.phrases if phrase.role is Role.OBJECT for e in phrase.inner]
            served_with += [e for e in inner if e.kind is Kind.INGREDIENT]
        for food in (*named, *alone, *(Food(0, e.name, span=e.span) for e in served_with)):
            if not food.parts:
                handled.setdefault(english.content_words(food.name), (food, {}))[1][moment.event.index] = moment
    in_the_list = listed_words(recipe.kitchen.document) or frozenset().union(*handled)
    for words, (food, moments) in handled.items():
        flaw = first_flaw(
            (
                is_generic(food) or english.head(food.name) in listed("several"),
                "it is no single ingredient",
            ),
            (food.doubt, food.doubt),
            (words.isdisjoint(in_the_list), "it is not in the list of ingredients"),
            (len(moments) == 1 and english.head(food.name) in listed("unprocessed"), "it is used, not processed"),
            (any(words < other for other in handled), "ambiguous: the name fits another ingredient too"),
            (len(moments) > _MAX_ACTIONS, "readers would not agree on so long a count"),
        )
        support = listing(list(moments.values())) + Support(spans=(food.span,))
        yield papers_count("actions", Noun(food.name), len(moments), support, flaw)


def repeats(recipe: Recipe) -> Iterator[Draft]:
    """Knead the [dough]. Rest the [dough]. Knead the [dough]. -> How many times do you knead the dough? twice"""
    by_verb: dict[str, list[Clause]] = defaultdict(list)
    for clause in recipe.done:
        if clause.event.sense in listed("countable"):
            by_verb[clause.event.sense].append(clause)
    for verb, clauses in by_verb.items():
        if 1 < len(clauses) <= _MAX_ACTIONS and _are_of_one_food(recipe, clauses) and _are_all(recipe, verb, clauses):
            support = listing([clause.moment for clause in clauses])
            draft = Draft("cardinality.repeats", (Count(len(clauses), True),), support, clauses[0], subset="hidden")
            draft.slight_if(says(recipe.steps_text, "repeating"), "the recipe says to repeat a step")
            yield draft


def _are_of_one_food(recipe: Recipe, clauses: list[Clause]) -> bool:
    first, last = clauses[0], clauses[-1]
    if first.flaw or first.is_vague or len(first.brief) != 1:
        return False
    names = {clause.brief[0].name if clause.brief else "" for clause in clauses}
    return len(names) == 1 and all(recipe.history.leads_to(clause.index, last.index) for clause in clauses)


def _are_all(recipe: Recipe, verb: str, clauses: list[Clause]) -> bool:
    """Whether each has a sentence of its own, and the verb stands nowhere else."""
    words = recipe.steps_text.lower().replace(",", " ").replace(".", " ").split()
    mentions = sum(english.verb_lemma(word) == verb for word in words)
    return len({clause.event.sentence for clause in clauses}) == len(clauses) == mentions


def uses(recipe: Recipe) -> Iterator[Draft]:
    """Mix the [rice] and half the [salt]. Add the remaining [salt]. -> How many times do you add salt? twice"""
    by_line: dict[int, list[tuple[Noun, Moment]]] = defaultdict(list)
    for clause in recipe.done:
        for noun, line in written_foods(recipe, clause.moment):
            by_line[line].append((noun, clause.moment))
    steps = [english.content_words(step) for step in recipe.steps_text.splitlines()]
    drafts = []
    for mentions in by_line.values():
        name, moments = plain_name(mentions[0][0].name), [moment for _, moment in mentions]
        last = english.head(name)
        is_exact = len({m.event.step for m in moments}) == len(moments) == sum(last in words for words in steps)
        is_the_only = sum(last in other.words for other in recipe.kitchen.ingredients) <= 1
        if 1 < len(moments) <= _MAX_ACTIONS and is_exact and is_the_only:
            answer = (Count(len(moments), True),)
            drafts.append(Draft("cardinality.uses", answer, listing(moments), thing=Noun(name), subset="hidden"))
    yield from drafts[:_USES_PER_RECIPE]
