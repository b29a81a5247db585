"""What a cook calls a single ingredient, and how the recipe spells its words."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import dropwhile

from workbench.competence.drafts import Noun, Nouns
from workbench.competence.naming.known import KnownNames
from workbench.competence.word_lists import listed
from workbench.language.en import inflection as english
from workbench.language.en.dictionary import word_classes
from workbench.language.en.foods import is_a_food
from workbench.language.en.lexicon import is_food
from workbench.recipes.kitchen.model import Food
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.listing import Ingredient
from workbench.recipes.reading.quantities import tidied

_WORD = re.compile(r"[^\W\d_]+")


class IngredientNames:
    def __init__(self, kitchen: Kitchen, is_known: KnownNames) -> None:
        self._kitchen, self._is_known = kitchen, is_known
        self._capitals = _proper_names(kitchen.document.text)
        self._nouns: dict[Food, Noun] = {}

    def spelled(self, words: str) -> str:
        words = tidied(words)
        return _WORD.sub(lambda word: self._capitals.get(word[0], word[0]), words) if self._capitals else words

    def sort(self, food: Food) -> str:
        return "" if food.line is None else self._kitchen.script.sorts[food.line]

    def of_sorts(self, foods: Iterable[Food], sorts: str) -> list[Food]:
        wanted = listed(sorts)
        return [food for food in foods if self.sort(food) in wanted]

    def noticed(self, foods: Iterable[Food]) -> list[Food]:
        return [food for food in foods if food.parts or self.sort(food) not in listed("unnoticed")]

    def nouns(self, holders: Iterable[Food]) -> Nouns:
        """Of all that they hold, each ingredient once."""
        firsts: dict[str | int, Food] = {}
        for food in holders:
            for leaf in food.ingredients:
                firsts.setdefault(leaf.name if leaf.line is None else leaf.line, leaf)
        return tuple({english.content_words(noun.name): noun for noun in map(self.noun, firsts.values())}.values())

    def noun(self, food: Food) -> Noun:
        if food not in self._nouns:
            name = food.name if food.line is None else self._name(food.name, self._kitchen.ingredients[food.line])
            name = plain_name(name)
            is_garbled = not self._is_known(name)
            self._nouns[food] = Noun(self.spelled(name), keys=food.keys, span=food.span, is_garbled=is_garbled)
        return self._nouns[food]

    def _name(self, in_the_steps: str, line: Ingredient) -> str:
        """As the steps call it, if that is a name of its own, and not the vegetables' or the meat's."""
        words, last = english.content_words(in_the_steps), english.head(in_the_steps)
        fits_another = any(words <= other.words != line.words for other in self._kitchen.ingredients)
        is_only_a_piece = " " not in in_the_steps and is_food(last, "piece", "shape")
        is_its_own = last in line.heads and words <= line.words | line.remarks
        name = in_the_steps if is_its_own and not fits_another and not is_only_a_piece else line.name
        is_listed_as_several = english.is_plural(line.name) and english.head(name) == english.head(line.name)
        return english.plural(name) if is_listed_as_several and english.is_countable(name) else name


@lru_cache(maxsize=5_000)
def plain_name(name: str) -> str:
    """'finely chopped fresh dill' -> 'dill'."""
    *modifiers, last = name.replace('"', "").split() or [""]
    return " ".join([*dropwhile(_is_a_description, modifiers), last])


def _is_a_description(word: str) -> bool:
    return word in listed("descriptions") or is_a_preparation(word) or len(word) == 1


def is_a_preparation(word: str) -> bool:
    """'chopped' and 'melted', but not the 'ground' of ground beef, or 'dried'."""
    return english.is_participle(word) and english.verb_lemma(word) in listed("preparing")


def _proper_names(text: str) -> dict[str, str]:
    """The words that are no English, and that the text always writes with capitals, even inside a sentence."""
    spellings: dict[str, set[str]] = defaultdict(set)
    inside: set[str] = set()
    for sentence in re.split(r"[.:\n]", text):
        words = _WORD.findall(sentence)
        for word in words:
            spellings[word.lower()].add(word)
        if any(word.islower() and len(word) > 3 for word in words):  # so it is no heading
            inside.update(word.lower() for word in words[1:])
    capitalised = (word for word in inside if len(spellings[word]) == 1 and word not in spellings[word])
    return {word: min(spellings[word]) for word in capitalised if not _is_english(word)}


def _is_english(word: str) -> bool:
    return len(word) <= 2 or bool(word_classes(word)) or is_a_food(english.singular(word))
