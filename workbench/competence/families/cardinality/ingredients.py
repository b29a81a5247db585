"""How many ingredients go into a thing, and how many of one."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from workbench.competence.answers import Count, Quoted, things
from workbench.competence.drafts import Answer, Clause, Draft, Noun, Support
from workbench.competence.families.common import PLACES, UNSETTLED, about, written_foods
from workbench.competence.families.listed import Addition, additions, best_drafts, listing_of
from workbench.competence.families.made import sound_things
from workbench.competence.naming.ingredients import plain_name
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed, says
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import is_food
from workbench.recipes.following.script import members
from workbench.recipes.reading.food_names import names_in
from workbench.recipes.reading.model import Role

_COUNTABLE = range(3, 9)
_LIST_LENGTHS = range(3, 11)
_PIECES_PER_RECIPE = 4
_COMPARISONS_PER_RECIPE = 3


def in_a_mixture(recipe: Recipe) -> Iterator[Draft]:
    """Mix the [flour], [eggs] and [milk]. Rest the [batter|I].
    -> How many ingredients go into the batter? three
    """
    lines = recipe.kitchen.document.ingredients
    for made in sound_things(recipe):
        nouns = recipe.ingredients_in([made.last])
        support = Support((made.event,)) + recipe.prover.contents([made.last], made.last_event)
        draft = Draft("cardinality.ingredients", (Count(len(nouns)),), support, thing=recipe.noun(made.name))
        draft.subset, draft.fact = "hidden", ("count", made.last.lines)
        texts = [lines[line].surface for line in members(made.last.lines) if line < len(lines)]
        is_arguable = any(" and " in noun.name for noun in nouns) or any(says(text, "unsettled") for text in texts)
        are_listed = len(texts) == len(nouns) or not lines
        is_agreed = are_listed and not is_arguable and len(nouns) in _COUNTABLE
        draft.slight_if(not is_agreed, "readers would not agree on the count")
        draft.slight_if(not recipe.history.is_settled(made.last_event), UNSETTLED)
        yield draft


def whole_list(recipe: Recipe) -> Iterator[Draft]:
    """rice; peas; salt | Boil the [rice]. -> How many ingredients does the recipe list? three"""
    lines = recipe.kitchen.document.ingredients
    foods = (food for food in recipe.kitchen.ingredients if food.is_listed and food.is_food)
    names = {food.name for food in foods if recipe.is_known(plain_name(food.name))}
    is_one_a_line = all(len(names_in(line.surface)) == 1 or " or " in line.surface for line in lines)
    if len(lines) == len(names) in _LIST_LENGTHS and is_one_a_line and recipe.kitchen.moments:
        numbered = tuple(f"{n}. {line.surface}" for n, line in enumerate(lines, 1))
        support = Support((0,), ((0, recipe.kitchen.document.text.index("\n\n")),), numbered)
        yield Draft("cardinality.ingredients", (Count(len(lines)),), support, case="list", subset="explicit")


def combined(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Mix the [flour], [salt], [sugar] and [yeast] in a [bowl|H].
    -> How many ingredients do you mix in the bowl? four
    """
    moment = clause.moment
    places = [adjunct for adjunct in clause.said(*PLACES) if adjunct.utensil]
    foods = [food for food in written_foods(recipe, moment) if _is_single(recipe, *food)]
    are_all = len(foods) == len(clause.objects) == len(moment.lines)
    if moment.event.kind in ("mix", "add", "move") and places and are_all and len(foods) > 3:
        support = recipe.prover.objects(clause)
        draft = about(clause, "cardinality.ingredients", (Count(len(foods)),), support, "object", Role, places[:1])
        draft.case, draft.objects, draft.subset = "step", (), "explicit"
        draft.fact = "count", moment.outputs[0].lines
        yield draft


def _is_single(recipe: Recipe, noun: Noun, line: int) -> bool:
    return " and " not in recipe.kitchen.ingredients[line].name and not is_food(english.head(noun.name), "collective")


def pieces(recipe: Recipe) -> Iterator[Draft]:
    """3 eggs | Beat the [eggs]. -> How many eggs do you beat? three"""
    asked: list[tuple[Addition, Answer]] = []
    for addition in additions(recipe):
        number = addition.amount.number if addition.amount and not addition.amount.unit else ""
        if number.replace("-", "").isdigit() and number != "1" and (name := _counted_name(addition)):
            answer = Count(int(number)) if number.isdigit() else Quoted(number.replace("-", " to "))
            asked.append((addition._replace(noun=addition.noun._replace(name=name)), (answer,)))
    yield from best_drafts(recipe, "cardinality.pieces", asked, _PIECES_PER_RECIPE)


def _counted_name(addition: Addition) -> str:
    """'eggs', or 'cloves of garlic'; '' where the number counts something else."""
    name, words = addition.noun.name, addition.listed_name.lower().split()
    units = [word for word in words if english.is_plural(word) and english.singular(word) in listed("counted_in")]
    if units and english.head(name) != english.singular(units[0]):
        return f"{units[0]} of {name}"
    is_measured = any(english.singular(word) in listed("counted_by") or word[0].isdigit() for word in words)
    is_counted = english.is_countable(name) and english.plural(name).lower().split()[-1] in words[:4]
    return english.plural(name) if is_counted and not is_measured else ""


def more(recipe: Recipe) -> Iterator[Draft]:
    """100 g rice; 300 g peas | Boil the [rice] and [peas].
    -> Which does the recipe use more of, the peas or the rice? the peas
    """
    pairs = [
        (less, greater) for alike in _by_unit(recipe) for less, greater in pairwise(alike) if _is_less(less, greater)
    ]
    compared: set[int] = set()
    for less, greater in sorted(pairs, key=lambda pair: sum(recipe.is_minor(addition.line) for addition in pair)):
        if len(compared) < 2 * _COMPARISONS_PER_RECIPE and compared.isdisjoint((less.line, greater.line)):
            compared |= {less.line, greater.line}
            support = listing_of(recipe, greater) + listing_of(recipe, less)
            draft = Draft("cardinality.more", things((greater.noun,)), support, subset="hidden")
            nouns = [less.noun, greater.noun]
            draft.offer(*(nouns if recipe.lot(less.clause, greater.clause, line=less.line) < 0.5 else nouns[::-1]))
            yield draft


def _by_unit(recipe: Recipe) -> Iterator[list[Addition]]:
    """The ingredients that are measured in each unit, the least first."""
    by_unit: dict[str, list[tuple[Fraction, Addition]]] = defaultdict(list)
    for addition in additions(recipe):
        if (
            addition.is_measured
            and addition.amount
            and english.singular(addition.amount.unit) not in listed("counted_by") - {"cup"}
        ):
            by_unit[english.singular(addition.amount.unit)].append((addition.amount.bounds[0], addition))
    return ([addition for _, addition in sorted(alike, key=lambda pair: pair[0])] for alike in by_unit.values())


def _is_less(one: Addition, other: Addition) -> bool:
    return one.amount is not None and other.amount is not None and one.amount.bounds[1] < other.amount.bounds[0]
