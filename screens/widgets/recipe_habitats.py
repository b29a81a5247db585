"""The habitat grid and the habitat index."""

from collections.abc import Collection
from string import ascii_uppercase

from textual.content import Content

from workbench.competence.evidence import label
from workbench.recipes.kitchen.model import Moment, Use, Utensil
from workbench.recipes.reading.model import Origin
from workbench.recipes.views import GridRow

from .pane import Drawing
from .text import CURSOR, EVIDENCE, HEADING, MUTED, fitted, plain, wrapped

Index = dict[Utensil, list[tuple[Moment, Use]]]
_CELL = 3


def _letters(index: Index) -> dict[Utensil, str]:
    """A to Z, then A1 to Z1, and so on."""
    return {utensil: ascii_uppercase[n % 26] + str(n // 26 or "") for n, utensil in enumerate(index)}


def _mark(event: int, cursor: int, evidence: Collection[int]) -> str:
    if event == cursor:
        return ">"
    return "*" if event in evidence else ""


def _style(event: int, cursor: int, evidence: Collection[int], usual: str) -> str:
    if event == cursor:
        return CURSOR
    return EVIDENCE if event in evidence else usual


def draw_grid(rows: list[GridRow], index: Index, cursor: int, evidence: Collection[int], width: int) -> Drawing:
    if not rows:
        return [Content("  No event of this recipe has an ingredient.")], 0, 0
    letters = _letters(index)
    name_width = min(max(len(row.food.name) for row in rows) + 3, width // 3)
    events = sorted({event for row in rows for event in row.cells})
    room = max((width - name_width - 2) // _CELL, 1)
    first = max(0, min(sum(event < cursor for event in events) - room // 2, len(events) - room))
    shown = events[first : first + room]

    def cells(texts: list[str], style: str = "") -> Content:
        styles = [_style(event, cursor, evidence, style) for event in shown]
        return Content("").join(plain(text.rjust(_CELL), s) for text, s in zip(texts, styles, strict=True))

    key = "  ".join(f"{letter}\xa0{utensil.name}" for utensil, letter in letters.items())
    drawn = [
        line
        for _, line in wrapped(plain(f"{key}  (lower case: inferred; ? doubtful; · unknown)".strip(), MUTED), width)
    ]
    marks = [_mark(event, cursor, evidence) + str(event + 1) for event in shown]
    more = " …" if first + room < len(events) else ""
    drawn.append(
        fitted("event …" if first else "event", name_width, right=True).stylize(MUTED)
        + cells(marks, HEADING)
        + plain(more)
    )
    fixed = len(drawn)
    for row in rows:
        name = ("→ " if row.food.parts else "  ") + row.food.name
        drawn.append(fitted(name, name_width) + cells([_cell(row, event, letters) for event in shown]))
    return drawn, fixed + max((n for n, row in enumerate(rows) if cursor in row.cells), default=0), fixed


def _cell(row: GridRow, event: int, letters: dict[Utensil, str]) -> str:
    if event not in row.cells:
        return ""
    use = row.cells[event]
    if use is None:
        return "?·" if event in row.doubtful else "·"
    letter = letters[use.utensil].lower() if use.origin is Origin.INFERRED else letters[use.utensil]
    return f"?{letter}" if event in row.doubtful else letter


def draw_index(index: Index, cursor: int, evidence: Collection[int]) -> Drawing:
    drawn: list[Content] = []
    nearest: list[tuple[int, int]] = []
    for utensil, letter in _letters(index).items():
        drawn.append(plain(f" {letter} {utensil.name}", HEADING))
        for moment, use in index[utensil]:
            event = moment.event
            style = _style(event.index, cursor, evidence, "bold")
            mark = _mark(event.index, cursor, evidence) or " "
            how = "" if use.origin is Origin.WRITTEN else f" ({use.origin})"
            foods = ", ".join(map(label, moment.outputs))
            nearest.append((abs(event.index - cursor), len(drawn)))
            drawn.append(
                plain(f"{mark}{event.index + 1:>4} ")
                + plain(event.verb, style)
                + plain(how, MUTED)
                + plain(f"  {foods}")
            )
    return (
        drawn or [Content("  No event of this recipe has a known habitat.")],
        min(nearest, default=(0, 0))[1],
        0,
    )
