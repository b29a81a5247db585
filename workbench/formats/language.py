"""Which language a text is in."""

import re

from workbench.corpus.document import LANGUAGES
from workbench.language.en.dictionary import word_classes
from workbench.language.en.instructions import cooking_verbs
from workbench.language.vocabulary import vocabulary

_ONLY_ENGLISH = frozenset(
    "the and with until into then it over from about your you when they of that which were his she had".split()
)
_SURELY_ENGLISH = 0.12  # of the words; recipes in other languages stay under 0.03
_ONLY_PORTUGUESE = frozenset("não uma um são foi em na ao às pelo pela com também muito é".split())
_SURELY_PORTUGUESE = 0.08
_SHARED = frozenset("a as o no do de que se por para como me in an was so".split())  # with neighbouring languages
# Letters, endings and small words that Portuguese lacks. With none of them, the model is not loaded.
_NOT_PORTUGUESE = re.compile(
    r"[^a-jl-vxzáàâãçéêíóôõú ]|[b-df-hjnptv]\b|th|ll|tt|zz"
    r"|\b(el|las?|los|del|una?|es|les?|des|du|une|der|die|il|di|che)\b"
)
_OWN_SHARE = 0.15
_PLAINLY = 6  # in log probability
_SAMPLE = 5_000
_CODES_AND_NAMES = """ar=Arabic ca=Catalan cs=Czech da=Danish de=German el=Greek en=English es=Spanish fi=Finnish
    fr=French gl=Galician he=Hebrew hi=Hindi hu=Hungarian id=Indonesian it=Italian ja=Japanese ko=Korean nl=Dutch
    no=Norwegian pl=Polish pt=Portuguese ro=Romanian ru=Russian sv=Swedish th=Thai tr=Turkish uk=Ukrainian
    vi=Vietnamese zh=Chinese"""
_NAMES = dict(pair.split("=") for pair in _CODES_AND_NAMES.split())
_PART_OF_A_NAME = re.compile(r"\b(van|von|d[aeiou]s?|del) (?=[A-ZÀ-Ý])")


def is_in_another_language(sentence: str, language: str) -> bool:
    """Only where it plainly is. Names say nothing, and short sentences too little."""
    words = re.findall(r"[^\W\d_]+", _PART_OF_A_NAME.sub("", sentence[:1_000]))
    plain = [word.lower() for n, word in enumerate(words) if word.islower() or not n]
    own = vocabulary(language)["small_words"] | (cooking_verbs() if language == "en" else frozenset())
    if len(plain) < 4 or sum(word in own and word not in _SHARED for word in plain) >= _OWN_SHARE * len(plain):
        return False
    if language == "en" and 2 * sum(bool(word_classes(word)) or word in own for word in plain) > len(plain):
        return False
    if language == "pt" and not _NOT_PORTUGUESE.search(" ".join(plain)):
        return False
    import py3langid

    scores = dict(py3langid.rank(" ".join(plain)))
    best = max(score for code, score in scores.items() if code in _NAMES and code != "gl")
    return bool(best - scores[language] > _PLAINLY)


def language_code(text: str) -> str:
    words = re.findall(r"[^\W\d_]+", text[:_SAMPLE].lower())
    if sum(word in _ONLY_ENGLISH or word in cooking_verbs() for word in words) >= _SURELY_ENGLISH * len(words):
        return "en"
    if sum(word in _ONLY_PORTUGUESE for word in words) >= _SURELY_PORTUGUESE * len(words):
        return "pt"
    import py3langid  # its model takes a while to load, and most texts do not need it

    ranked = [str(code) for code, _ in py3langid.rank(text[:_SAMPLE])]
    if len(words) < 6 and "".join(words).isascii():  # too little to tell
        return next(code for code in ranked if code in LANGUAGES)
    if len(words) < 60:  # easily taken for a neighbouring language, or for Latin
        return next(code for code in ranked if code in _NAMES and code != "gl")
    return ranked[0]


def language_name(code: str) -> str:
    return _NAMES.get(code, f"another language ({code})")
