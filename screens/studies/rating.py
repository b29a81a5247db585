"""Rating a study. The screen is given only what a packet holds, and leads to no other screen."""

import re
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from workbench.corpus.plain_names import NO_ANSWER
from workbench.corpus.study import Study
from workbench.services.studies.packets import blinded
from workbench.store.store import Tables
from workbench.study.review import Review
from workbench.study.rubric import rubric_of

from ..common.dialogs import Page
from ..common.scoring import SCORING_KEYS, ScoringScreen
from ..widgets.pane import Drawing
from ..widgets.text import ANSWER, MUTED, keyed, plain, plain_bar
from .rated_text import laid_out

_BAR = 12
_BEFORE_AN_OPTION = re.compile(r" (?=\([A-E]\) )")


class RatingScreen(ScoringScreen, inherit_bindings=False):
    HAS_BAR = False
    HELP = """\
Each digit answers the marked criterion, saves it at once, and moves on. You can stop at any time, and go on later.
To change a score, press `b` until its item shows, move to it with `j` and `k`, and press the new digit.
A recipe's ingredients stay in view while `PgUp` and `PgDn` scroll its steps. `t` shows the whole text."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "app.help", "Help", id="help"),
        *SCORING_KEYS,
        Binding("n", "unfinished", "Go to the next unfinished item", show=False, id="rating.unfinished"),
        Binding("t", "whole_text", "Text", id="rating.text", tooltip="Show the whole text, with every ingredient"),
        Binding("q,escape", "leave", "Stop", id="rating.leave"),
    ]

    def __init__(self, store: Tables, study: Study, rater: str, is_alone: bool = False) -> None:
        self._is_alone, self._shown = is_alone, ""
        super().__init__(self._resumed(store, study, rater))

    def _resumed(self, store: Tables, study: Study, rater: str) -> Review:
        packet, book = blinded(study, rater), store.studies.ratings(study.name)
        self.study_name, self._items = packet.name, {item.id: item for item in packet.items}
        review, last = Review(book, rubric_of(packet.rubric), rater, list(self._items)), book.last_item(rater)
        review.go_to_unfinished(review.items.index(last) if last in self._items else 0, wraps=True)
        self._finished = {item for item in self._items if review.rubric.is_finished(book.of(item, rater))}
        return review

    def reload(self) -> None:
        review = self.review
        if set(self.store.studies.queues(self.study_name).get(review.rater, ())) != set(self._items):  # reassigned
            study = self.store.studies.get(self.study_name)
            if review.rater not in study.queues:
                self.action_leave()
                return
            review = self.review = self._resumed(self.store, study, review.rater)
        book = self.store.studies.ratings(self.study_name)
        for near in filter(None, (self._shown, review.item)):
            is_finished = review.rubric.is_finished(book.of(near, review.rater))
            self._finished = self._finished | {near} if is_finished else self._finished - {near}
        if self._shown != (review.item or ""):
            self._shown = review.item or ""
            self.text.redraw()
        if item := self._items.get(self._shown):
            rows = [plain(part, "bold") for part in _BEFORE_AN_OPTION.split(item.question)]
            if review.rubric.shows_answer:
                rows.append(plain("Answer: ", MUTED) + plain(item.answer or NO_ANSWER, ANSWER))
            self.show_card(*rows, Content(""), *self.judgements())
        elif left := len(self._items) - len(self._finished):
            self.show_card(keyed(f"That was the last item, but you skipped {left}.\nPress `n` to finish, `q` to stop."))
        else:
            self.show_card(keyed("You have rated all your items. Thank you.\nPress `q` to leave, or `b` to look back."))

    @property
    def progress(self) -> str:
        return f"{len(self._finished):,} of {len(self._items):,} done"

    def status(self) -> str:
        bar = plain_bar(len(self._finished) / len(self._items), _BAR)
        place = f"Item {self.review.position + 1:,} · " if self.review.item else ""
        return f"{place}{bar} {self.progress} · {self.review.rater} · {self.study_name}"

    def draw_text(self, width: int) -> Drawing:
        if (item := self._items.get(self._shown)) is None:
            return [], 0, 0
        asked = f"{item.question} {item.answer}" if self.review.rubric.shows_answer else item.question
        rows, pinned = laid_out(item.text, asked, width - 2, self.text.size.height)
        return [plain(" ") + row for row in rows], 0, pinned

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._shown) if action == "whole_text" else super().check_action(action, parameters)

    def action_whole_text(self) -> None:
        if item := self._items.get(self._shown):
            self.app.push_screen(Page("The whole text", plain(item.text), wraps=True))

    def action_unfinished(self) -> None:
        self.review.go_to_unfinished(min(self.review.position + 1, len(self._items)), wraps=True)
        self.reload()

    def action_leave(self) -> None:
        if self._is_alone:
            self.app.exit()
        else:
            self.app.pop_screen()
