from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from workbench.corpus import WorkbenchError
from workbench.corpus.study import Decision
from workbench.corpus.text import counted
from workbench.services.exporting import write_beside
from workbench.services.studies import reporting
from workbench.services.studies.packets import file_name
from workbench.study.outcomes import Outcome

from ..common import forms
from ..common.dialogs import Form, Page, text_field
from ..common.screen import WorkbenchScreen
from ..widgets.table import Column, Table
from ..widgets.text import MUTED, lines, plain
from .whose import WhoseRatings


def _made_by(outcome: Outcome) -> str:
    return outcome.item.provenance.rule or outcome.item.provenance.source


def _scores(outcome: Outcome) -> str:
    parts = []
    for criterion in outcome.rubric.criteria:
        scores = " ".join(map(str, outcome.of(criterion)))
        parts.append(f"{criterion.label} {scores or '-'}")
    return " · ".join(parts)


def _standing(outcome: Outcome) -> str:
    return f"{outcome.standing}?" if outcome.is_provisional else outcome.standing


def _comments(outcome: Outcome) -> list[str]:
    return [f"{rater}: {text}" for rater, text in outcome.comments.items()]


class ItemsScreen(WorkbenchScreen):
    SECTION = "Studies"
    HELP = """\
Badness runs from 0, the best scores, to 1, the worst. Dispute is the mean distance between two raters, from 0 to 1.
An item passes by its ratings unless you decide otherwise; ? marks one with ratings still to come.
Rewording accepts it in your words; the ratings stay with the wording that was rated.
Export writes the questions that passed. A model's ratings are left out until you choose them with m."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "details", "Details", key_display="⏎", id="items.details"),
        Binding("o", "order", "Order", id="items.order"),
        Binding("a", "decide('accepted')", "Accept", id="items.accept"),
        Binding("x", "decide('rejected')", "Reject", id="items.reject"),
        Binding("i,w", "reword", "Reword", id="items.reword"),
        Binding("u", "decide('')", "Clear", id="items.clear"),
        Binding("e", "export", "Export", id="items.export"),
        Binding("m", "rated_by", "Choose whose ratings count: people's or a model's", show=False, id="items.rated_by"),
        Binding("escape", "app.pop_screen", "Back", id="items.back"),
    ]

    def __init__(self, study: str) -> None:
        super().__init__()
        self._study, self._is_by_dispute, self._outcomes = study, False, list[Outcome]()
        self._whose = WhoseRatings(study)
        self.table = Table[Outcome](
            Column("Badness", 7, lambda outcome: f"{outcome.badness:.2f}" if outcome.scores else "", right=True),
            Column("Dispute", 7, lambda outcome: f"{outcome.dispute:.2f}" if outcome.scores else "", right=True),
            Column("Standing", 8, _standing),
            Column("Question", -3, lambda outcome: outcome.decision.question or outcome.item.question),
            Column("Made by", -1, _made_by),
        )
        self.detail = Static(classes="detail")

    def compose_body(self) -> ComposeResult:
        yield self.table
        yield self.detail

    def reload(self) -> None:
        """The cursor stays on its item, though new ratings move it."""
        current = self.table.current
        self._outcomes = sorted(reporting.outcomes_of(self.store, self._study, self._whose.rated_by), key=self._rank)
        items = [outcome.item for outcome in self._outcomes]
        self.table.cursor = items.index(current.item) if current and current.item in items else 0
        self.table.show_rows(self._outcomes)

    def _rank(self, outcome: Outcome) -> tuple[bool, float]:
        """Those that nobody has rated come last."""
        return not outcome.scores, -(outcome.dispute if self._is_by_dispute else outcome.badness)

    def status(self) -> str:
        order = "most disputed" if self._is_by_dispute else "worst"
        passed = sum(outcome.passed for outcome in self._outcomes)
        return (
            f"Item {self.table.place}, {order} first · {passed:,} pass{self._whose.remark(self.store)} · {self._study}"
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "rated_by" or self._whose.has_a_choice(self.store)

    def action_rated_by(self) -> None:
        self.app.push_screen(self._whose.form(self.store))

    def on_table_moved(self) -> None:
        if outcome := self.table.current:
            item = outcome.item
            rows = [plain(outcome.decision.question or item.question, "bold")]
            if answer := outcome.decision.answer or item.answer:
                rows.append(plain(f"→ {answer}"))
            rows.append(plain(_scores(outcome)))
            rows.append(plain(f"{_made_by(outcome)} · {item.provenance.document} · {item.id}", MUTED))
            self.detail.update(lines(*rows, *map(plain, _comments(outcome))))
        self.show_status()

    def action_details(self) -> None:
        if outcome := self.table.current:
            item = outcome.item
            rows = [f"As rated: {item.question}", f"Answer: {item.answer}", f"Made by: {_made_by(outcome)}", ""]
            for criterion in outcome.rubric.criteria:
                rows.append(criterion.label)
                for rater, score in outcome.scores.get(criterion.name, {}).items():
                    rows.append(f"  {rater}: {score} {criterion.points[score]}")
            rows += [*_comments(outcome), "", item.text]
            self.app.push_screen(Page(item.id, plain("\n".join(rows)), wraps=True))

    def action_order(self) -> None:
        self._is_by_dispute = not self._is_by_dispute
        self.reload()
        self.table.go_to(0)

    def _save(self, outcome: Outcome, decision: Decision) -> None:
        self.store.studies.decide(self._study, outcome.item.id, decision, self.workbench.rater)
        outcome.decision = decision
        self.table.action_move(1 if decision.verdict else 0)

    def action_decide(self, verdict: str) -> None:
        if outcome := self.table.current:
            self._save(outcome, Decision(verdict))

    def action_reword(self) -> None:
        if outcome := self.table.current:
            question = text_field(outcome.decision.question or outcome.item.question)
            answer = text_field(outcome.decision.answer or outcome.item.answer)
            question.select_on_focus = answer.select_on_focus = False

            def accept() -> None:
                if not question.value.strip():
                    raise WorkbenchError("It needs a question.")
                self._save(outcome, Decision("reworded", question.value.strip(), answer.value.strip()))

            self.app.push_screen(Form("Reword, and accept", {"Question": question, "Answer": answer}, accept))

    def action_export(self) -> None:
        def write(form: str, path: Path) -> None:
            records = reporting.passed(self.store, self._study, self._whose.rated_by)
            write_beside(self.store, path, reporting.records_as(records, f".{form}"))
            self.workbench.tell(f"Exported {counted(len(records), 'question')} to {path}.")

        names = {form: file_name(self._study, "passed", f".{form}") for form in ("jsonl", "csv")}
        self.app.push_screen(forms.saving("Export the questions that passed", names, write))
