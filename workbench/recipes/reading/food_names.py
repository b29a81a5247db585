"""The names in a line of the list, without their amounts, packaging and remarks. A name is a list of words."""

import re
from functools import lru_cache
from itertools import pairwise

from workbench.corpus.text import without_accents
from workbench.language.en import foods
from workbench.language.en.dictionary import word_classes
from workbench.language.en.inflection import cased, is_participle, singular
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
_MAX_NAME_WORDS = 4


@lru_cache(maxsize=20_000)
def plain_word(word: str) -> str:
    return singular(without_accents(word.lower()))


def names_in(line: str) -> list[list[str]]:
    """'2 cups butter or lard, softened' has two."""
    names, *later = [_names(piece) for piece in re.split(r"[,;:]", _BRACKETS.sub(" ", line))]
    for more in later:  # "boneless, skinless chicken"; "salt, pepper, thyme"; "Seasoning: salt"
        if not names or (more and all(foods.is_a_food(plain_word(name[-1])) for name in more)):
            names = names + more
    if any(foods.is_a_food(plain_word(word)) for name in names for word in name):
        return names
    return [[word] for word in _WORD.findall(line) if _is_plainly_food(plain_word(word))][:1] or names


def _is_plainly_food(word: str) -> bool:
    """The bacon in 'as much bacon as you like'."""
    return foods.is_a_food(word) and not is_food(word, "made", "piece", "part") and word_classes(word) <= {"NOUN"}


def plain_names(names: list[list[str]], has_alternatives: bool) -> list[list[str]]:
    """In plain words, respelled. The beef of 'beef or chicken stock' is beef stock."""
    plain = [[plain_word(part) for word in name for part in word.split("-")] for name in names]
    if has_alternatives and len(plain) > 1 and len(plain[-1]) > 1 and is_food(shared := plain[-1][-1], "of_many_sorts"):
        for name in plain:
            if len(name) == 1 and not is_food(name[0], "of_many_sorts", "liquid", "fat"):
                name.append(shared)
    return [[*name[:-1], foods.respelled(name[-1])] for name in plain]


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


def spoken(names: list[list[str]], line: str) -> str:
    """As a question would say it."""
    if not names:
        return cased(" ".join(_WORD.findall(_BRACKETS.sub(" ", line))[:_MAX_NAME_WORDS]))
    is_a_pair = len(names) == 2 and re.search(rf"{names[0][-1]} (and|&) {names[1][0]}", line)
    is_only_a_modifier = len(names) > 1 and len(names[1]) > 1 and not foods.is_a_food(plain_word(names[0][-1]))
    said = [*names[0], "and", *names[1]] if is_a_pair else names[1 if is_only_a_modifier else 0]
    return cased(" ".join(said if is_a_pair else said[-_MAX_NAME_WORDS:]))
