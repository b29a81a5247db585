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


def hidden_roles(moment: Moment, document: Document, in_figures: bool = False) -> list[str]:
    """What the annotation adds to the words, then what is inferred, marked with ~."""
    event = moment.event
    confidences = {
        prediction.value.partition("=")[2]: prediction.confidence
        for _, offset, sentence in document.step_sentences()
        if offset + len(sentence.surface) > event.span[0] >= offset
        for prediction in sentence.predictions
        if prediction.layer == "hidden" and offset + sentence.offsets[prediction.token][0] in range(*event.span)
    }

    def named(entity: Entity) -> str:
        confidence = confidences.get(entity.chain)
        if confidence is None:
            return entity.name
        return f"{entity.name} ({confidence:.0%})" if in_figures else entity.name + "?" * (confidence < DOUBTFUL)

    roles = [f"{entity.kind}: {named(entity)}" for entity in (*event.hidden, *event.implied)]
    roles += [f"result: {named(entity)}" for entity in event.results if entity.origin is Origin.HIDDEN]
    guessed = [
        r.food.name or "mixture" for r in (*moment.objects, *moment.targets) if r.entity.origin is Origin.INFERRED
    ]
    roles += [f"~ingredient: {name}" for name in guessed]
    for kind, uses in (
        ("tool", moment.tools),
        ("habitat", (moment.position.vessel, moment.position.appliance)),
    ):
        roles += [f"~{kind}: {use.utensil.name}" for use in uses if use and use.origin is Origin.INFERRED]
    return _grouped(roles)


def _grouped(roles: list[str]) -> list[str]:
    names: dict[str, list[str]] = defaultdict(list)
    for role in roles:
        kind, _, name = role.partition(": ")
        names[kind].append(name)
    return [f"{kind}: {', '.join(found)}" for kind, found in names.items()]


def draw_annotated(kitchen: Kitchen, at: Span, evidence: Sequence[Span], show_hidden: bool, width: int) -> Drawing:
    document = kitchen.document
    text = plain(document.text)
    inserts: dict[int, list[Content]] = defaultdict(list)
    for _, offset, sentence in document.step_sentences():
        for mention in sentence.mentions:
            start, end = (
                offset + sentence.offsets[mention.start][0],
                offset + sentence.offsets[mention.end - 1][1],
            )
            style = _STYLES.get(mention.label, _INGREDIENT)
            text = text.stylize(style + " italic" * ("entities" in document.predicted), start, end)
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
        cuts = [start, *sorted(p for p in inserts if start <= p < limit), limit - 1]
        paragraph = Content("").join(
            piece for n, (a, b) in enumerate(pairwise(cuts)) for piece in (*(inserts[a] if n else ()), text[a:b])
        )

        def shifted(position: int, start: int = start) -> int:
            return position - start + sum(len(c) for p in inserts if start <= p <= position for c in inserts[p])

        marked = [shifted(a) for a, _ in evidence if start <= a < limit]
        for number, (offset, line) in enumerate(wrapped(paragraph, width - _GUTTER)):
            within = range(offset, offset + len(line))
            has_focus = start <= focus < limit and shifted(focus) in within
            focus_line = len(drawn) if has_focus else focus_line
            mark = pointer * has_focus or "*" * any(position in within for position in marked) or " "
            drawn.append(plain(mark) + plain(f"{step:>2} " if number == 0 else "   ", MUTED) + line)
    if document.ingredients:
        listed = plain("Ingredients: ", "bold") + plain("; ".join(line.surface for line in document.ingredients))
        drawn += [Content(""), *(plain(" " * _GUTTER) + line for _, line in wrapped(listed, width - _GUTTER))]
    return drawn, focus_line, 0
