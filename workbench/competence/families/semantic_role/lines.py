"""What a line of the list remarks on its ingredient."""

import re
from collections.abc import Iterator

from workbench.competence.answers import Quoted, things
from workbench.competence.drafts import Answer, Draft, Noun, Support
from workbench.competence.families.listed import line_support
from workbench.competence.naming.ingredients import plain_name
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import says
from workbench.language.en import inflection as english
from workbench.language.en.foods import is_a_food
from workbench.recipes.reading.food_names import names_in

_PER_RULE = 2
_MAX_MARKED = 3
_PURPOSE = re.compile(r"(?P<food>.+?),? \(?for (?P<use>(?:\w+ing|garnish)(?: the \w+)?|the \w+(?: \w+)?)\)?\.?")


def alternative(recipe: Recipe) -> Iterator[Draft]:
    """2 tbsp butter or lard | Melt the [butter]. -> What can you use instead of the butter? lard"""
    drafts = []
    for line, sentence in enumerate(recipe.kitchen.document.ingredients):
        names = [plain_name(english.cased(" ".join(name))) for name in names_in(sentence.surface)]
        if len(names) != 2 or sentence.surface.count(" or ") != 1 or not recipe.history.entries(line):
            continue
        is_cut_short = " " in names[1] and " " not in names[0]  # "beef or chicken stock"
        if all(is_a_food(english.head(name)) and recipe.is_known(name) for name in names) and not is_cut_short:
            answer = (Quoted(recipe.naming.spelled(names[1])),)
            drafts.append(_draft(recipe, "alternative", answer, [line], recipe.noun(names[0])))
    yield from drafts[:_PER_RULE]


def optional(recipe: Recipe) -> Iterator[Draft]:
    """rice; 1 leek (optional) | Boil the [rice]. -> Which ingredient is optional? the leek"""
    if "option" not in recipe.steps_text.lower():
        yield from _marked(recipe, "optional", re.compile(r"\boptional\b", re.IGNORECASE))


def to_taste(recipe: Recipe) -> Iterator[Draft]:
    """rice; paprika to taste | Boil the [rice]. -> Which ingredient is added to taste? the paprika"""
    if "taste" not in recipe.steps_text.lower():
        yield from _marked(recipe, "to_taste", re.compile(r"(?<!or )(?<!more )\bto taste\b", re.IGNORECASE))


def _marked(recipe: Recipe, rule: str, mark: re.Pattern[str]) -> Iterator[Draft]:
    lines = recipe.kitchen.document.ingredients
    marked = [line for line, sentence in enumerate(lines) if mark.search(sentence.surface)]
    nouns = tuple(recipe.noun(plain_name(recipe.kitchen.ingredients[line].name)) for line in marked)
    are_single = all(len(names_in(lines[line].surface)) == 1 or " or " in lines[line].surface for line in marked)
    if 0 < len(nouns) <= _MAX_MARKED and are_single and all(recipe.is_known(noun.name) for noun in nouns):
        draft = _draft(recipe, rule, things(nouns), marked)
        draft.case = "several" if len(nouns) > 1 or " and " in nouns[0].name else ""
        yield from [draft] if recipe.kitchen.moments else []


def listed_purpose(recipe: Recipe) -> Iterator[Draft]:
    """rice; oil for frying | Fry the [rice]. -> What is the oil used for? frying"""
    drafts, ingredients = [], recipe.kitchen.ingredients
    for line, sentence in enumerate(recipe.kitchen.document.ingredients):
        purpose, name = _PURPOSE.fullmatch(sentence.surface.lower()), plain_name(ingredients[line].name)
        if purpose is None or says(sentence.surface, "divided") or len(names_in(purpose["food"])) != 1:
            continue
        is_the_only = sum(english.head(name) in other.words for other in ingredients) == 1
        if is_the_only and recipe.is_known(name) and recipe.kitchen.moments:
            drafts.append(_draft(recipe, "listed_purpose", (Quoted(purpose["use"]),), [line], recipe.noun(name)))
    yield from drafts[:_PER_RULE]


def _draft(recipe: Recipe, rule: str, answer: Answer, lines: list[int], thing: Noun | None = None) -> Draft:
    event = next((moment.event.index for moment in recipe.history.entries(lines[0])), 0)
    support = sum((line_support(recipe, line) for line in lines), Support((event,)))
    return Draft(f"semantic_role.{rule}", answer, support, thing=thing, subset="explicit")
