"""A text's numbered steps or paragraphs, wrapped, with the cursor and the evidence marked."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from textual.content import Content

from workbench.corpus import Document, Span

from .pane import Drawing
from .recipe_events import AT_CURSOR, GUTTER, IN_EVIDENCE, step_number
from .text import CURSOR, EVIDENCE, MUTED, hanging, plain, wrapped


@dataclass
class Step:
    """Positions are those of the whole text."""

    number: int
    start: int
    text: Content
    inserts: dict[int, list[Content]] = field(default_factory=lambda: defaultdict(list))
    events: list[int] = field(default_factory=list)
    breaks: list[int] = field(default_factory=list)  # where a sentence begins a new line

    def __contains__(self, position: int) -> bool:
        return self.start <= position <= self.start + len(self.text)

    def stylize(self, style: str, start: int, end: int) -> None:
        self.text = self.text.stylize(style, start - self.start, end - self.start)

    def draw(
        self, at: Span | None, evidence: Sequence[Span], notes: Mapping[int, Content], width: int
    ) -> list[tuple[range, Content]]:
        """Its lines, each after the positions that it covers once the inserts are in."""
        text = self.text
        for start, end in evidence:
            text = text.stylize(EVIDENCE, start - self.start, end - self.start)
        if at:
            text = text.stylize(CURSOR, at[0] - self.start, at[1] - self.start)
        marked = [self.shifted(start) for start, _ in evidence]
        text, drawn = self._with_inserts(text), list[tuple[range, Content]]()
        for start, end in pairwise([0, *(self.shifted(first - 1) + 1 for first in self.breaks), len(text)]):
            for offset, line in wrapped(text[start:end], width - GUTTER - 1):
                within = range(start + offset, start + offset + len(line))
                mark = IN_EVIDENCE if any(position in within for position in marked) else plain(" ")
                if at and self.shifted(at[0]) in within:
                    mark = AT_CURSOR
                drawn.append((within, mark + step_number(None if drawn else self.number) + line))
            for position, note in notes.items():
                if start <= self.shifted(position) < end:
                    drawn += [(range(0), row) for row in hanging(plain(f"{' ' * GUTTER}↳ ", MUTED), note, width - 1)]
        return drawn

    def _with_inserts(self, text: Content) -> Content:
        pieces, start = [], 0
        for position in sorted(self.inserts):
            pieces += [text[start : position - self.start], *self.inserts[position]]
            start = position - self.start
        return Content("").join([*pieces, text[start:]])

    def shifted(self, position: int) -> int:
        """Where a position ends up in the step, once the inserts are in it."""
        inserted = sum(sum(map(len, contents)) for at, contents in self.inserts.items() if at <= position)
        return position - self.start + inserted


def steps_of(document: Document) -> list[Step]:
    bounds = pairwise([*document.step_starts, len(document.text) + 1])
    return [Step(n, start, plain(document.text[start : limit - 1])) for n, (start, limit) in enumerate(bounds, 1)]


def draw_plain(document: Document, evidence: Sequence[Span], focus: int, width: int) -> Drawing:
    """Only the text. The ingredients come last, where they do not push the steps out of view."""
    drawn, focus_line = list[Content](), 0
    for step in steps_of(document):
        for within, line in step.draw(None, [span for span in evidence if span[0] in step], {}, width):
            focus_line = len(drawn) if step.shifted(focus) in within else focus_line
            drawn.append(line)
    if document.ingredients:
        listed = plain("Ingredients: ", "bold") + plain("; ".join(line.surface for line in document.ingredients))
        drawn += [Content(""), *hanging(plain(" " * GUTTER), listed, width)]
    return drawn, focus_line, 0
