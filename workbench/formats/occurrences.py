"""Where a text has a phrase, in whatever case, spacing and articles: 'the 2 cups' is in '2 Cup'."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from workbench.asset_files import read_table
from workbench.corpus import Span

_FRACTIONS = "¼-¾⅐-⅞"
_TOKEN = re.compile(rf"\d+(?:[.,/⁄]\d+)*|[{_FRACTIONS}]|[^\W\d_{_FRACTIONS}]+|\S|\n")
_PLAIN = str.maketrans("‘’“”″–—⁄", '\'\'"""--/')


class Token(NamedTuple):
    key: str  # equal for two spellings of the same
    start: int
    end: int


@cache
def word_lists(language: str) -> dict[str, frozenset[str]]:
    """Empty for a language that assets/spans.toml does not have."""
    lists: dict[str, frozenset[str]] = defaultdict(frozenset)
    for name, words in read_table("spans.toml").get(language, {}).items():
        lists[name] = frozenset(word.replace("_", " ") for word in words.split())
    return lists


class Searchable:
    def __init__(self, text: str, language: str) -> None:
        self.text, self.lists = text, word_lists(language)
        self._same = dict(pair.split(">") for pair in self.lists["same"])
        self._tokens = self.tokens(text)
        self._positions: dict[str, list[int]] = defaultdict(list)
        for position, token in enumerate(self._tokens):
            self._positions[token.key].append(position)

    def tokens(self, text: str) -> list[Token]:
        """Without those that make no difference."""
        matches = list(_TOKEN.finditer(text))
        plain = (match[0].casefold().translate(_PLAIN) for match in matches)
        words = ["", *(self._same.get(word, word) for word in plain), ""]
        keys = map(self._key, words, words[1:], words[2:])
        return [Token(key, *match.span()) for key, match in zip(keys, matches, strict=True) if key]

    def _key(self, before: str, word: str, after: str) -> str:
        if _is_a_figure(before):
            if word in self.lists["range"] and _is_a_figure(after):
                return "-"
            if word.isalpha() and len(word) > 2:  # "2 cup", "2 cups"
                return word.removesuffix("s")
        is_an_article = word in self.lists["articles"] and after[:1].isalnum()
        is_a_quote = word == '"' and not _is_a_figure(before)
        is_a_hyphen = word == "-" and before.isalpha() and after.isalpha()
        if is_an_article or is_a_quote or is_a_hyphen or (word == "," and after in self.lists["joiners"]):
            return ""
        return word

    def is_a_number(self, word: str) -> bool:
        return _is_a_figure(word) or word in self.lists["numbers"]

    def find(self, phrase: str) -> Iterator[Span]:
        """Never part of a word or a figure: 'high heat' is not in 'medium-high heat', nor '2 cups' in '1 1/2 cups'."""
        wanted = self.tokens(phrase.rstrip(".!") or phrase)
        if not wanted:
            return
        keys = [token.key for token in wanted]
        for first in self._openings(keys[0]):
            last = first + len(keys) - 1
            if [token.key for token in self._tokens[first + 1 : last + 1]] == keys[1:] and self._is_whole(first, last):
                yield self._widened(phrase, wanted[0].start, (self._tokens[first].start, self._tokens[last].end))

    def _openings(self, key: str) -> list[int]:
        """'eggs' has lost its ending in '2 eggs'."""
        counted = self._positions.get(key.removesuffix("s"), []) if key.endswith("s") else []
        plurals = [n for n in counted if self.text[self._tokens[n].end - 1] in "sS"]
        exact = [n for n in self._positions.get(key, []) if self._tokens[n].end - self._tokens[n].start <= len(key)]
        return sorted({*plurals, *exact})

    def _is_whole(self, first: int, last: int) -> bool:
        start, end = self._tokens[first].start, self._tokens[last].end
        if re.search(r"\w-?\Z", self.text[max(start - 2, 0) : start]) and self.text[start].isalnum():
            return False
        if re.match(r"-?\w", self.text[end : end + 2]) and self.text[end - 1].isalnum():
            return False
        before = [token.key for token in self._tokens[max(first - 2, 0) : first]][::-1]
        after = [token.key for token in self._tokens[last + 1 : last + 3]]
        starts_inside = _is_a_figure(self._tokens[first].key) and _goes_on(before)
        return not starts_inside and not (_is_a_figure(self._tokens[last].key) and _goes_on(after))

    def _widened(self, phrase: str, lead: int, span: Span) -> Span:
        """To the phrase's own article and quotes, if the text has just those."""
        start = span[0] - lead
        end = start + len(phrase)
        is_as_written = start >= 0 and self.text[start:end].lower() == phrase.lower()
        return (start, end) if is_as_written and not (lead and self.text[start - 1 : start].isalnum()) else span


def _is_a_figure(word: str) -> bool:
    return word[:1].isnumeric() and not word.isalpha()


def _goes_on(neighbours: list[str]) -> bool:
    """Of the keys beside a figure, the nearest first: whether they make a mixed number or a range of it."""
    nearest, further = [*neighbours, "", ""][:2]
    return _is_a_figure(nearest) or (nearest == "-" and _is_a_figure(further))
