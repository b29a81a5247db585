"""What the editor shows beside an event: the effects of an edit, and what is left to do."""

from functools import cached_property

from textual.content import Content

from workbench.editing.checks import Problem, problems_of
from workbench.editing.facts import Stop
from workbench.editing.places import step_of
from workbench.recipes.views import event_graph, habitat_grid, habitat_index
from workbench.services.correcting import Correcting, in_words

from ..widgets.changes import draw_changes
from ..widgets.pane import Drawing
from ..widgets.recipe_graph import draw_graph
from ..widgets.recipe_habitats import draw_grid, draw_index
from ..widgets.text import MUTED, hanging, plain

VIEWS = ("Changes", "Graph", "Grid", "Index", "Questions", "Checks", "History")
CHANGES, QUESTIONS, CHECKS = (VIEWS.index(name) for name in ("Changes", "Questions", "Checks"))


def _or(rows: list[Content], otherwise: str) -> Drawing:
    return rows or [plain(f" {otherwise}", MUTED)], 0, 0


class Views:
    """Of one state of the recipe."""

    def __init__(self, work: Correcting) -> None:
        self._work, self.kitchen = work, work.kitchen

    @cached_property
    def problems(self) -> list[Problem]:
        return problems_of(self.kitchen)

    def draw(self, view: int, stop: Stop, width: int) -> Drawing:
        work, kitchen, name = self._work, self.kitchen, VIEWS[view]
        event = stop.moment.event.index if stop.moment else -1
        if name == "Changes":
            return _or(draw_changes(work.changes, work.retired, width), "No question has changed.")
        if name == "Graph":
            return draw_graph(kitchen, event_graph(kitchen), event, ())
        if name == "Grid":
            return draw_grid(habitat_grid(kitchen), habitat_index(kitchen), event, (), width)
        if name == "Index":
            return draw_index(habitat_index(kitchen), event, ())
        if name == "Questions":
            asked = (q for q in work.questions if q.evidence.events[:1] == (event,))
            texts = [(" ? " if q.evidence.doubts else " · ", f"{q.question} → {q.answer or '–'}") for q in asked]
            return _or(self._listed(texts, width), "No question is about this event.")
        if name == "Checks":
            texts = [(f" {self._where(problem):<8}", problem.text) for problem in self.problems]
            return _or(self._listed(texts, width), "The checker finds nothing wrong.")
        texts = [(f" {edit.made_at[:16].replace('T', ' ')} UTC  ", in_words(edit)) for edit in reversed(work.history)]
        return _or(self._listed(texts, width), "Nobody has corrected this recipe yet.")

    def _where(self, problem: Problem) -> str:
        return f"step {step_of(self.kitchen.document, problem.place.sentence)}" if problem.place else "list"

    @staticmethod
    def _listed(texts: list[tuple[str, str]], width: int) -> list[Content]:
        return [row for mark, text in texts for row in hanging(plain(mark, MUTED), plain(text), width)]
