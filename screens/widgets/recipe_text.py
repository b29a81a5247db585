"""A recipe's steps, with what an event leaves unsaid on a line under its sentence."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from textual.content import Content

from workbench.corpus import Document, Span
from workbench.corpus.question import DOUBTFUL
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Mood
from workbench.recipes.views import HiddenRole, hidden_roles

from .pane import Drawing
from .recipe_events import AT_CURSOR, GUTTER, IN_DOUBT, IN_EVIDENCE, step_number
from .recipe_hidden import hidden_phrase
from .text import ACTION, CURSOR, EVIDENCE, INGREDIENT, MUTED, PLACE, TOOL, hanging, plain, wrapped

_STYLES = {"TOOL": TOOL, "HABITAT": PLACE}
_BRACKETS = {"TOOL": "‹›", "HABITAT": "«»"}


class Look(NamedTuple):
    width: int
    hidden: Literal["none", "cursor", "all"]  # the events whose hidden roles are shown
    has_marks: bool  # underlines and brackets say what the colours do
    is_roomy: bool


@dataclass
class _Step:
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


def _steps_of(document: Document) -> list[_Step]:
    bounds = pairwise([*document.step_starts, len(document.text) + 1])
    return [_Step(n, start, plain(document.text[start : limit - 1])) for n, (start, limit) in enumerate(bounds, 1)]


def _marked_steps(kitchen: Kitchen, has_marks: bool) -> list[_Step]:
    steps = _steps_of(kitchen.document)
    for number, offset, sentence in kitchen.document.step_sentences():
        step = steps[number - 1]
        if offset > step.start:
            step.breaks.append(offset)
        for mention in sentence.mentions:
            start, end = offset + sentence.offsets[mention.start][0], offset + sentence.offsets[mention.end - 1][1]
            style = _STYLES.get(mention.label, f"underline {INGREDIENT}" if has_marks else INGREDIENT)
            step.stylize(style, start, end)
            if has_marks and mention.label in _BRACKETS:
                for position, bracket in zip((start, end), _BRACKETS[mention.label], strict=True):
                    step.inserts[position].append(plain(bracket, style))
        for layer, token, _, confidence in sentence.predictions:
            if layer in ("events", "entities") and confidence < DOUBTFUL:
                last = next((m.end - 1 for m in sentence.mentions if m.start == token), token)
                step.inserts[offset + sentence.offsets[last][1]].append(IN_DOUBT)
    for moment in kitchen.moments:
        event = moment.event
        steps[event.step - 1].events.append(event.index)
        if event.mood is Mood.DONE:
            steps[event.step - 1].stylize(ACTION, *event.span)
    return steps


def _line_to_follow(lines: Sequence[range], verb: int) -> int:
    """The verb's; or one a little further down, so that the note under a long sentence comes into view too."""
    line = next((n for n, within in enumerate(lines) if verb in within), 0)
    note = next((n for n in range(line, len(lines)) if not lines[n]), line)
    return line + min(max(note - line - 1, 0), 2)


class RecipeText:
    """It is wrapped once for a look, so that a key redraws only the steps that it marks."""

    def __init__(self, kitchen: Kitchen) -> None:
        self._kitchen = kitchen
        self._look: Look | None = None
        self._steps: list[_Step] = []
        self._unmarked: dict[int, list[Content]] = {}

    @cached_property
    def hidden(self) -> list[list[HiddenRole]]:
        return hidden_roles(self._kitchen)

    def draw(self, at: Span | None, evidence: Sequence[Span], look: Look) -> Drawing:
        if look != self._look:
            self._look, self._steps, self._unmarked = look, _marked_steps(self._kitchen, look.has_marks), {}
        drawn, focus = list[Content](), 0
        for step in self._steps:
            here = at if at and at[0] in step else None
            spans = [span for span in evidence if span[0] in step]
            if here or spans:
                rows = step.draw(here, spans, self._notes(step, here, look), look.width)
                if here:
                    focus = len(drawn) + _line_to_follow([within for within, _ in rows], step.shifted(here[0]))
                drawn += [line for _, line in rows]
            else:
                if step.number not in self._unmarked:
                    rows = step.draw(None, (), self._notes(step, None, look), look.width)
                    self._unmarked[step.number] = [line for _, line in rows]
                drawn += self._unmarked[step.number]
            if look.is_roomy:
                drawn.append(Content(""))
        return drawn, focus, 0

    def _notes(self, step: _Step, at: Span | None, look: Look) -> dict[int, Content]:
        notes = {}
        for index in step.events:
            moment = self._kitchen.moments[index]
            is_shown = look.hidden == "all" or (look.hidden == "cursor" and moment.event.span == at)
            if is_shown and (phrase := hidden_phrase(moment, self.hidden[index])):
                notes[moment.event.span[0]] = phrase
        return notes


def draw_plain(document: Document, evidence: Sequence[Span], focus: int, width: int) -> Drawing:
    """Only the text. The ingredients come last, where they do not push the steps out of view."""
    drawn, focus_line = list[Content](), 0
    for step in _steps_of(document):
        for within, line in step.draw(None, [span for span in evidence if span[0] in step], {}, width):
            focus_line = len(drawn) if step.shifted(focus) in within else focus_line
            drawn.append(line)
    if document.ingredients:
        listed = plain("Ingredients: ", "bold") + plain("; ".join(line.surface for line in document.ingredients))
        drawn += [Content(""), *hanging(plain(" " * GUTTER), listed, width)]
    return drawn, focus_line, 0
