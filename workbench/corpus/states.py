"""What is true after an event of a recipe."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from workbench.corpus.from_json import with_tuples

KITCHEN = "kitchen"  # what is fitted on these labels, beside the layers of annotation


class EventState(NamedTuple):
    """Steps and ingredient lines count from 1. `start` is the verb's offset in its step."""

    step: int
    start: int
    made_of: tuple[int, ...]
    place: tuple[str, ...] = ()  # nouns for the vessel and the appliance
    maybe: tuple[int, ...] = ()  # in a label: lines that may be counted either way
    confidence: float = 1.0  # that the ingredients and the place are both right
    tool: tuple[str, ...] | None = None  # None in a label that says nothing of tools
    confidences: tuple[float, ...] = ()  # of the ingredients, the place and the tool, each by itself


def state_of(fields: Sequence[Any]) -> EventState:
    """After a trip through JSON."""
    return EventState._make(with_tuples(fields))
