"""The ingredient list: what food each line names, apart from its amount, its packaging and its remarks."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from workbench.corpus import Document
from workbench.language.en import foods
from workbench.language.en.inflection import content_words
from workbench.language.en.lexicon import is_food, lexicon
from workbench.recipes.reading.food_names import names_in, plain_names, spoken

_AFTER_A_HEADING = re.compile(r":| [-–—](?: |$)")
_AMOUNT = re.compile(r"\d[\d/.,]*|[½¼¾⅓⅔⅛]")


@dataclass(frozen=True, eq=False)
class Ingredient:
    """A line of the list, or a food that only the steps name. Words are as `plain_word` gives them."""

    name: str  # as a question would say it
    heads: frozenset[str]  # what it is: for "chicken breasts or tofu", chicken, breast and tofu
    words: frozenset[str]  # all those of its names
    remarks: frozenset[str]  # the line's other words
    kinds: frozenset[str]
    amount: str = ""
    is_listed: bool = True
    is_food: bool = True  # and not equipment, or a heading


def ingredients_of(document: Document) -> list[Ingredient]:
    """The heading of a line's group counts among its remarks."""
    ingredients, group = [], frozenset[str]()
    for line, heading in zip_longest(document.ingredients, document.groups):
        group = heading_of(f"{heading}:" if heading else line.surface).words or group
        ingredients.append(_in_group(ingredient_of(line.surface), group))
    return ingredients


@lru_cache(maxsize=2_000)
def _in_group(ingredient: Ingredient, group: frozenset[str]) -> Ingredient:
    return replace(ingredient, remarks=ingredient.remarks | group) if group else ingredient


def listed_words(document: Document) -> frozenset[str]:
    return frozenset().union(*(content_words(line.surface) for line in document.ingredients))


@lru_cache(maxsize=2_000)
def ingredient_of(line: str) -> Ingredient:
    """'2 cups plain flour, sifted' is plain flour."""
    body = _AFTER_A_HEADING.split(line, maxsplit=1)[-1] if heading_of(line).words else line
    names = names_in(body) or names_in(line)
    plain = plain_names(names, has_alternatives=" or " in line.lower())
    heads = frozenset(word for name in plain for word in _heads(name))
    words = frozenset(word for name in plain for word in name)
    terms = {term for name in plain for term in _terms(name)}
    amount = _AMOUNT.search(line)
    return Ingredient(
        name=spoken(names, line),
        heads=heads,
        words=words,
        remarks=content_words(line) - words,
        kinds=frozenset().union(*map(foods.kinds, terms)),
        amount=amount[0] if amount else "",
        is_food=_is_food(line, plain),
    )


class Heading(NamedTuple):
    words: frozenset[str]  # none, if the line opens no group
    is_alone: bool  # whether the line has nothing else


def heading_of(line: str) -> Heading:
    """'For the sauce:', 'FROSTING' and 'Glaze: 1 cup sugar' each open a group."""
    title, *rest = _AFTER_A_HEADING.split(line.strip(), maxsplit=1)
    words, says_for = content_words(title) - {"for", "ingredient"}, title.lower().startswith("for ")
    names_a_part = says_for or any(is_food(word, "made", "finish") for word in words)
    if "".join(rest).strip():
        return Heading(words if names_a_part and not _AMOUNT.search(title) else frozenset(), is_alone=False)
    is_alone = line.rstrip().endswith(":") or (names_a_part and (bool(rest) or title.isupper() or says_for))
    return Heading(words if is_alone else frozenset(), is_alone)


def _is_food(line: str, names: list[list[str]]) -> bool:
    if not names or heading_of(line).is_alone:
        return False
    last, lists = names[0][-1], lexicon().noun_lists
    is_equipment = last in lexicon().habitat_sorts or last in lists["tools"] or last in lists["wrappings"]
    return not is_equipment or (foods.is_a_food(foods.term(names[0])) and lists["compounds"].isdisjoint(names[0]))


def _heads(name: list[str]) -> set[str]:
    """Garlic cloves are garlic, and lemon juice is the lemon; but chicken stock is no chicken."""
    if "of" in name:
        return {name[0], name[-1]}
    is_a_piece = is_food(name[-1], "piece", "part", "shape", "extract") or not foods.is_a_food(name[-1])
    owner = next((word for word in reversed(name[:-1]) if foods.is_a_food(word)), None)
    return {name[-1], owner} if is_a_piece and owner else {name[-1]}


def _terms(name: list[str]) -> set[str]:
    last = foods.term(name)
    return {last} if "_" in last else _heads(name)
