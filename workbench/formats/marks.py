"""Footnote marks, which are no part of a word, and powers, which are."""

import re

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MARK = r"(?:\[(?:[1-9]\d{0,2}(?:[,–-] ?\d{1,3})*|[a-h]|not[ea] \d+|citation needed|carece de fontes\??)\])+"
_DIGITS = "¹²³⁰⁴-⁹"
# After a stop, a word or a year; 'm²' and '10³' are left.
_FOOTNOTE = re.compile(
    rf"(?:(?<=[.,;:!?”\"’)»])|(?<=[^\W{_DIGITS}]{{3}}))(?:{_MARK}|[{_DIGITS}]+(?:,[{_DIGITS}]+)*)(?![\w/⁄])"
)


def raised(text: str) -> str:
    return text.translate(_RAISED)


def without_footnote_marks(text: str) -> tuple[str, int]:
    """And how many there were."""
    return _FOOTNOTE.subn("", text)
