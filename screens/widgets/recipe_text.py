"""A recipe's text, with its entities marked and its hidden roles written in."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from textual.content import Content

from workbench.corpus import Document, Span
from workbench.corpus.question import DOUBTFUL
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Entity, Mood, Origin

from .pane import Drawing
from .text import CURSOR, EVIDENCE, MUTED, plain, wrapped

_STYLES = {"TOOL": "$text-accent", "HABITAT": "$text-secondary"}
_INGREDIENT = "underline $text-success"
_BRACKETS = {"TOOL": "‹›", "HABITAT": "«»"}
_PREDICTED = "italic $text-warning"
_GUTTER = 4


def _confidences(event: Span, document: Document) -> dict[str, float]:
    """Of the event's predicted hidden roles, by chain."""
    confidences = {}
    for _, offset, sentence in document.step_sentences():
        if offset <= event[0] < offset + len(sentence.surface):
            for layer, token, role, confidence in sentence.predictions:
                if layer == "hidden" and offset + sentence.offsets[token][0] in range(*event):
                    confidences[role.partition("=")[2]] = confidence
    return confidences


def hidden_roles(moment: Moment, document: Document, in_figures: bool = False) -> list[str]:
    """What the annotation adds to the words, then what is inferred, marked with ~."""
    event = moment.event
    confidences = _confidences(event.span, document)

    def named(entity: Entity) -> str:
        confidence = confidences.get(entity.chain)
        return entity.name if confidence is None else _marked(entity.name, confidence, in_figures)

    roles = [f"{entity.kind}: {named(entity)}" for entity in (*event.hidden, *event.implied)]
    roles += [f"result: {named(entity)}" for entity in event.results if entity.origin is Origin.HIDDEN]
    for referent in (*moment.objects, *moment.targets):
        if referent.entity.origin is Origin.INFERRED:
            roles.append(f"~ingredient: {referent.food.name or 'mixture'}")
    for kind, uses in (
        ("tool", moment.tools),
        ("habitat", (moment.position.vessel, moment.position.appliance)),
    ):
        inferred = [use for use in uses if use and use.origin is Origin.INFERRED]
        roles += [f"~{kind}: {_marked(use.utensil.name, use.confidence, in_figures)}" for use in inferred]
    return _grouped(roles)


def _marked(name: str, confidence: float, in_figures: bool) -> str:
    if in_figures:
        return f"{name} ({confidence:.0%})"
    return f"{name}?" if confidence < DOUBTFUL else name


def _grouped(roles: list[str]) -> list[str]:
    by_kind: dict[str, list[str]] = defaultdict(list)
    for role in roles:
        kind, _, name = role.partition(": ")
        by_kind[kind].append(name)
    return [f"{kind}: {', '.join(names)}" for kind, names in by_kind.items()]


def draw_annotated(kitchen: Kitchen, at: Span, evidence: Sequence[Span], show_hidden: bool, width: int) -> Drawing:
    document = kitchen.document
    text = plain(document.text)
    inserts: dict[int, list[Content]] = defaultdict(list)
    for _, offset, sentence in document.step_sentences():
        for mention in sentence.mentions:
            start = offset + sentence.offsets[mention.start][0]
            end = offset + sentence.offsets[mention.end - 1][1]
            style = _STYLES.get(mention.label, _INGREDIENT)
            text = text.stylize(f"{style} italic" if "entities" in document.predicted else style, start, end)
            for position, bracket in zip((start, end), _BRACKETS.get(mention.label, ""), strict=False):
                inserts[position].append(plain(bracket, style))
        for layer, token, _, confidence in sentence.predictions:
            if layer in ("events", "entities") and confidence < DOUBTFUL:
                last = next((m.end - 1 for m in sentence.mentions if m.start == token), token)
                inserts[offset + sentence.offsets[last][1]].append(plain("?", _PREDICTED))
    opening, closing, style = ("{", "}", _PREDICTED) if "hidden" in document.predicted else ("[", "]", MUTED)
    for moment in kitchen.moments:
        event = moment.event
        text = text.stylize("bold" if event.mood is Mood.DONE else "italic", *event.span)
        if show_hidden and (roles := hidden_roles(moment, document)):
            inserts[event.span[1]].append(plain(f" {opening}{'; '.join(roles)}{closing}", style))
    for span in evidence:
        text = text.stylize(EVIDENCE, *span)
    return _laid_out(document, text.stylize(CURSOR, *at), inserts, at[0], evidence, width)


def draw_plain(document: Document, evidence: Sequence[Span], focus: int, width: int) -> Drawing:
    text = plain(document.text)
    for span in evidence:
        text = text.stylize(EVIDENCE, *span)
    return _laid_out(document, text, {}, focus, evidence, width, pointer="")


def _laid_out(
    document: Document,
    text: Content,
    inserts: dict[int, list[Content]],
    focus: int,
    evidence: Sequence[Span],
    width: int,
    pointer: str = ">",
) -> Drawing:
    """A paragraph for each step, and the ingredients last, where they do not push the steps out of view."""
    starts: dict[int, int] = {}
    for step, offset, _ in document.step_sentences():
        starts.setdefault(step, offset)
    drawn: list[Content] = []
    focus_line = 0
    for step, (start, limit) in enumerate(pairwise([*starts.values(), len(text) + 1]), 1):
        in_step = {position: inserts[position] for position in sorted(inserts) if start <= position < limit}
        paragraph = _with_inserts(text, start, limit - 1, in_step)
        marked = [_shifted(first, in_step) - start for first, _ in evidence if start <= first < limit]
        for number, (offset, line) in enumerate(wrapped(paragraph, width - _GUTTER)):
            within = range(offset, offset + len(line))
            has_focus = start <= focus < limit and _shifted(focus, in_step) - start in within
            focus_line = len(drawn) if has_focus else focus_line
            if has_focus and pointer:
                mark = pointer
            elif any(position in within for position in marked):
                mark = "*"
            else:
                mark = " "
            drawn.append(plain(mark) + plain(f"{step:>2} " if number == 0 else "   ", MUTED) + line)
    if document.ingredients:
        listed = plain("Ingredients: ", "bold") + plain("; ".join(line.surface for line in document.ingredients))
        drawn += [Content(""), *(plain(" " * _GUTTER) + line for _, line in wrapped(listed, width - _GUTTER))]
    return drawn, focus_line, 0


def _with_inserts(text: Content, start: int, end: int, inserts: dict[int, list[Content]]) -> Content:
    """That part of the text. The inserts are in the order of their positions."""
    pieces = []
    for position, inserted in inserts.items():
        pieces += [text[start:position], *inserted]
        start = position
    return Content("").join([*pieces, text[start:end]])


def _shifted(position: int, inserts: dict[int, list[Content]]) -> int:
    """Where a position of the text ends up, once the inserts are in it."""
    return position + sum(sum(map(len, inserted)) for at, inserted in inserts.items() if at <= position)
