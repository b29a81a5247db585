"""The ingredient list: what food each line names, apart from its amount, its packaging and its remarks."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise, zip_longest

from workbench.corpus import Document
from workbench.language.en import foods
from workbench.language.en.dictionary import word_classes
from workbench.language.en.inflection import cased, content_words, is_participle, singular, unaccented
from workbench.language.en.lexicon import is_food, lexicon
from workbench.language.en.word_classes import DETERMINERS, HEDGES, MEASURES, NUMBER_WORDS

_BRACKETS = re.compile(r"\([^)]*\)?|\[[^]]*\]?")
_OPENING_AMOUNT = re.compile(r"^(?:[\W\d½¼¾⅓⅔⅛]|(?:to|or|up|about|optional)\b)+", re.IGNORECASE)
_REMARK = re.compile(
    r"\b(?:for|to|as|plus|such|from|cut|at|if|per|depending|with|in|into|like|about|preferably|optional)\b.*| [-–—] .*",
    re.IGNORECASE,
)
_JOINERS = re.compile(r"\b(?:and/or|or|and)\b|[/&+]", re.IGNORECASE)
_WORD = re.compile(r"(?<![\w'’])[^\W\d_½¼¾⅓⅔⅛]+(?:[-'’][^\W\d_]+)*")
_AMOUNT = re.compile(r"\d[\d/.,]*|[½¼¾⅓⅔⅛]")
_MAX_NAME_WORDS = 4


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
        group = heading_of(f"{heading}:" if heading else line.surface)[0] or group
        ingredients.append(_in_group(ingredient_of(line.surface), group))
    return ingredients


@lru_cache(maxsize=2_000)
def _in_group(ingredient: Ingredient, group: frozenset[str]) -> Ingredient:
    return replace(ingredient, remarks=ingredient.remarks | group) if group else ingredient


def listed_words(document: Document) -> frozenset[str]:
    return frozenset().union(*(content_words(line.surface) for line in document.ingredients))


@lru_cache(maxsize=20_000)
def plain_word(word: str) -> str:
    return singular(unaccented(word.lower()))


@lru_cache(maxsize=2_000)
def ingredient_of(line: str) -> Ingredient:
    """'2 cups plain flour, sifted' is plain flour."""
    body = re.split(r":| [-–—] ", line, maxsplit=1)[-1] if heading_of(line)[0] else line
    first, *later = [_names(piece) for piece in re.split(r"[,;:]", _BRACKETS.sub(" ", body))]
    first = first or ([] if later or body == line else _names(line.partition(":")[0]))
    names = first
    for more in later:  # "boneless, skinless chicken"; "salt, pepper, thyme"; "Seasoning: salt"
        if not names or (more and all(foods.is_a_food(plain_word(name[-1])) for name in more)):
            names = names + more
    if not any(foods.is_a_food(plain_word(word)) for name in names for word in name):  # "as much bacon as you like"
        names = [[word] for word in _WORD.findall(line) if _is_plainly_food(plain_word(word))][:1] or names
    plain = [[plain_word(part) for word in name for part in word.split("-")] for name in names]
    if len(plain) > 1 and len(plain[-1]) > 1 and is_food(plain[-1][-1], "of_many_sorts") and " or " in line.lower():
        plain = [
            name if len(name) > 1 or is_food(name[0], "of_many_sorts", "liquid", "fat") else [*name, plain[-1][-1]]
            for name in plain
        ]
    plain = [[*name[:-1], foods.respelled(name[-1])] for name in plain]
    heads = frozenset(word for name in plain for word in _heads(name))
    words = frozenset(word for name in plain for word in name)
    terms = {term for name in plain for term in _terms(name)}
    amount = _AMOUNT.search(line)
    return Ingredient(
        name=_spoken(names, line),
        heads=heads,
        words=words,
        remarks=content_words(line) - words,
        kinds=frozenset().union(*map(foods.kinds, terms)),
        amount=amount[0] if amount else "",
        is_food=_is_food(line, plain),
    )


def heading_of(line: str) -> tuple[frozenset[str], bool]:
    """The words of the group that the line opens ('For the sauce:', 'Glaze: 1 cup sugar'), and whether that is all."""
    title, mark, rest = (*re.split(r"(:| [-–—](?: |$))", line.strip(), maxsplit=1), "", "")[:3]
    words = content_words(title) - {"for", "ingredient"}
    names_a_part = any(is_food(word, "made", "finish") for word in words) or title.lower().startswith("for ")
    is_alone = not rest.strip() and (
        mark.strip() == ":" or (names_a_part and (bool(mark) or title.isupper() or title.lower().startswith("for ")))
    )
    return (words if is_alone or (names_a_part and mark and not _AMOUNT.search(title)) else frozenset()), is_alone


def _is_plainly_food(word: str) -> bool:
    return foods.is_a_food(word) and not is_food(word, "made", "piece", "part") and word_classes(word) <= {"NOUN"}


def _is_food(line: str, names: list[list[str]]) -> bool:
    if not names or heading_of(line)[1]:
        return False
    last, lists = names[0][-1], lexicon().noun_lists
    is_equipment = last in lexicon().habitat_sorts or last in lists["tools"] or last in lists["wrappings"]
    return not is_equipment or (foods.is_a_food(foods.term(names[0])) and lists["compounds"].isdisjoint(names[0]))


def _names(piece: str) -> list[list[str]]:
    alternatives = _JOINERS.split(_REMARK.sub("", _OPENING_AMOUNT.sub("", piece)))
    return [name for alternative in alternatives if (name := _name(_WORD.findall(alternative)))]


def _name(words: list[str]) -> list[str]:
    """Without the amount before it or after it. 'Juice of 1 lime' is lime juice."""
    if not words:
        return []
    lowered = [word.lower() for word in words]
    if "of" in lowered:
        at = lowered.index("of")
        before, after = _without_amounts(words[:at]), _name(words[at + 1 :])
        if after and before and is_food(plain_word(before[-1]), "extract"):
            return [*after[:-1], singular(after[-1].lower()), before[-1]]
        if after and not (before and foods.is_a_food(plain_word(before[-1]))):
            return after
    name = _without_amounts(words)
    if not name and plain_word(words[-1]) == "clove":
        return words[-1:]
    for position, (word, following) in enumerate(pairwise(name), 1):  # "thyme rubbed between the palms"
        is_trailing = not any(foods.is_a_food(plain_word(later)) for later in name[position:])
        if is_trailing and foods.is_a_food(plain_word(word)) and is_participle(following.lower()):
            return name[:position]
    while name and _is_no_noun(plain_word(name[-1])):
        name.pop()
    return name


def _without_amounts(words: list[str]) -> list[str]:
    start = next((n for n, word in enumerate(words) if not is_amount(plain_word(word))), len(words))
    return words[start:]


@lru_cache(maxsize=20_000)
def is_amount(word: str) -> bool:
    return any(
        word in words for words in (MEASURES, NUMBER_WORDS, DETERMINERS, HEDGES, lexicon().noun_lists["amounts"])
    )


def _is_no_noun(word: str) -> bool:
    if foods.is_a_food(word):
        return False
    classes = word_classes(word)
    return is_amount(word) or is_participle(word) or (bool(classes) and "NOUN" not in classes)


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


def _spoken(names: list[list[str]], line: str) -> str:
    if not names:
        return cased(" ".join(_WORD.findall(_BRACKETS.sub(" ", line))[:_MAX_NAME_WORDS]))
    is_a_pair = len(names) == 2 and re.search(rf"{names[0][-1]} (and|&) {names[1][0]}", line)
    is_only_a_modifier = len(names) > 1 and len(names[1]) > 1 and not foods.is_a_food(plain_word(names[0][-1]))
    said = [*names[0], "and", *names[1]] if is_a_pair else names[1 if is_only_a_modifier else 0]
    return cased(" ".join(said if is_a_pair else said[-_MAX_NAME_WORDS:]))
