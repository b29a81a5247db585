from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from workbench.corpus import Question, WorkbenchError
from workbench.corpus.handout import Pick
from workbench.formats.writing import HANDOUTS
from workbench.selection.sets import for_a_handout
from workbench.store import Filter

from ..common import forms
from ..common.deciding import DECIDING_HELP, DecidingScreen
from ..widgets.question_detail import QUALITY_COLUMN, mark_of
from ..widgets.table import Column, Table
from ..widgets.text import MUTED, lines, plain


class HandoutScreen(DecidingScreen):
    HELP = f"""\
Up to ten good and varied questions are picked to begin with, and the others follow them. Each change is saved at once.
{DECIDING_HELP}
Export gives a worksheet to print, with the answers on a page of their own, or a quiz for Moodle (GIFT)."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pick", "Pick", id="handout.pick"),
        Binding("enter,w", "reword", "Reword", key_display="⏎", id="handout.reword"),
        Binding("e", "export", "Export", id="handout.export"),
        Binding("escape", "app.pop_screen", "Back", id="handout.back"),
    ]

    def __init__(self, document: str) -> None:
        super().__init__()
        self._document, self._filter = document, Filter(documents=(document,), archived=None)
        self.picks: dict[str, Pick] = {}
        self._rows: list[Question] = []
        self.table = Table[Question](
            Column("", 3, lambda q: "[x]" if self._pick(q).is_picked else "[ ]"),
            Column("Question", -2, lambda q: mark_of(q) + self._pick(q).wording),
            Column("Answer", -1, lambda q: self._pick(q).answer),
            QUALITY_COLUMN,
        )
        self.table.empty_message = "  This document has no questions yet. Press Esc, then g to generate them."
        self.detail = Static(classes="detail")

    def compose_body(self) -> ComposeResult:
        yield self.table
        yield self.detail

    def on_mount(self) -> None:
        """The order is fixed here, so that rows do not jump as they are picked."""
        asked, document = self.store.asked, self.store.library.get(self._document)
        questions = list(asked.page(self._filter))
        sentences = [sentence.surface for _, _, sentence in document.step_sentences()]
        self._sentences = sentences if document.kind == "passage" else []
        picks = self.store.picks.of(self._document) or [
            Pick(q.id, True, q.question, q.answer) for q in for_a_handout(questions)
        ]
        self.picks = {pick.question: pick for pick in picks}
        first = [q for q in map(asked.get, self.picks) if q and q.decision not in ("replaced", "withdrawn")]
        others = [question for question in questions if question.id not in self.picks and question.answer]
        self._rows = [*first, *others]
        self.table.show_rows(self._rows)

    @property
    def at_hand(self) -> Question | None:
        return self.table.current

    @property
    def document_at_hand(self) -> str:
        return self._document

    def wording_of(self, question: Question) -> tuple[str, str]:
        return self._pick(question)[2:]

    def decided(self, question: str, moves_on: bool) -> None:
        """What a person accepts or writes here is picked. A new wording takes the row of the old."""
        asked, ids = self.store.asked, [row.id for row in self._rows]
        decided = asked.get(question)
        if decided is None or decided.document != self._document:
            return
        if question not in ids:
            ids.insert(self.table.cursor, question)
        rows = (row for row in map(asked.get, ids) if row)
        self._rows = [row for row in rows if row.decision not in ("replaced", "withdrawn")]
        self.table.show_rows(self._rows)
        self._save(self._pick(decided)._replace(is_picked=True) if decided.is_vouched_for else None)
        self.table.follow(lambda row: row.id == question, moves_on)

    def _pick(self, question: Question) -> Pick:
        return self.picks.get(question.id) or Pick(question.id, False, question.question, question.answer)

    def status(self) -> str:
        return f"Handout · {sum(pick.is_picked for pick in self.picks.values())} picked · Question {self.table.place}"

    def on_table_moved(self) -> None:
        if question := self.table.current:
            pick, number = self._pick(question), question.evidence.events[:1]
            source = self._sentences[number[0]] if number and self._sentences else ""
            source = f"† No longer asked: {question.reason}" if question.status == "retired" else source
            self.detail.update(lines(plain(pick.wording, "bold"), plain(f"→ {pick.answer}"), plain(source, MUTED)))
        self.show_status()

    def _save(self, pick: Pick | None) -> None:
        with self.store.transaction():
            self.store.picks.begin(self._document, self.picks.values())
            self.store.picks.save([pick] if pick else [])
        self.reload()

    def reload(self) -> None:
        self.picks = {pick.question: pick for pick in self.store.picks.of(self._document)} or self.picks
        self.table.go_to(self.table.cursor)

    def action_pick(self) -> None:
        if question := self.table.current:
            if question.decision == "rejected":
                raise WorkbenchError("This question is rejected. Press a to accept it.")
            pick = self._pick(question)
            self._save(pick._replace(is_picked=not pick.is_picked))

    def action_export(self) -> None:
        if not any(pick.is_picked for pick in self.picks.values()):
            raise WorkbenchError("Pick at least one question, with Space.")
        self.store.picks.begin(self._document, self.picks.values())
        self.app.push_screen(forms.export(self.workbench, self._filter, HANDOUTS))
