"""Which language a text is in."""

import re
from functools import cache
from typing import NamedTuple

from workbench.corpus.document import LANGUAGES
from workbench.language.en.instructions import cooking_verbs
from workbench.language.vocabulary import language_table, vocabulary

_OWN_SHARE = 0.15
_PLAINLY = 6  # in log probability
_SAMPLE = 5_000
_CODES_AND_NAMES = """ar=Arabic ca=Catalan cs=Czech da=Danish de=German el=Greek en=English es=Spanish fi=Finnish
    fr=French gl=Galician he=Hebrew hi=Hindi hu=Hungarian id=Indonesian it=Italian ja=Japanese ko=Korean nl=Dutch
    no=Norwegian pl=Polish pt=Portuguese ro=Romanian ru=Russian sv=Swedish th=Thai tr=Turkish uk=Ukrainian
    vi=Vietnamese zh=Chinese"""
_NAMES = dict(pair.split("=") for pair in _CODES_AND_NAMES.split())
_PART_OF_A_NAME = re.compile(r"\b(van|von|d[aeiou]s?|del) (?=[A-ZÀ-Ý])")


class _Signs(NamedTuple):
    """Of one language, from `[recognising]` in its file."""

    own: frozenset[str]  # its common words
    unshared: frozenset[str]  # those of them that its neighbours lack
    telling: frozenset[str]
    telling_share: float
    foreign_spellings: re.Pattern[str]


@cache
def _signs(language: str) -> _Signs:
    table, words = language_table(language)["recognising"], vocabulary(language)
    verbs = cooking_verbs() if words.does("have_recipes") else frozenset()
    own, telling = words["small_words"] | verbs, verbs.union(table["telling_words"].split())
    unshared = own.difference(table["shared_words"].split())
    return _Signs(own, unshared, telling, table["telling_share"], re.compile(table["foreign_spellings"]))


def is_in_another_language(sentence: str, language: str) -> bool:
    """Only where it plainly is. Names say nothing, and short sentences too little."""
    words = re.findall(r"[^\W\d_]+", _PART_OF_A_NAME.sub("", sentence[:1_000]))
    plain = [word.lower() for n, word in enumerate(words) if word.islower() or not n]
    signs = _signs(language)
    if len(plain) < 4 or sum(word in signs.unshared for word in plain) >= _OWN_SHARE * len(plain):
        return False
    word_classes = vocabulary(language).morphology.word_classes
    known = sum(bool(word_classes(word)) or word in signs.own for word in plain)
    if any(map(word_classes, plain)) and 2 * known > len(plain):
        return False
    if not signs.foreign_spellings.search(" ".join(plain)):
        return False
    import py3langid

    scores = dict(py3langid.rank(" ".join(plain)))
    best = max(score for code, score in scores.items() if code in _NAMES and code != "gl")
    return bool(best - scores[language] > _PLAINLY)


def language_code(text: str) -> str:
    words = re.findall(r"[^\W\d_]+", text[:_SAMPLE].lower())
    for code in LANGUAGES:
        signs = _signs(code)
        if sum(word in signs.telling for word in words) >= signs.telling_share * len(words):
            return code
    import py3langid  # its model takes a while to load, and most texts do not need it

    ranked = [str(code) for code, _ in py3langid.rank(text[:_SAMPLE])]
    if len(words) < 6 and "".join(words).isascii():  # too little to tell
        return next(code for code in ranked if code in LANGUAGES)
    if len(words) < 60:  # easily taken for a neighbouring language, or for Latin
        return next(code for code in ranked if code in _NAMES and code != "gl")
    return ranked[0]


def language_name(code: str) -> str:
    return _NAMES.get(code, f"another language ({code})")
