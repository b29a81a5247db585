"""What kind of food a word names, by assets/foods.toml. Words are singular, in lower case and without accents."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple

from workbench.asset_files import read_table
from workbench.language.en.dictionary import word_classes
from workbench.language.en.inflection import singular
from workbench.language.en.lexicon import lexicon

_LONG_ENOUGH = 5
_ALIKE = 0.83


class _Taxonomy(NamedTuple):
    parents: dict[str, set[str]]
    synonyms: dict[str, frozenset[str]]
    names: frozenset[str]


@cache
def _taxonomy() -> _Taxonomy:
    table = read_table("foods.toml")
    parents: dict[str, set[str]] = defaultdict(set)
    for kind, foods in table["kinds"].items():
        for food in foods.split():
            parents[food].add(kind)
    synonyms: dict[str, frozenset[str]] = {}
    for group in map(str.split, table["synonyms"]["groups"]):
        for food in group:
            synonyms[food] = synonyms.get(food, frozenset()).union(group)
    return _Taxonomy(dict(parents), synonyms, frozenset({*parents, *synonyms, *table["kinds"]} - {"dry", "wet"}))


def is_a_food(word: str) -> bool:
    return word in _taxonomy().names


def names_a_food(word: str) -> bool:
    return any(is_a_food(word.removesuffix(ending)) for ending in ("", "s", "es"))


@lru_cache(maxsize=5_000)
def respelled(word: str) -> str:
    """'tomaote' -> 'tomato'. A word of the dictionary stays as it is."""
    if len(word) < _LONG_ENOUGH or is_a_food(word) or word_classes(word) or word in lexicon().habitat_sorts:
        return word
    alike = [name for name in _taxonomy().names if name[0] == word[0] and abs(len(name) - len(word)) < 3]
    return next(iter(get_close_matches(word, sorted(alike), 1, _ALIKE)), word)


def term(words: Sequence[str]) -> str:
    """The name that the file knows a food by: 'dark soy sauce' -> 'soy_sauce'; 'red onion' -> 'onion'."""
    pair = "_".join(words[-2:])
    return pair if is_a_food(pair) else singular(words[-1])


def synonyms(food: str) -> frozenset[str]:
    return _taxonomy().synonyms.get(food, frozenset())


@lru_cache(maxsize=5_000)
def kinds(food: str) -> frozenset[str]:
    """All that it is a kind of, and itself: 'cheddar' -> cheddar, cheese, dairy."""
    parents = _taxonomy().parents
    above = {food}
    waiting = [food] if food in parents else [food, *synonyms(food)]
    while waiting:
        new = parents.get(waiting.pop(), set()) - above
        above |= new
        waiting += new
    return frozenset(above)
