"""The lists of assets/asking.toml."""

import re
from functools import cache, lru_cache
from typing import Any

from workbench.asset_files import read_table
from workbench.language.en.inflection import head, singular

_WORD = re.compile(r"[^\W\d_]+")


@cache
def _table() -> dict[str, Any]:
    return read_table("asking.toml")


@cache
def ordered(name: str) -> tuple[str, ...]:
    sections = (_table()[section] for section in ("foods", "verbs", "words"))
    return tuple(next(section[name] for section in sections if name in section).split())


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(ordered(name))


def says(text: str, name: str) -> bool:
    """Whether the text has a word of the list."""
    return not listed(name).isdisjoint(_words_and_singulars(text))


@lru_cache(maxsize=256)
def _words_and_singulars(text: str) -> frozenset[str]:
    words = _WORD.findall(text.lower())
    return frozenset([*words, *(singular(word) for word in words if len(word) > 3)])


def any_cooks_choice(verb: str, particle: str = "") -> list[str]:
    choices: dict[str, list[str]] = _table()["any_cook"]
    return choices.get(f"{verb} {particle}" if particle in ("out", "in", "off") else verb, [])


def equals(utensil: str) -> tuple[str, ...]:
    groups = [group.split() for group in _table()["equals"]["groups"]]
    return tuple(name for group in groups if head(utensil) in group for name in group if name != head(utensil))
