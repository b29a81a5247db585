"""Cutting a step into sentences and words as R2VQ does. The parsers' own splitters stumble on recipes."""

import re

from workbench.language.en.lexicon import has_trait, lexicon

_WORD = re.compile(r"\d+(?:[/⁄.,]\d+)*\w*|\w+?(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|re|ve|ll|d|m)\b|\w+|\.\.+|--+|\S")
_END = re.compile(r"(\w*)([.!?…]+)[\"'”’)\]]*\s+(?=\W*(\w*))")
_BRACKETS = re.compile(r"\([^()]*\)")
_TITLES = frozenset("st dr mr mrs mt no approx appx vs g e".split())  # and the ends of "e.g." and "i.e."
_UNITS = frozenset(
    """tbsp tbsps tbs tbl tbls tb tsp tsps t c f oz ozs lb lbs qt pt pkg pkt gal fl gr gm kg ml cm in sq deg min mins
    sec secs hr hrs med lg lge sm temp veg etc doz""".split()
)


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
    is_verb = following.lower() in lexicon().verb_kinds or following.lower() in ("then", "bring", "let", "allow")
    if following.istitle():
        is_name = following.lower() in lexicon().noun_lists["proper"]
        return is_verb or not (is_name or last in _TITLES)
    return is_verb and not has_trait(following.lower(), "also_nouns")
