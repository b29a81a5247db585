"""The kitchen after one event: what each vessel holds, and which ingredients have been used."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content

from workbench.competence.prepositions import resting_preposition
from workbench.corpus import Span
from workbench.corpus.question import DOUBTFUL
from workbench.recipes.kitchen.model import Food, Moment, Utensil
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.views import foods_by_place

from .pane import Drawing
from .recipe_events import AT_CURSOR, IN_DOUBT, IN_EVIDENCE, ingredients_in
from .text import EVIDENCE, INGREDIENT, MUTED, PLACE, hanging, plain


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


class IngredientList:
    """The recipe's own list, ticked off as the steps go by."""

    def __init__(self, kitchen: Kitchen) -> None:
        self._document = kitchen.document
        self._first_use: dict[int, int] = {}  # the event, by line
        for moment in reversed(kitchen.moments):
            self._first_use |= dict.fromkeys(moment.lines, moment.event.index)

    def draw(self, cursor: int, evidence: Sequence[Span], width: int) -> Drawing:
        drawn, focus, offset, group = list[Content](), 0, 0, ""
        latest = max((event for event in self._first_use.values() if event <= cursor), default=None)
        for number, (line, heading) in enumerate(zip_longest(self._document.ingredients, self._document.groups)):
            if heading and heading != group:
                drawn += hanging(plain(" "), plain(heading, "bold"), width)
            group, event, end = heading, self._first_use.get(number), offset + len(line.surface)
            focus = len(drawn) if event is not None and event == latest else focus
            if any(offset <= start < end for start, _ in evidence):
                mark, style = IN_EVIDENCE, EVIDENCE
            elif event == cursor:
                mark, style = plain("+", f"bold {INGREDIENT}"), f"bold {INGREDIENT}"
            elif event is not None and event < cursor:
                mark, style = plain("✓", MUTED), MUTED
            else:
                mark, style = plain("·", MUTED), ""
            drawn += hanging(mark + plain(" "), plain(line.surface, style), width)
            offset = end + 1
        return drawn, focus, 0
