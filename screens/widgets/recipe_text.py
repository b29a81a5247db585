"""A recipe's steps, with what an event leaves unsaid on a line under its sentence."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from textual.content import Content

from workbench.corpus import Span
from workbench.corpus.question import DOUBTFUL
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Mood
from workbench.recipes.views import HiddenRole, hidden_roles

from .pane import Drawing
from .recipe_events import IN_DOUBT
from .recipe_hidden import hidden_phrase
from .step_text import Step, steps_of
from .text import ACTION, INGREDIENT, PLACE, TOOL, plain

_STYLES = {"TOOL": TOOL, "HABITAT": PLACE}
_BRACKETS = {"TOOL": "‹›", "HABITAT": "«»"}


class Look(NamedTuple):
    width: int
    hidden: Literal["none", "cursor", "all"]  # the events whose hidden roles are shown
    has_marks: bool  # underlines and brackets say what the colours do
    is_roomy: bool


def _marked_steps(kitchen: Kitchen, has_marks: bool) -> list[Step]:
    steps = steps_of(kitchen.document)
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


def _lines_to_follow(lines: Sequence[range], verb: int, earlier: int) -> range:
    """From the verb's to the end of the note under its sentence. `earlier` lines come before these."""
    first = next((n for n, within in enumerate(lines) if verb in within), 0)
    note = next((n for n in range(first, len(lines)) if not lines[n]), None)
    end = first + 1 if note is None else next((n for n in range(note, len(lines)) if lines[n]), len(lines))
    return range(earlier + first, earlier + end)


class RecipeText:
    """It is wrapped once for a look, so that a key redraws only the steps that it marks."""

    def __init__(self, kitchen: Kitchen) -> None:
        self._kitchen = kitchen
        self._look: Look | None = None
        self._steps: list[Step] = []
        self._unmarked: dict[int, list[Content]] = {}

    @cached_property
    def hidden(self) -> list[list[HiddenRole]]:
        return hidden_roles(self._kitchen)

    def draw(self, at: Span | None, evidence: Sequence[Span], look: Look) -> Drawing:
        if look != self._look:
            self._look, self._steps, self._unmarked = look, _marked_steps(self._kitchen, look.has_marks), {}
        drawn, focus = list[Content](), range(1)
        for step in self._steps:
            here = at if at and at[0] in step else None
            spans = [span for span in evidence if span[0] in step]
            if here or spans:
                rows = step.draw(here, spans, self._notes(step, here, look), look.width)
                if here:
                    focus = _lines_to_follow([within for within, _ in rows], step.shifted(here[0]), len(drawn))
                drawn += [line for _, line in rows]
            else:
                if step.number not in self._unmarked:
                    rows = step.draw(None, (), self._notes(step, None, look), look.width)
                    self._unmarked[step.number] = [line for _, line in rows]
                drawn += self._unmarked[step.number]
            if look.is_roomy:
                drawn.append(Content(""))
        return drawn, focus, 0

    def _notes(self, step: Step, at: Span | None, look: Look) -> dict[int, Content]:
        notes = {}
        for index in step.events:
            moment = self._kitchen.moments[index]
            is_shown = look.hidden == "all" or (look.hidden == "cursor" and moment.event.span == at)
            if is_shown and (phrase := hidden_phrase(moment, self.hidden[index])):
                notes[moment.event.span[0]] = phrase
        return notes
