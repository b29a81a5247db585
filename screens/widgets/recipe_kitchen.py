"""The kitchen after one event: what each vessel holds, and which ingredients have been used."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from textual.content import Content

from workbench.competence.prepositions import resting_preposition
from workbench.corpus import Span
from workbench.corpus.question import DOUBTFUL
from workbench.recipes.kitchen.model import Food, Moment, Utensil
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.views import foods_by_place

from .pane import Drawing
from .recipe_events import AT_CURSOR, IN_DOUBT, ingredients_in
from .text import EVIDENCE, INGREDIENT, MUTED, PLACE, hanging, plain

_MARK_STYLES = {"*": EVIDENCE, "·": "", "+": f"bold {INGREDIENT}", "✓": MUTED}


def draw_vessels(moment: Moment, width: int) -> Drawing:
    """The cursor is on the vessel of the event's own food."""
    places = foods_by_place(moment)
    if not places:
        return [plain(" No food is in use yet.", MUTED)], 0, 0
    names = {place: _place(place).truncate(width // 2, ellipsis=True) for place in places}
    name_width = max(name.cell_length for name in names.values()) + 2
    drawn, focus = list[Content](), 0
    for place, foods in places.items():
        contents = plain(" · ", MUTED).join(_food(food, food in moment.outputs) for food in foods)
        mark = plain(" ")
        if any(food in moment.outputs for food in foods):
            mark, focus = AT_CURSOR, len(drawn)
            if min(moment.trust.contents, moment.trust.place) < DOUBTFUL:
                contents += plain(" ") + IN_DOUBT
        drawn += hanging(mark + names[place].pad_right(name_width - names[place].cell_length), contents, width - 1)
    return drawn, focus, 0


def _place(place: tuple[Utensil, ...]) -> Content:
    if not place:
        return plain("elsewhere", MUTED)
    vessel, *appliances = place
    around = "".join(f" {resting_preposition(appliance.name)} the {appliance.name}" for appliance in appliances)
    return plain(vessel.name, f"bold {PLACE}") + plain(around, PLACE)


def _food(food: Food, is_at_hand: bool) -> Content:
    style, ingredients = INGREDIENT if is_at_hand else "", ", ".join(ingredients_in(food))
    if food.name and ingredients != food.name:
        return plain(food.name, f"bold {style}".strip()) + plain(f" ({ingredients})", style)
    return plain(ingredients, style)


@lru_cache(maxsize=256)
def _listed(mark: str, line: str, width: int) -> list[Content]:
    style = _MARK_STYLES[mark]
    return [row.stylize(style) if style else row for row in hanging(plain(f"{mark} "), plain(line), width)]


class IngredientList:
    """The recipe's own list, ticked off as the steps go by."""

    def __init__(self, kitchen: Kitchen) -> None:
        self._document = kitchen.document
        self._first_use: dict[int, int] = {}  # the event, by line
        for moment in reversed(kitchen.moments):
            self._first_use |= dict.fromkeys(moment.lines, moment.event.index)

    def marks(self, cursor: int, evidence: Sequence[Span]) -> str:
        """One for each line."""
        marks, offset = "", 0
        for number, line in enumerate(self._document.ingredients):
            event, end = self._first_use.get(number), offset + len(line.surface)
            if any(offset <= start < end for start, _ in evidence):
                marks += "*"
            elif event is None or event > cursor:
                marks += "·"
            else:
                marks += "+" if event == cursor else "✓"
            offset = end + 1
        return marks

    def draw(self, cursor: int, evidence: Sequence[Span], width: int) -> Drawing:
        """It follows the evidence, or else what went in last."""
        marks, drawn, focus, group = self.marks(cursor, evidence), list[Content](), 0, ""
        used = [line for line, mark in enumerate(marks) if mark in "+✓"]
        followed = marks.index("*") if "*" in marks else max(used, key=self._first_use.__getitem__, default=0)
        for number, (line, heading) in enumerate(zip_longest(self._document.ingredients, self._document.groups)):
            if heading and heading != group:
                drawn += hanging(plain(" "), plain(heading, "bold"), width)
            group, focus = heading, len(drawn) if number == followed else focus
            drawn += _listed(marks[number], line.surface, width)
        return drawn, focus, 0
