"""What is true after an event of a recipe."""

from typing import NamedTuple


class EventState(NamedTuple):
    """Steps and ingredient lines count from 1. `start` is the verb's offset in its step."""

    step: int
    start: int
    made_of: tuple[int, ...]
    place: tuple[str, ...] = ()  # nouns for the vessel and the appliance
    maybe: tuple[int, ...] = ()  # in a label: lines that may be counted either way
    confidence: float = 1.0
