"""What the editor shows beside an event: the effects of an edit, and what is left to do."""

from functools import cached_property

from textual.content import Content

from workbench.editing.checks import Problem, problems_of
from workbench.editing.places import step_of
from workbench.services.correcting import Correcting, in_words

from ..widgets.changes import draw_changes, with_answer
from ..widgets.pane import Drawing
from ..widgets.recipe_text import RecipeText
from ..widgets.recipe_views import TITLES, RecipeViews
from ..widgets.text import DOUBT, MUTED, hanging, plain
from .trace import Trace

VIEWS = ("Changes", "Graph", "Grid", "Index", "Questions", "Checks", "History")
CHANGES, QUESTIONS, CHECKS = (VIEWS.index(name) for name in ("Changes", "Questions", "Checks"))


def _or(rows: list[Content], otherwise: str) -> Drawing:
    return rows or [plain(f" {otherwise}", MUTED)], 0, 0


class Views:
    """Of one state of the recipe."""

    def __init__(self, work: Correcting, title: str, trace: Trace | None) -> None:
        self._work, self.kitchen, self._trace = work, work.kitchen, trace
        self.text, self._pictures = RecipeText(work.kitchen), RecipeViews(work.kitchen, title)

    @cached_property
    def problems(self) -> list[Problem]:
        return problems_of(self.kitchen)

    def draw(self, view: int, event: int, width: int, is_roomy: bool) -> Drawing:
        name = VIEWS[view]
        if name in TITLES:
            return self._pictures.draw(name, event, (), width, is_roomy)
        if name == "Changes":
            return _or(self._changes(width), "Each edit lists here the questions that it changed.")
        if name == "Questions":
            return _or(self._questions(event, width), "No question is about this action.")
        if name == "Checks":
            texts = [(f" {self._where(problem):<8}", problem.text) for problem in self.problems]
            return _or(_listed(texts, width), "The checker finds nothing wrong.")
        history = reversed(self._work.history)
        texts = [(f" {edit.made_at[:16].replace('T', ' ')} UTC  ", in_words(edit)) for edit in history]
        return _or(_listed(texts, width), "Nobody has corrected this recipe yet.")

    def _changes(self, width: int) -> list[Content]:
        """What became of the traced question comes first."""
        work, trace = self._work, self._trace
        traced = trace.change_among(work.changes) if trace else None
        remarks = dict.fromkeys(work.retired, "its rating stays with the old one")
        remarks |= dict.fromkeys(work.outdated, "the old one stays, since it was accepted")
        rows = draw_changes(sorted(work.changes, key=lambda change: change is not traced), work.losses, remarks, width)
        if trace and (rows or trace.is_gone) and not (traced and traced.is_visible):
            return [*trace.draw(width, "unchanged"), *rows]
        return rows

    def _questions(self, event: int, width: int) -> list[Content]:
        rows, traced = (self._trace.draw(width), self._trace.question.id) if self._trace else ([], "")
        for question in self._work.questions:
            if question.evidence.events[:1] == (event,) and question.id != traced:
                mark = plain(" ? ", DOUBT) if question.evidence.doubts else plain(" · ", MUTED)
                rows += hanging(mark, with_answer(question), width)
        return rows

    def _where(self, problem: Problem) -> str:
        return f"step {step_of(self.kitchen.document, problem.place.sentence)}" if problem.place else "list"


def _listed(texts: list[tuple[str, str]], width: int) -> list[Content]:
    return [row for mark, text in texts for row in hanging(plain(mark, MUTED), plain(text), width)]
