"""What every view of a recipe shares. An event goes by its step's number and its verb, and is marked in one way."""

from collections import defaultdict
from collections.abc import Collection
from typing import TYPE_CHECKING

from textual.content import Content

from .pane import Drawing
from .text import CURSOR, DOUBT, EVIDENCE, HEADING, MUTED, POINTER, ROW, plain

if TYPE_CHECKING:  # a review has these marks too, and should not wait for the kitchen to be imported
    from workbench.recipes.kitchen.model import Food
    from workbench.recipes.reading.model import AlignedEvent

GUTTER = 4  # a mark, a step's number and a space
AT_CURSOR, IN_EVIDENCE, IN_DOUBT = plain(POINTER, HEADING), plain("*", "bold"), plain("?", f"bold {DOUBT}")


def verb_of(event: "AlignedEvent") -> str:
    return " ".join(filter(None, (event.verb, event.particle, event.complement)))


def title_of(event: "AlignedEvent") -> str:
    return f"Step {event.step}: {verb_of(event)}"


def step_number(step: int | None) -> Content:
    """The gutter, less its mark."""
    return plain(f"{step:>2} ", f"bold {MUTED}") if step else Content("   ")


def ingredients_in(food: "Food") -> list[str]:
    return list(dict.fromkeys(leaf.name for leaf in food.ingredients))


class EventLines:
    """Lines that are drawn once, so that a key changes only those that it marks."""

    def __init__(self, width: int) -> None:
        self._width, self._lines = width, list[Content]()
        self._verbs: dict[int, list[tuple[int, int, int]]] = defaultdict(list)  # the line, and the verb's place in it

    def add(self, line: Content) -> None:
        self._lines.append(plain(" ") + line)

    def add_event(self, event: int, before: Content, verb: Content, after: Content) -> None:
        self._verbs[event].append((len(self._lines), 1 + len(before), 1 + len(before) + len(verb)))
        self.add(before + verb + after)

    def draw(self, cursor: int, evidence: Collection[int]) -> Drawing:
        drawn = list(self._lines)
        for event in evidence:
            for number, start, end in self._verbs.get(event, ()):
                drawn[number] = IN_EVIDENCE + self._lines[number].stylize(EVIDENCE, start, end)[1:]
        for number, start, end in self._verbs.get(cursor, ()):
            line = AT_CURSOR + self._lines[number].stylize(CURSOR, start, end)[1:]
            drawn[number] = line.pad_right(max(self._width - line.cell_length, 0)).stylize_before(ROW)
        nearest = min(self._verbs, key=lambda event: abs(event - cursor), default=None)
        return drawn, 0 if nearest is None else self._verbs[nearest][0][0], 0
