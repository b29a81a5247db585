import asyncio
import random
from dataclasses import replace
from functools import partial
from typing import ClassVar, NamedTuple

from textual import work
from textual.binding import Binding, BindingType
from textual.content import Content

from workbench.corpus import Document, Question, WorkbenchError
from workbench.corpus.plain_names import kind_of, why_in_words
from workbench.corpus.question import quality_in_words
from workbench.study.review import Review
from workbench.study.rubric import quick_rubric

from ..common.deciding import DecidingScreen
from ..common.filters import for_weeding
from ..common.scoring import SCORING_KEYS, ScoringScreen
from ..widgets.pane import Drawing
from ..widgets.question_detail import answer_line
from ..widgets.step_text import draw_plain
from ..widgets.text import MUTED, keyed, plain
from .unfinished import AT_ONCE, Unfinished

_FIRST_FRAME_SECONDS = 0.3  # which the listing would slow
_LOOKING = "Looking for the questions…"
_NOT_YET = "The questions are still being listed. Try again when the + has gone from their number."
_THE_END = "That was the last question.\nPress `m` for the means, `b` to go back, or `Esc` to leave."


class _Decided(NamedTuple):
    position: int
    changes: int  # the scores to undo before it
    step: int  # 0 if it changed nothing


class ReviewScreen(ScoringScreen, DecidingScreen):
    SECTION = "Questions"
    HELP = """\
Each digit scores the marked criterion, from 1 (worst) to 5, saves it at once, and moves on.
The review takes the questions that you had not finished when it began, under the Questions screen's filter.
A comment belongs to the question in view: write it before the last digit, or press `b` first.
To weed without scoring, press `o` for the least sure first. Then `a` accepts, `x` rejects, `i` rewords and `n` adds \
your own. `u` undoes the last score or decision."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *SCORING_KEYS,
        Binding("m", "app.means", "Show the mean scores", show=False, id="review.means"),
        Binding("z", "shuffle", "Shuffle the questions still to come", show=False, id="review.shuffle"),
        Binding("o", "least_sure", "Go on from the least sure upward", show=False, id="sort.review"),
        Binding("w", "why", "Why", id="review.why", tooltip="Show or hide the evidence"),
        Binding("E", "edit", "Correct the annotation behind it", show=False, id="review.edit"),
        Binding("escape", "app.pop_screen", "Back", id="review.back"),
    ]

    def __init__(self) -> None:
        """One screen serves review after review, since mounting it is half the time to open one. Call `begin`."""
        super().__init__(Review(self.store.ratings, quick_rubric(), self.workbench.rater, ()))
        self.question: Question | None = None
        self._document: Document | None = None
        self._decided_at: list[_Decided] = []

    def begin(self, unfinished: Unfinished, first: list[str], is_whole: bool, scope: str) -> None:
        """With the `first` of the `unfinished` questions. `scope` is their filter, in words."""
        self._unfinished, self._is_whole, self._scope = unfinished, is_whole, scope
        position = first.index(unfinished.start) if unfinished.start else 0
        self.review = Review(self.store.ratings, quick_rubric(), unfinished.rater, first, position)
        self.question = self._document = None
        self._shows_why, self._decided_at, self.text.top = False, [], 0
        self._list_meanwhile()

    def on_screen_suspend(self) -> None:
        if self not in self.app.screen_stack:
            self.workers.cancel_node(self)
            self.review.items = ()

    @property
    def at_hand(self) -> Question | None:
        return self.question

    @work(group="listing", exclusive=True)
    async def _list_meanwhile(self) -> None:
        if self.review.item is None and not self._is_whole:  # even the first are slow to find, but all are far slower
            self.review.extend(await self.workbench.in_thread(partial(self._unfinished.all, limit=AT_ONCE)) or ())
            self.reload()
        await asyncio.sleep(_FIRST_FRAME_SECONDS)
        questions = None if self._is_whole else await self.workbench.in_thread(self._unfinished.all)
        if questions is not None and not self._is_whole:  # unless a key has needed them first
            self._complete(questions)
            self.reload()

    def _list_if_quick(self) -> None:
        if not self._is_whole and (questions := self._unfinished.if_quick(self.store)) is not None:
            self._complete(questions)

    def _need_all(self) -> None:
        self._list_if_quick()
        if not self._is_whole:
            raise WorkbenchError(_NOT_YET)

    def _complete(self, questions: list[str]) -> None:
        self._is_whole = True
        if self._unfinished.start:
            shift = self.review.widen(questions)
            self._decided_at = [made._replace(position=made.position + shift) for made in self._decided_at]
        else:
            self.review.extend(questions)

    def action_step(self, by: int) -> None:
        if self.review.position + by < 0 and self._unfinished.start:
            self._need_all()
        super().action_step(by)

    def decided(self, question: str, moves_on: bool) -> None:
        self._decided_at.append(_Decided(self.review.position, self.review.changes, self.step_made))
        if (decided := self.store.asked.get(question)) is not None and decided.decision == "added":
            self.workbench.tell("Added your question.")
        else:
            self.review.go_to(self.review.position + 1)
        self.reload()

    def action_undo(self) -> None:
        if self._decided_at and self._decided_at[-1].changes >= self.review.changes:
            last = self._decided_at.pop()
            undone = self.store.decisions.undo_step(last.step)
            self.review.go_to(last.position)
            self.workbench.tell("Took back the last decision." if undone else "That key had changed nothing.")
            self.reload()
        else:
            super().action_undo()

    def action_least_sure(self) -> None:
        chosen = for_weeding(replace(self._unfinished.chosen, order="least sure first"))
        self._unfinished = Unfinished(chosen, self.review.rater)
        first, self._is_whole = self._unfinished.first(self.store)
        self.review.replace_rest(first, max((made.position + 1 for made in self._decided_at), default=0))
        self._list_meanwhile()
        self.workbench.tell("The least sure questions now come first.")
        self.reload()

    def _question_in_turn(self) -> Question | None:
        if self.review.item is None:
            self._list_if_quick()
        return self.store.asked.get(self.review.item) if self.review.item else None

    def reload(self) -> None:
        # A generation may have deleted an unrated question since the review began.
        while (question := self._question_in_turn()) is None and self.review.item:
            self.review.go_to(self.review.position + 1)
        if question and (self._document is None or self._document.id != question.document):
            self._document = self.store.library.get(question.document)
            self.text.border_title = self.store.library.listing(question.document).title
        if question != self.question:
            self.question = question
            self.text.redraw()
        if question is None:
            self.show_card(keyed(_THE_END if self._is_whole else _LOOKING))
            return
        self.card.border_title = f"Review: {question.rule if self.workbench.shows_details else kind_of(question)}"
        rows = [plain(question.question, "bold"), answer_line(question)]
        if self._shows_why:
            why = why_in_words(question, self.workbench.shows_details)
            rows += [plain(f"Why: {why}", MUTED)] if why else []
            rows += [plain(f"Quality: {quality_in_words(question)}", MUTED)] if question.quality is not None else []
        if question.decision:
            rows.append(plain(question.reason.capitalize() or f"✓ {question.decision.capitalize()}", MUTED))
        if question.status == "retired":
            rows.append(plain(f"† No longer asked: {question.reason}", MUTED))
        self.show_card(*rows, Content(""), *self.judgements())

    def status(self) -> str:
        total = len(self.review.items)
        place = f"{min(self.review.position + 1, total):,} of {total:,}{'' if self._is_whole else '+'} to score"
        if self.question is None and not self._is_whole:
            place = _LOOKING
        return f"Rater {self.review.rater} · {place} · {self._scope}"

    def draw_text(self, width: int) -> Drawing:
        if self.question is None or self._document is None:
            return [], 0, 0
        spans = self.question.evidence.spans
        return draw_plain(self._document, spans if self._shows_why else (), spans[-1][0] if spans else 0, width)

    def action_edit(self) -> None:
        if self.question:
            self.workbench.edit(self.question.document, self.question)

    def action_shuffle(self) -> None:
        self._need_all()
        self.review.shuffle_rest(random.Random(self.review.rater))
        self.workbench.tell("The questions still to come are now in random order.")
        self.reload()

    def action_why(self) -> None:
        self._shows_why = not self._shows_why
        self.text.redraw()
        self.reload()
