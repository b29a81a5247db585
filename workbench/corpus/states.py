"""What is true after an event of a recipe."""

from collections.abc import Sequence
from typing import Any, NamedTuple

KITCHEN = "kitchen"  # what is fitted on these labels, beside the layers of annotation


class EventState(NamedTuple):
    """Steps and ingredient lines count from 1. `start` is the verb's offset in its step."""

    step: int
    start: int
    made_of: tuple[int, ...]
    place: tuple[str, ...] = ()  # nouns for the vessel and the appliance
    maybe: tuple[int, ...] = ()  # in a label: lines that may be counted either way
    confidence: float = 1.0


def state_of(fields: Sequence[Any]) -> EventState:
    """After a trip through JSON, which makes lists of its tuples."""
    step, start, made_of, place, maybe, confidence = fields
    return EventState(step, start, tuple(made_of), tuple(place), tuple(maybe), confidence)
