"""Cutting a step into sentences and words as R2VQ does. The parsers' own splitters stumble on recipes."""

import re

from workbench.language.en import foods
from workbench.language.en.inflection import singular
from workbench.language.en.lexicon import has_trait, lexicon
from workbench.language.en.word_classes import DETERMINERS, PREPOSITIONS, PRONOUNS, SEQUENCERS, SUBORDINATORS

_WORD = re.compile(r"\d+(?:[/⁄.,]\d+)*\w*|\w+?(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|re|ve|ll|d|m)\b|\w+|\.\.+|--+|\S")
_END = re.compile(r"(\w*)([.!?…]+)[\"'”’)\]]*\s+(?=\W*(\w*))")
_BRACKETS = re.compile(r"\([^()]*\)")
_TITLES = frozenset("st dr mr mrs mt no approx appx vs g e".split())  # and the ends of "e.g." and "i.e."
_AMOUNTS = frozenset("tbsp tbsps tbs tbl tbls tb tsp tsps t oz ozs lb lbs qt pt pkg pkt gal fl gr gm kg ml doz".split())
_UNITS = _AMOUNTS | frozenset("c f cm in sq deg min mins sec secs hr hrs med lg lge sm temp veg etc".split())
_OPENERS = DETERMINERS | PREPOSITIONS | PRONOUNS | SEQUENCERS | SUBORDINATORS | {"you", "i", "do"}


def words_of(sentence: str) -> list[str]:
    return _WORD.findall(sentence)


def sentences_of(step: str) -> list[str]:
    """Only at white space, so that the sentences joined by spaces are the step again."""
    asides = [range(*match.span()) for match in _BRACKETS.finditer(step)]
    ends = [m.end() for m in _END.finditer(step) if _ends_sentence(m) and not any(m.end() in a for a in asides)]
    pieces = (step[start:end].strip() for start, end in zip([0, *ends], [*ends, len(step)], strict=True))
    return [piece for piece in pieces if piece]


def _ends_sentence(match: re.Match[str]) -> bool:
    last, mark, following = match[1].lower(), match[2], match[3]
    if mark != "." or (last not in _TITLES and last not in _UNITS and not last.isdigit()):
        return True
    word = following.lower()
    is_verb = word in lexicon().verb_kinds or word in ("then", "bring", "let", "allow")
    if not following.istitle():
        return is_verb and not has_trait(word, "also_nouns")
    # "2 Tbsp. Irish butter" and "350 deg. F." go on, but "at 350 deg. When it is hot" does not.
    names_a_thing = word in lexicon().noun_lists["proper"] or foods.is_a_food(singular(word)) or word in ("f", "c")
    is_an_amount = last in _AMOUNTS and not (word in _OPENERS or is_verb)
    return not (
        (names_a_thing and not (is_verb and last not in _AMOUNTS)) or is_an_amount or (last in _TITLES and not is_verb)
    )


def is_abbreviation(word: str) -> bool:
    return word in _UNITS or word in _TITLES
