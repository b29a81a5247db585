"""Cutting prose into sentences."""

import re

from workbench.language.vocabulary import vocabulary

_END = re.compile(r"""(\S*?)[.!?…]+["'”’»)\]]*\s+(?=["'“‘«(\[—–-]*\s*(\w))""")
_LONGEST = 2_000  # characters, past which a parser only wastes time


def sentences_of(text: str, language: str) -> list[str]:
    """By rule, so that sentence numbers stay the same under every parser."""
    ends = [match.end() for match in _END.finditer(text) if _ends_sentence(match, language)]
    pieces = [text[start:end].strip() for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]
    return [part.strip() for piece in pieces for part in re.findall(rf"\S(?:.{{0,{_LONGEST}}}(?: |$)|\S*)", piece)]


def _ends_sentence(match: re.Match[str], language: str) -> bool:
    word, following = match[1].lstrip("(\"'“«"), match[2]
    is_short_form = word.lower() in vocabulary(language)["abbreviations"] or re.fullmatch(r"(\w\.)*[^\W\d]", word)
    if is_short_form and match[0][len(match[1])] == ".":  # "in 138 BC. The", but not "Dr. A. Reis"
        next_word = match.string[match.end() : match.end() + 20].partition(" ")[0]
        return next_word.istitle() and next_word.lower() in vocabulary(language)["sentence_openers"]
    return not following.islower() or (match.string[:500].islower() and match[0].rstrip().endswith("."))
