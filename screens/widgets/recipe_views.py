"""The graph, grid and index of one state of a recipe, for its screen and for the editor."""

from collections.abc import Collection

from workbench.recipes.kitchen.simulation import Kitchen

from .pane import Drawing
from .recipe_events import EventLines
from .recipe_graph import lay_out_graph
from .recipe_grid import RecipeGrid
from .recipe_index import lay_out_index

TITLES = {
    "Graph": "How the food flows into the dish",
    "Grid": "Where each food is, step by step",
    "Index": "What happens in each place",
}


class RecipeViews:
    """Each is laid out when it is first shown at a size."""

    def __init__(self, kitchen: Kitchen, dish: str) -> None:
        self._kitchen, self._dish = kitchen, dish
        self._size = (0, False)
        self._laid_out: dict[str, EventLines | RecipeGrid] = {}

    def draw(self, view: str, cursor: int, evidence: Collection[int], width: int, is_roomy: bool) -> Drawing:
        if (width, is_roomy) != self._size:
            self._size, self._laid_out = (width, is_roomy), {}
        if view not in self._laid_out:
            self._laid_out[view] = self._lay_out(view, width, is_roomy)
        return self._laid_out[view].draw(cursor, evidence)

    def _lay_out(self, view: str, width: int, is_roomy: bool) -> EventLines | RecipeGrid:
        if view == "Grid":
            return RecipeGrid(self._kitchen, width)
        if view == "Index":
            return lay_out_index(self._kitchen, width, is_roomy)
        return lay_out_graph(self._kitchen, self._dish, width, is_roomy)
