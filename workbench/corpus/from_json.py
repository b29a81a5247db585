"""A trip through JSON makes lists of tuples."""

from collections.abc import Iterable, Mapping
from typing import Any


def with_tuples(row: Iterable[Any]) -> list[Any]:
    return [tuple(value) if isinstance(value, list) else value for value in row]


def fields_with_tuples(stored: Mapping[str, Any]) -> dict[str, Any]:
    return dict(zip(stored, with_tuples(stored.values()), strict=True))
