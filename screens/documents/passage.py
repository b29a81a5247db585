from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from workbench.corpus import ASPECTS, Document, Question
from workbench.corpus.text import counted
from workbench.services.provenance import generated_with
from workbench.wh.generation import Attempt, Passage
from workbench.wh.patterns import Pattern, load_patterns, typed_pattern

from ..common.deciding import DECIDING_HELP
from ..common.dialogs import Form, text_field
from ..common.tabs import view_keys
from ..widgets.changes import with_answer
from ..widgets.fields import Choice
from ..widgets.pane import Drawing, Pane
from ..widgets.passage_steps import draw_steps, steps_of
from ..widgets.passage_text import PassageText
from ..widgets.question_detail import QUESTION_COLUMNS
from ..widgets.table import Column, Table
from ..widgets.text import MUTED, keyed, lines, plain
from .base import DocumentScreen

VIEWS = ("Text", "Sequences", "Questions", "Tried")
_SENTENCE = Column[Question](
    "Sent.", 5, lambda question: "".join(str(n + 1) for n in question.evidence.events), right=True, style=MUTED
)
_SORT_KEYS: dict[str, Callable[[Question], str | float]] = {
    "Question": lambda question: question.question.lower(),
    "Sure": lambda question: question.quality or 0,
}


def _sorted_in_place(column: Column[Question]) -> Column[Question]:
    """A pattern's results are not in the store, which sorts the other questions."""
    key = _SORT_KEYS.get(column.title)
    return replace(column, orders=tuple(replace(order, key=key) for order in column.orders if key))


class PassageScreen(DocumentScreen):
    VIEWS = VIEWS
    HELP = f"""\
`j` and `k` move through the sentences. The foot of the screen has the questions on each.
Sequences shows how they were made. The sentence is labelled in five ways, with each label under its words, and \
patterns are looked for in the labels. ‹Matched labels› go into the question, and the [answer] stays out of it. \
✗ marks a match that was dropped, with the reason.
Among the labels, a0 is who does it, v the verb, a1 what it is done to, tmp when, loc where, mnr how, and cau why.
Questions are listed best first. Enter on one shows its four steps: sequence, pattern, formulation, question.
`p` tries a pattern of your own on the passage: labels joined by -, .*? for a gap, and [brackets] around the answer.
{DECIDING_HELP}"""

    BINDINGS: ClassVar[list[BindingType]] = [
        *view_keys(VIEWS, "passage"),
        Binding("j,down", "move(1)", "Move", key_display="j/k", id="passage.next", tooltip="Next sentence"),
        Binding("k,up", "move(-1)", "Previous sentence", show=False, id="passage.previous"),
        Binding("l,right", "turn(1)", "Next view", show=False, id="passage.next_view"),
        Binding("h,left", "turn(-1)", "Previous view", show=False, id="passage.previous_view"),
        Binding("enter", "follow", "How", id="passage.follow", tooltip="Show how a question was made, and come back"),
        Binding("o", "handout", "Quiz", id="passage.handout", tooltip="Make a quiz or a handout"),
        Binding("r", "review", "Review", id="passage.review", tooltip="Score this passage's questions"),
        Binding("p", "try", "Pattern", id="passage.try", tooltip="Try a pattern of your own"),
        Binding("d", "dropped", "Show or hide the dropped questions", show=False, id="passage.dropped"),
        Binding("g", "generate", "Generate for this passage", show=False, id="passage.generate"),
        Binding("escape", "app.pop_screen", "Back", id="passage.back"),
    ]

    def __init__(self, document: Document, title: str, question: Question | None = None) -> None:
        super().__init__(document.id, title, question)
        self.passage, self._style, self._text = Passage(document), "natural", PassageText(document)
        self._by_sentence: dict[tuple[int, ...], list[Question]] = {}
        self.cursor, self.proven = 0, None if question is None or question.status == "human" else question
        self._patterns: list[Pattern] = []
        self._typed, self._aspect, self._tried_patterns = "", "semantic", list[Pattern]()
        self._attempts: dict[int, list[Attempt]] = {}
        self.text, self.drawing = Pane(self._draw_text, "reading", title="Passage"), Pane(self._draw_steps, "drawing")
        self.table = Table[Question](_SENTENCE, *QUESTION_COLUMNS, title="Questions, best first")
        self.tried = Table[Question](_SENTENCE, *map(_sorted_in_place, QUESTION_COLUMNS), title="Your pattern")
        self.table.empty_message = "This passage has no questions yet.\nPress `g` to generate them."
        self.tried.empty_message = "Press `p` to try a pattern on this passage."
        self._prove(self.proven)

    def compose_body(self) -> ComposeResult:
        yield self.tabs
        with Horizontal():
            yield self.text
            with Vertical(id="beside"):
                yield from (self.drawing, self.table, self.tried)
        yield Horizontal(self.detail, id="foot")

    @property
    def _list(self) -> Table[Question] | None:
        return {2: self.table, 3: self.tried}.get(self.view)

    def reload(self) -> None:
        stored = self.store.library.get(self.passage.document.id)
        options = generated_with(self.store, stored.id)
        files, style = options.patterns, options.style
        if stored != self.passage.document:  # a job parsed it
            self._text, self.cursor = PassageText(stored), 0
        if (stored, style) != (self.passage.document, self._style):
            self.passage, self._style = Passage(stored, style), style
        self._patterns, self._attempts = self.workbench.guarded(partial(load_patterns, files)) or [], {}
        current, questions = self.table.current or self.proven, list(self.store.questions(self._filter))
        self.table.show_rows(questions, at=lambda question: current is not None and question.id == current.id)
        self._by_sentence = defaultdict(list)
        for question in questions:
            self._by_sentence[question.evidence.events].append(question)
        self._show()

    def status(self) -> str:
        document = self.passage.document
        place = f"Question {self._list.place}" if self._list else counted(self.table.count, "question")
        sentence = f"Sentence {self.cursor + 1} of {len(self.passage.trees)}" if document.is_annotated else "Not parsed"
        parts = [sentence, place, self.narrowing]
        if self.workbench.shows_details:
            parts += [document.language, document.parser.partition(" ")[0], document.id]
        return " · ".join(filter(None, parts))

    def _sentence_attempts(self) -> list[Attempt]:
        if self.cursor not in self._attempts:
            self._attempts[self.cursor] = list(
                self.passage.attempts(self.cursor, self._patterns + self._tried_patterns)
            )
        return self._attempts[self.cursor]

    def _proof(self) -> Attempt | None:
        if self.proven is None:
            return None
        for attempt in self._sentence_attempts():
            if attempt.question and (attempt.question.id, attempt.question.rule) == (self.proven.id, self.proven.rule):
                return attempt
        return None

    def _show(self) -> None:
        super()._show()
        self.drawing.display, self.table.display, self.tried.display = self.view < 2, self.view == 2, self.view == 3
        self.set_focus((self.text, self.drawing, self.table, self.tried)[self.view])
        self.drawing.border_title = f"How sentence {self.cursor + 1} is read"
        self.query_one("#foot").display = self.view != 1 or self.proven is not None or self.has_class("-tall")
        self._show_card()
        self.text.redraw()
        self.drawing.redraw()
        self.show_status()

    def _show_card(self) -> None:
        if not self.passage.document.is_annotated:
            self._fill_card("", keyed("Press `g` to parse this passage and ask questions about it."))
        elif self._list is None and (proof := self._proof()):
            steps = steps_of(proof, self.app.size.width - 4, self.workbench.shows_details)
            self._fill_card("How the question was made", lines(*steps))
        elif self.proven:
            self._fill_card("The question, and why", self._about(self.proven))
        else:
            questions = self._by_sentence.get((self.cursor,), [])
            title = f"{counted(len(questions), 'question')} on sentence {self.cursor + 1}"
            self._fill_card(title, lines(*map(with_answer, questions)) or plain("Nothing is asked about it.", MUTED))

    def _draw_text(self, width: int) -> Drawing:
        return self._text.draw(self.cursor, self.proven.evidence.spans if self.proven else (), width)

    def _draw_steps(self, width: int) -> Drawing:
        if not self.passage.document.is_annotated:
            return [], 0, 0
        return draw_steps(self.passage, self.cursor, self._sentence_attempts(), self._proof(), width)

    def _prove(self, question: Question | None) -> None:
        self.proven = question
        if question and question.evidence.events:
            self.cursor = min(question.evidence.events[0], len(self.passage.trees) - 1)

    def on_table_moved(self) -> None:
        if self._list:
            self._prove(self._list.current)
            self._show()

    def action_view(self, view: int) -> None:
        self.view = view
        if self._list:
            self._prove(self._list.current)
        self._show()

    def action_sort(self) -> None:
        if self._list is self.tried:
            self.tried.sort()
        else:
            super().action_sort()

    def action_follow(self) -> None:
        self.action_view(2 if self.view == 1 else 1)

    def action_move(self, by: int) -> None:
        self.cursor, self.proven = max(0, min(self.cursor + by, len(self.passage.trees) - 1)), None
        self._show()

    def action_try(self) -> None:
        text = text_field(self._typed, "such as a0-v-[a1], or per-verb aux.*?[loc]")
        aspect = Choice(ASPECTS, self._aspect)

        def accept() -> None:
            pattern = typed_pattern(aspect.value, text.value)
            attempts: list[Attempt] = []
            for number in range(len(self.passage.trees)):
                attempts += self.passage.attempts(number, [pattern])
            self._typed, self._aspect, self._tried_patterns = text.value, aspect.value, [pattern]
            why = f" Why not: {attempts[0].reason}." if attempts else ""
            self.tried.empty_message = f"{text.value} has {counted(len(attempts), 'result')}, and no question.{why}"
            self.tried.cursor, self.tried.border_title = 0, f"Your pattern: {text.value}"
            self.tried.show_rows([attempt.question for attempt in attempts if attempt.question])
            self.view = 3

        self.app.push_screen(Form("Try a pattern on this passage", {"Pattern": text, "Aspect": aspect}, accept))
