"""The questions and answers that a model writes: their schema, and whether they can be shown."""

from collections.abc import Mapping
from typing import Any

from workbench.corpus.text import printable

_MOST_CHARACTERS = 1_000


def object_of(**properties: Mapping[str, Any]) -> dict[str, Any]:
    """A schema with all of these and no others, as OpenAI's strict mode wants it."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def why_unfit(text: str, name: str) -> str:
    """'' if it is fit."""
    if not any(character.isalnum() for character in text):
        return f"its {name} is empty"
    if len(text) > _MOST_CHARACTERS:
        return f"its {name} has over {_MOST_CHARACTERS:,} characters"
    return f"its {name} holds control characters" if printable(text) != text else ""
