"""The kitchen format: a recipe a line, with what is true after each of its events. docs/kitchen.md describes it."""

import json
import re
from collections.abc import Iterable
from typing import Any

from workbench.corpus import Document
from workbench.corpus.states import EventState


def _steps(document: Document) -> list[str]:
    return [step.surface for step in document.steps]


def write(document: Document, states: Iterable[EventState]) -> str:
    steps = _steps(document)
    events = [
        {
            "step": state.step,
            "start": state.start,
            "verb": re.split(r"[^\w'’]", steps[state.step - 1][state.start :])[0],
            "made_of": state.made_of,
            "place": state.place,
            "tool": state.tool,
            "confidence": state.confidence,
            "confidences": dict(zip(("made_of", "place", "tool"), state.confidences, strict=False)),
        }
        for state in states
    ]
    ingredients = [line.surface for line in document.ingredients]
    recipe = {"id": document.id, "ingredients": ingredients, "steps": steps, "events": events}
    return json.dumps(recipe, ensure_ascii=False) + "\n"


def labels_in(events: object, document: Document, steps: object) -> tuple[EventState, ...]:
    """No labels if the events are something else, or only predicted. Raises ValueError for ones that do not fit.

    `steps` are as the file has them.
    """
    if not isinstance(events, list) or not all(isinstance(event, dict) and "made_of" in event for event in events):
        return ()
    if any(event.get("confidence", 1) != 1 for event in events):
        return ()
    ours = _steps(document)
    if events and (not isinstance(steps, list) or len(steps) != len(ours)):
        raise ValueError("its events refer to steps by number, so the steps must be a list with no empty item")
    labels = []
    for number, event in enumerate(events, 1):
        try:
            labels.append(_label(event, ours, steps, len(document.ingredients)))
        except ValueError as error:
            raise ValueError(f"its event {number} {error}") from None
    return tuple(labels)


def _label(event: dict[str, Any], ours: list[str], theirs: Any, lines: int) -> EventState:
    step = event.get("step")
    if not isinstance(step, int) or not 1 <= step <= len(ours):
        raise ValueError(f"needs a step from 1 to {len(ours)}")
    made_of, maybe = (_numbers(event.get(key, []), key, lines) for key in ("made_of", "maybe"))
    start, place = _start(event, ours[step - 1], str(theirs[step - 1])), _nouns(event.get("place", []), "place")
    tool = None if event.get("tool") is None else _nouns(event["tool"], "tool")
    return EventState(step, start, made_of, place, maybe, tool=tool)


def _nouns(value: object, key: str) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(noun, str) for noun in value):
        raise ValueError(f"needs a list of nouns as its {key}")
    return tuple(value)


def _numbers(value: object, key: str, lines: int) -> tuple[int, ...]:
    if not isinstance(value, list) or not all(isinstance(number, int) and 1 <= number <= lines for number in value):
        raise ValueError(f"needs a list of ingredient lines from 1 to {lines} as its {key}")
    return tuple(value)


def _start(event: dict[str, Any], ours: str, theirs: str) -> int:
    """Spaces and a step's number may have been tidied away, so an offset is carried over as the nth such word."""
    verb, nth = event.get("verb"), event.get("nth", 1)
    if isinstance(start := event.get("start"), int):
        if not (word := re.compile(r"(?<!\w)\w+").match(theirs, start)) or start < 0:
            raise ValueError(f"starts at {start}, where no word of its step does")
        verb, nth = word[0], len(_occurrences(word[0], theirs[: word.end()]))
    found = _occurrences(verb, ours) if isinstance(verb, str) and verb else []
    if not isinstance(nth, int) or not 1 <= nth <= len(found):
        raise ValueError("needs a start, or a verb that its step has")
    return found[nth - 1]


def _occurrences(word: str, text: str) -> list[int]:
    return [match.start() for match in re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", text, re.IGNORECASE)]
