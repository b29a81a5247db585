"""The numbers in a recipe's own words: how long, how hot and how much."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from workbench.corpus import Span
from workbench.language.en.inflection import number_word, singular
from workbench.language.en.lexicon import lexicon

_NUMBER = r"(?:\d+ ?[½¼¾⅓⅔⅛]|[½¼¾⅓⅔⅛]|\d+ \d/\d|\d+/\d+|\d+(?:\.\d+)?)"
_FIGURES = {number_word(count): str(count) for count in range(1, 11)}
_NUMBER_OF_A_TIME = re.compile(rf"\b(?:{'|'.join(_FIGURES)})(?= ?[-–]| (?:to |or |more |additional |min|hour|hr|sec))")
_RANGE = rf"(?P<low>{_NUMBER})(?: ?(?:-|–|to|or) ?(?P<high>{_NUMBER}))?"
_DURATION = re.compile(
    rf"(?:for )?(?:(?:about|around|approximately|another|an additional|a further) )*{_RANGE} ?(?:more |additional )?"
    r"(?P<unit>min|hour|hr)[a-z]*\.?(?: more| longer)?"
)
_ANY_DURATION = re.compile(
    rf"(?<![\w.,/]){_RANGE} ?(?:more |additional )?(?P<unit>minute|min|hour|hr|second|sec)s?\b"
    r"(?P<rest>,? (?:and )?\d+ min)?",
    re.IGNORECASE,
)
_TIME_UNIT = re.compile(r"(?<![a-z])(?:min(?:ute)?|hour|hr|sec(?:ond)?)s?\b|overnight", re.IGNORECASE)
_AMOUNT = re.compile(rf"{_RANGE} ?(?:(?P<unit>[A-Za-z]+)\.?)?(?: ?\([^)]*\))?(?= )")
_TEMPERATURE = re.compile(r"\b\d{3} ?(?:[°º] ?[FC]?|deg(?:rees?|\.)?(?: ?(?:F\b|C\b|Fahrenheit|Celsius))?|[FC]\b)")


class Minutes(NamedTuple):
    least: Fraction
    most: Fraction


class Amount(NamedTuple):
    number: str
    unit: str  # "" for things that are counted

    @property
    def bounds(self) -> tuple[Fraction, Fraction]:
        """The least and the most, in its unit. '1-1/2' is no range."""
        figures = [_value(figure) for figure in re.split(r"-|–|to|or", self.number) if not figure.isalpha()] or [
            Fraction(1)
        ]
        is_mixed = figures[-1] < min(figures[0], Fraction(1))
        return (sum(figures, Fraction()),) * 2 if is_mixed else (figures[0], figures[-1])

    @property
    def words(self) -> str:
        """'2 teaspoon' is written '2 teaspoons'. An abbreviation stays as it is."""
        is_a_word = self.unit in lexicon().noun_lists["unit_words"]
        is_many = is_a_word and self.bounds[1] > 1
        return f"{self.number} {self.unit}{'s' if is_many else ''}".rstrip()


def with_times_in_figures(text: str) -> str:
    """'ten minutes' -> '10 minutes'; 'an hour' -> '1 hour'. 'a quarter of an hour' stays."""
    text = re.sub(r"(?<!of )\ban? (?=(hour|minute)\b(?! and| or))", "1 ", text)
    return _NUMBER_OF_A_TIME.sub(lambda word: _FIGURES[word[0]], text)


def minutes(words: str) -> Minutes | None:
    """None unless the words give one plain time, and nothing else."""
    found = _DURATION.fullmatch(with_times_in_figures(words))
    if found is None:
        return None
    scale = 1 if found["unit"] == "min" else 60
    return Minutes(_value(found["low"]) * scale, _value(found["high"] or found["low"]) * scale)


def durations_in(text: str) -> Iterator[tuple[Minutes, Span]]:
    """Each time that is given in figures, with its place. '1 hour 30 minutes' is left out."""
    for found in _ANY_DURATION.finditer(text):
        scale = {"h": Fraction(60), "m": Fraction(1), "s": Fraction(1, 60)}[found["unit"][0].lower()]
        least, most = _value(found["low"]) * scale, _value(found["high"] or found["low"]) * scale
        if 0 < least <= most and not found["rest"]:
            yield Minutes(least, most), found.span()


def amounts_in(text: str) -> Iterator[Amount]:
    """Those that have a unit."""
    for figure in re.finditer(rf"(?<![\w.,/–-]){_RANGE}", text):
        found = opening_amount(re.sub(r"[,;)]|/(?=\D)|(?<=[a-z])/", " ", text[figure.start() :]))
        if found and found[0].unit:
            yield found[0]


@lru_cache(maxsize=5_000)
def tidied(words: str) -> str:
    """'10 - 12 minutes' -> '10-12 minutes'; '350 degF' -> '350°F'."""
    words = re.sub(r"(?<=\d) ?(?:deg|o) ?(?=[FC]\b)", "°", re.sub(r"(?<=\d) - (?=\d)", "-", words))
    return re.sub(r"(?<=\d degree)\b", "s", words)


def count_times(text: str) -> int:
    return len(_TIME_UNIT.findall(text))


def with_plain_fractions(number: str) -> str:
    """'1½' -> '1 1/2'."""
    return normalize("NFKD", re.sub(r"(?<=\d)(?=[½¼¾⅓⅔⅛])", " ", number)).replace("⁄", "/")


@lru_cache(maxsize=1_000)
def _value(number: str) -> Fraction:
    parts = with_plain_fractions(number).split()
    return sum((Fraction(part) for part in parts if not part.endswith("/0")), Fraction())


def opening_amount(words: str) -> tuple[Amount, str] | None:
    """'2 cups of flour' -> 2 cups, 'flour'."""
    first, second, *rest = [*words.split(), "", ""]
    if first.lower() in ("a", "1", "one") and second.lower() in lexicon().noun_lists["loose_units"]:
        return Amount(first.lower(), second.lower()), " ".join(rest).strip().removeprefix("of ")
    found = _AMOUNT.match(words)
    if found is None:
        return None
    number, unit = words[: found.end("high" if found["high"] else "low")], found["unit"] or ""
    if not any(singular(unit.lower()) in lexicon().noun_lists[units] for units in ("unit_words", "unit_symbols")):
        return Amount(number, ""), words[len(number) :].strip()
    return Amount(number, unit if len(unit) == 1 else unit.lower()), words[found.end() :].strip().removeprefix("of ")


def listed_amount(line: str) -> tuple[Amount, str] | None:
    """Of a line of the list, with the rest of it: '200 g rice', 'about 200 g rice' or 'Rice, 200 g'."""
    words = re.sub(r"^(?:about|approx\.?|~) ?", "", line, flags=re.IGNORECASE)
    name_first = re.fullmatch(r"(\D+?)[ :,-]+(\d.*)", words.partition("(")[0].strip())
    trailing = opening_amount(f"{name_first[2]} …") if name_first else None
    return (trailing[0], name_first[1]) if name_first and trailing and trailing[1] == "…" else opening_amount(words)


def temperatures(text: str) -> list[re.Match[str]]:
    return list(_TEMPERATURE.finditer(text))
