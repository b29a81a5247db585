"""Recipes in JSON and JSON Lines: schema.org's Recipe, or any object with steps."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from workbench.corpus import InputError
from workbench.formats._fields import STEPS, field_names, recipe_of_fields
from workbench.formats._lines import whole_text
from workbench.formats._plain import Item

MAX_CHARACTERS = 200_000_000
_MAX_DEPTH = 50
_NO_RECIPE = "no recipe: expected schema.org's Recipe, or an object with 'steps' or 'directions'"
_BREAK = re.compile(r"<br\s*/?>|</(?:p|li|div)>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def recognises(head: list[str]) -> bool:
    return bool(re.match(r"""\s*(\{\s*["'}]|\[\s*[\[{\]])""", "".join(line[:100] for line in head)))


def read(lines: Iterable[str], source: str) -> Iterator[Item]:
    lines = iter(lines)
    head = list(islice(lines, 50))
    filled = [line.strip() for line in head if line.strip()]
    is_line_by_line = len(filled) > 1 and filled[0][0] == "{" and any(line[0] + line[-1] == "{}" for line in filled[:2])
    if not is_line_by_line or len(filled[0]) == 1:
        yield from _recipes(whole_text(chain(head, lines), source, MAX_CHARACTERS), source, 1)
        return
    for number, line in enumerate(chain(head, lines), 1):
        if line.strip():
            yield from _recipes(line.rstrip(", \t"), source, number)


def _recipes(text: str, source: str, line: int) -> list[Item]:
    try:
        return recipes_in(text, source, line) or [(line, InputError(source, _NO_RECIPE, line))]
    except InputError as error:
        return [(line, error)]


def recipes_in(text: str, source: str, line: int) -> list[Item]:
    """Those of one JSON value, whose text starts at `line`."""
    try:
        found = list(_records(json.loads(text.strip(" \t\xa0\x1a"), strict=False), 0))
        return [recipe_of_fields(record, source, line) for record in found]
    except json.JSONDecodeError as error:
        cause = f"not valid JSON at column {error.colno}: {re.sub(r' (starting )?at$', '', error.msg)}"
        raise InputError(source, cause, line + error.lineno - 1) from None
    except (RecursionError, ValueError):
        cause = f"the JSON is nested more than {_MAX_DEPTH} deep, or holds a number too long to read"
        raise InputError(source, cause, line) from None


def _records(value: object, depth: int) -> Iterator[dict[str, object]]:
    if depth > _MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict):
        values = list(value.values())
        fields = {name: values[position] for name, position in field_names(list(value)).items()}
        if re.search(r"\bRecipe\b", str(value.get("@type", ""))):
            fields.pop("id", None)  # an @id is an address, or only "#recipe"
            yield {name: _without_html(item) for name, item in fields.items()}
        elif STEPS in fields or "ingredients" in fields:
            yield fields
        else:
            yield from _records(values, depth)
    elif isinstance(value, list):
        for item in value:
            yield from _records(item, depth + 1)


def _without_html(value: object) -> object:
    """Sites put tags and entities in their JSON-LD, some escaped twice."""
    if isinstance(value, str):
        return html.unescape(_TAG.sub("", _BREAK.sub("\n", html.unescape(value))))
    if isinstance(value, dict):
        return {key: _without_html(item) for key, item in value.items()}
    return list(map(_without_html, value)) if isinstance(value, list) else value
