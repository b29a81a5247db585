"""Numbers, measures and dates in each way that they are written."""

import re
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from workbench.quiz.marking.habits import Habits, habits_of

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

_LONGEST = 8  # words of one number
_MOST_DIGITS = 12
_YEARS = range(1000, 2100)
_CARDINALS = (
    "spellout-cardinal",
    "spellout-cardinal-verbose",
    "spellout-cardinal-masculine",
    "spellout-cardinal-feminine",
)
_ORDINALS = ("spellout-ordinal", "spellout-ordinal-masculine", "spellout-ordinal-feminine")
_MOST_ORDINAL = 31
_JOINED_UNIT = re.compile(r"(?<=\d)[^\d\s.,/-]+")
_CURRENCY = re.compile(r"(R?[$€£]) ?(\d.*)")


def number_at(words: list[str], language: str, counts: bool = False) -> tuple[int, list[str]]:
    """How many of the first words are a number, and its spellings. Unless it `counts`, 1887 is a year."""
    habits = habits_of(language)
    for length in range(min(len(words), _LONGEST), 0, -1):
        text = " ".join(words[:length]).lower()
        if text[0] in "0123456789½¼¾⅓⅔" and text in habits.same:
            return length, habits.same[text]
        if (value := _value(text, language)) is not None:
            is_a_year = text.isdecimal() and value in _YEARS and length == len(words) and not counts
            return length, [text] if is_a_year else [text, *_spellings(value, language)]
    first = words[0].lower()
    if re.fullmatch(r"\d+[.,]\d+", first):
        return 1, [first, first.replace(",", "."), first.replace(".", habits.decimal)]
    return (1, _ordinals(language)[first]) if first in _ordinals(language) else (0, [])


def _value(text: str, language: str) -> int | None:
    from text_to_num import text2num

    separator = "|".join(map(re.escape, habits_of(language)["thousands"]))
    if re.fullmatch(rf"[1-9]\d{{0,2}}(({separator})\d{{3}}){{1,3}}|[1-9]\d{{0,{_MOST_DIGITS - 1}}}|0", text):
        return int(re.sub(r"\D", "", text))
    factor, _, multiplier = text.partition(" ")
    with suppress(ValueError):
        if re.fullmatch(r"\d{1,3}([.,]\d{1,2})?", factor) and (scale := text2num(multiplier, language)) in (
            10**3,
            10**6,
            10**9,
        ):
            return round(float(factor.replace(",", ".")) * int(scale))  # "2.5 million"
        edges = {factor, text.rpartition(" ")[2]}
        if text[0].isalpha() and not edges & {*habits_of(language)["joining"], "o", *_ordinals(language)}:
            return int(text2num(text, language))
    return None


def _spellings(value: int, language: str) -> list[str]:
    figures = [f"{value:,}".replace(",", separator) for separator in habits_of(language)["thousands"]]
    return [str(value), *figures, *(text.replace(",", "") for text in _by_the_rules(value, _CARDINALS, language))]


@cache
def _ordinals(language: str) -> dict[str, list[str]]:
    """'third' and '3rd', each with both."""
    ordinals: dict[str, list[str]] = {}
    for value in range(1, _MOST_ORDINAL + 1):
        spellings = _by_the_rules(value, _ORDINALS, language) + _nths(value, language)
        ordinals |= dict.fromkeys(spellings, spellings)
    return ordinals


def _nths(value: int, language: str) -> list[str]:
    known = habits_of(language)["nths"]
    irregular = [nth for nth in known if re.fullmatch(rf"{value}\D+", nth)]
    return irregular or [nth.format(value) for nth in known if "{}" in nth]


def _by_the_rules(value: int, rule_sets: tuple[str, ...], language: str) -> list[str]:
    return [
        engine.format_number(value, ruleset_names=[name]).text.replace("\xad", "")
        for engine in _engines(language)
        for name in rule_sets
        if name in engine.rulesets
    ]


@cache
def _engines(language: str) -> list["RbnfEngine"]:
    """One for each variety."""
    from unicode_rbnf import RbnfEngine

    return [RbnfEngine.for_language(name.replace(" ", "_")) for name in habits_of(language)["numbers"]]


def with_units_apart(text: str, habits: Habits) -> str:
    """'70%' -> '70 %'; '$5' -> '5 $'."""
    if price := _CURRENCY.fullmatch(text):
        return f"{price[2]} {price[1].lower()}"
    return _JOINED_UNIT.sub(lambda unit: f" {unit[0]}" if unit[0].lower() in habits.measures else unit[0], text)


def with_units_joined(text: str, habits: Habits) -> list[str]:
    """The reverse. A sign goes only with figures."""
    amount, _, unit = text.rpartition(" ")
    is_a_sign = unit.lower() in habits.measures and (len(unit) < 3 or not unit.isalpha())
    if not amount or not is_a_sign:
        return [text]
    if unit[-1] in "$€£" and amount[0].isdigit():
        return [unit + amount, amount + unit, text]
    return [amount + unit, text] if amount[-1].isnumeric() else []


def dates(text: str, language: str) -> list[str]:
    """The ways to write a day of a month, with or without its year; none if the text is no such date."""
    habits = habits_of(language)
    words = [word for word in re.findall(r"\w+", text.lower()) if word not in {*habits.articles, *habits["linking"]}]
    months = [word for word in words if word in habits.months]
    days = [int(day[1]) for word in words if (day := re.fullmatch(r"(\d\d?)\D{0,2}", word))]
    years = [word for word in words if re.fullmatch(r"\d{3,4}", word)]
    if len(months) != 1 or len(days) != 1 or len(years) > 1 or len(words) != 2 + len(years):
        return []
    parts = {"day": days[0], "month": months[0], "month_number": habits.months.index(months[0]) + 1}
    parts |= {"nth": _nths(days[0], language)[0], "year": "".join(years)}
    templates = habits.dates if years else [re.sub(r"[^}]*\{year\}", "", template) for template in habits.dates]
    return [template.format_map(parts) for template in templates]
