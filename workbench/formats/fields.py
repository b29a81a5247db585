"""A recipe as named fields, whether they are a JSON object's keys or a table's columns."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace

from workbench.corpus import InputError
from workbench.formats.plain import Item, Origin, numbered_apart, plain_recipe, tidy
from workbench.formats.states import labels_in

INGREDIENTS, STEPS = "ingredients", "steps"
_NAMES = {
    "id": ("id", "recipeid"),
    "title": ("title", "name", "recipename", "recipetitle", "recipe", "headline"),
    INGREDIENTS: ("ingredients", "recipeingredient", "recipeingredients", "recipeingredientparts", "ingredient"),
    STEPS: ("steps", "directions", "instructions", "recipeinstructions", "method", "direction", "preparation"),
    "url": ("url", "link"),
    "license": ("license", "licence"),
    "events": ("events",),
}
_LABEL = re.compile(r"[^\d:]{1,60}:|for the [^\d:,]{1,40}", re.IGNORECASE)
_PARTS = ("amount", "quantity", "value", "unit", "unitText", "name", "item", "food", "ingredient")


def field_names(names: list[str]) -> dict[str, int]:
    """The position of each field that is there, however its name is spelled."""
    plain = [re.sub(r"[\W_]", "", name.lower()) for name in names]
    positions = {}
    for field, spellings in _NAMES.items():
        if present := [spelling for spelling in spellings if spelling in plain]:
            positions[field] = plain.index(present[0])
    return positions


def recipe_of_fields(fields: Mapping[str, object], origin: Origin, line: int, has_labels: bool = False) -> Item:
    """With `has_labels`, a line such as 'For the sauce:' is no ingredient, and heads those under it."""
    try:
        ingredients, steps = _texts(fields.get(INGREDIENTS), INGREDIENTS), _texts(fields.get(STEPS), STEPS)
    except ValueError as error:
        return line, InputError(origin.source, f"skipped a recipe: {error}", line)
    if len(ingredients) == 1:
        ingredients = re.split(r"\s*\|\s*" if "|" in ingredients[0] else r";\s*", ingredients[0])
    if len(steps) == 1:
        steps = [step for part in steps[0].split("|") for step in numbered_apart(tidy(part))]
    ingredients, groups = _grouped(ingredients) if has_labels else (ingredients, [])
    stated = ("id", "title", "url", "license")
    metadata = {key: str(fields[key]) for key in stated if isinstance(fields.get(key), str | int)}
    line, recipe = plain_recipe(origin, line, ingredients, steps, metadata, metadata.pop("id", ""))
    if any(groups) and not isinstance(recipe, InputError) and len(groups) == len(recipe.ingredients):
        recipe = replace(recipe, groups=tuple(groups))
    if "events" not in fields or isinstance(recipe, InputError):
        return line, recipe
    try:
        return line, replace(recipe, states=labels_in(fields["events"], recipe, fields[STEPS]))
    except ValueError as error:
        return line, InputError(origin.source, f"skipped a recipe: {error}", line)


def _grouped(lines: list[str]) -> tuple[list[str], list[str]]:
    ingredients, groups, label = [], [], ""
    for line in filter(None, map(tidy, "\n".join(lines).split("\n"))):
        if _LABEL.fullmatch(line):
            label = line.rstrip(":")
        else:
            ingredients.append(line)
            groups.append(label)
    return ingredients, groups


def _texts(value: object, field: str) -> list[str]:
    if isinstance(value, str) and (items := _as_list(value.strip(), field)) is not None:
        value = items
    elif isinstance(value, str):
        return [line for line in re.split(r"[\r\n]+", value) if line.strip()]
    return list(_flattened(value, field))


def _as_list(text: str, field: str) -> object:
    """A list kept in one cell, as JSON (RecipeNLG), Python or R writes it."""
    if not re.match(r"""(\[|c\()\s*(["'{]|\]$)""", text):
        return None
    text = f"[{text[2:-1]}]" if text.startswith("c(") else text
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(text)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            raise ValueError(f"its {field} begin as a list, but its brackets or quotes do not match") from None


def _flattened(value: object, field: str) -> Iterator[str]:
    """Takes schema.org's HowToSection, HowToStep and ItemList, and lists grouped under names."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _flattened(item, field)
    elif isinstance(value, dict):
        kind = str(value.get("@type", ""))
        inner = next((value[key] for key in ("itemListElement", field) if value.get(key)), None)
        wording = next(
            (value[key] for key in ("text", "display", "original", "description", "instruction") if value.get(key)),
            None,
        )
        if "HowToTip" in kind or (
            "Section" in kind and not (inner or wording or value.get("item") or value.get("steps"))
        ):
            return
        if wording is not None and (inner is None or "Step" in kind):
            yield from _flattened(wording, field)
        elif inner is not None or isinstance(value.get("item"), dict | list):
            yield from _flattened(inner or value["item"], field)
        elif parts := [value[key] for key in _PARTS if value.get(key)]:
            yield " ".join(str(part.get("name", "") if isinstance(part, dict) else part) for part in parts)
        else:
            yield from _flattened([item for key, item in value.items() if key[:1] != "@" and item], field)
    elif value is not None:
        raise ValueError(f"its {field} hold {json.dumps(value, default=str)[:30]}, where text is expected")
