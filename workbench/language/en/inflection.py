"""Inflection, articles and lists."""

import re
from collections.abc import Sequence
from functools import lru_cache

from workbench.corpus.text import without_accents
from workbench.language.en import dictionary
from workbench.language.en.lexicon import lexicon

_cached = lru_cache(maxsize=20_000)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_VOWEL_SOUND = re.compile(r"(?!uni|use|ute|eu|one)[aeiou]|8|1[18](?!\d)|hour|herb", re.IGNORECASE)
_EMPTY_WORDS = frozenset({"the", "and", "of"})
_WORD = re.compile(r"[^\W\d_]+")


@_cached
def verb_lemma(word: str) -> str:
    """'stirring' -> 'stir'; 'sautéed' -> 'saute'; '' for what is no verb."""
    plain = without_accents(lexicon().spellings.get(word, word))
    known = lexicon().verb_kinds
    if plain in known:
        return plain
    prefix, hyphen, last = plain.rpartition("-")
    lemmas = [prefix + hyphen + lemma for lemma in dictionary.lemmas(last, "VERB")]
    stems = [plain.removesuffix(ending) + e for ending in ("ed", "ing", "s") for e in ("", "e")]
    return next((lemma for lemma in [*lemmas, *stems] if lemma in known), lemmas[0] if lemmas else "")


def spelled(verb: str) -> str:
    return lexicon().spellings.get(verb, verb)


@_cached
def participle(verb: str) -> str:
    return lexicon().participles.get(verb) or dictionary.inflected(spelled(verb), "VBN")


@_cached
def gerund(verb: str) -> str:
    word = spelled(verb)
    return f"{word}ing" if word.endswith("é") else dictionary.inflected(word, "VBG")


@_cached
def is_participle(word: str) -> bool:
    lemma = verb_lemma(word)
    if word.endswith("ed"):
        return (lemma != word and not word.endswith("eed")) or lemma in ("saute", "puree")
    return bool(lemma) and participle(lemma) == word


@_cached
def singular(word: str) -> str:
    if not word.endswith("s") or word.endswith(("ss", "us")) or word in lexicon().noun_lists["mass"]:
        return word
    lemmas: Sequence[str] = dictionary.lemmas(word, "NOUN")
    if word.endswith("ves"):
        lemmas = sorted(lemmas, key=lambda lemma: lemma.endswith("ve"))
    return lemmas[0] if lemmas else re.sub(r"(?<=[cs]h)es$|(?<=o)es$|s$", "", word)


@_cached
def head(name: str) -> str:
    """'large frying pans' -> 'pan'; 'cream of tartar' -> 'cream'."""
    return singular(_last_word(name))


def _last_word(name: str) -> str:
    words = _WORD.findall(re.split(r" (?:of|with|in) ", name.lower())[0])
    return words[-1] if words else name.lower()


@lru_cache(maxsize=3_000)  # it is given whole steps too, which never come again
def content_words(name: str) -> frozenset[str]:
    return frozenset(map(singular, _WORD.findall(without_accents(name.lower())))) - _EMPTY_WORDS


@_cached
def is_plural(name: str) -> bool:
    last = _last_word(name)
    return singular(last) != last or last in lexicon().noun_lists["pairs"] or _is_a_list(name)


def _is_a_list(name: str) -> bool:
    """'salt and pepper', but not 'egg and milk mixture'. A list that is one noun brings its own article."""
    return " and " in name and (name.startswith("the ") or _last_word(name) not in lexicon().foods["made"])


def is_countable(name: str) -> bool:
    lists = lexicon().noun_lists
    return _last_word(name) not in lists["mass"] and _last_word(name) not in lists["pairs"]


@_cached
def plural(name: str) -> str:
    before, space, last = name.rpartition(" ")
    return name if is_plural(name) else before + space + dictionary.inflected(last, "NNS")


def indefinite(name: str) -> str:
    """'a knife', 'an egg beater', 'tongs', 'foil'."""
    if is_plural(name) or not is_countable(name):
        return name
    return f"{'an' if _VOWEL_SOUND.match(name) else 'a'} {name}"


def listed(items: Sequence[str]) -> str:
    """'a', 'a and b', 'a, b and c'."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def ordinal(index: int) -> str:
    """From 0; '' past the few that a reader can keep apart."""
    return _ORDINALS[index] if index < len(_ORDINALS) else ""


def number_word(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


@lru_cache(maxsize=3_000)
def cased(text: str) -> str:
    """Lower case, but for proper names and temperatures. Recipes capitalise at random."""
    proper = lexicon().noun_lists["proper"]

    def case(match: re.Match[str]) -> str:
        word = match[0]
        if re.fullmatch(r"(deg|o)?[FC]|Fahrenheit|Celsius", word):
            return word
        return word.capitalize() if word.lower() in proper else word.lower()

    return _WORD.sub(case, text)
