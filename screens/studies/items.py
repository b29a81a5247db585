from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from workbench.corpus import WorkbenchError
from workbench.corpus.plain_names import plain_rule
from workbench.corpus.study import GENERATED, Decision
from workbench.corpus.text import counted
from workbench.services.overwriting import write_beside
from workbench.services.studies import reporting
from workbench.services.studies.packets import file_name
from workbench.study.outcomes import Outcome

from ..common.dialogs import Form, Page, text_field
from ..common.saving import saving
from ..common.screen import WorkbenchScreen
from ..widgets.frame import Card
from ..widgets.table import Column, Order, Table
from ..widgets.text import ANSWER, MUTED, WRONG, lines, plain
from .whose import WhoseRatings


def _made_by(outcome: Outcome) -> str:
    origin = outcome.item.provenance
    if origin.source == GENERATED and origin.rule:
        return plain_rule(origin.rule, origin.family)
    return origin.source


def _wording(outcome: Outcome) -> str:
    return outcome.decision.question or outcome.item.question


def _standing_style(outcome: Outcome) -> str:
    if outcome.passed:
        return ANSWER
    return WRONG if outcome.scores or outcome.decision.verdict else MUTED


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
Marks lost is 0% with the best score on every criterion, and 100% with the worst.
Rater gap is how far apart two raters are, on average: 0% is the same score, and 100% opposite ends of the scale.
An item passes by its ratings unless you decide otherwise; ? marks one with ratings still to come.
Rewording accepts it in your words; the ratings stay with the wording that was rated.
Export writes the questions that passed. A model's ratings are left out until you choose them with `m`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "details", "Open", id="items.details", tooltip="Show every score and comment, and the text"),
        Binding("o", "sort", "Sort the items", show=False, id="items.order"),
        Binding("a", "decide('accepted')", "Accept", id="items.accept"),
        Binding("x", "decide('rejected')", "Reject", id="items.reject"),
        Binding("i,w", "reword", "Reword", id="items.reword"),
        Binding("u", "decide('')", "Take back your decision", show=False, id="items.clear"),
        Binding("e", "export", "Export", id="items.export", tooltip="Export the questions that passed"),
        Binding("m", "rated_by", "Choose whose ratings count: people's or a model's", show=False, id="items.rated_by"),
        Binding("escape", "app.pop_screen", "Back", id="items.back"),
    ]

    def __init__(self, study: str) -> None:
        super().__init__()
        self._study, self._outcomes = study, list[Outcome]()
        self._whose = WhoseRatings(study)
        by_dispute = Order[Outcome]("most disputed first", lambda row: row.dispute if row.scores else -1, descends=True)
        self.table = Table[Outcome](
            Column("Marks lost", 10, lambda outcome: f"{outcome.badness:.0%}" if outcome.scores else "", right=True),
            Column("Rater gap", 10, lambda row: f"{row.dispute:.0%}" if row.scores else "", True, orders=(by_dispute,)),
            Column("Standing", 9, _standing, style=_standing_style, orders=(Order("by standing", _standing),)),
            Column("Question", -1, _wording, orders=(Order("from A to Z", _wording),)),
            Column("Kind", 15, _made_by, style=MUTED, orders=(Order("by kind", _made_by),)),
            title=f"Items of {study}",
        )
        self.table.border_subtitle = "At 0%, every score was the best, and the raters gave the same"
        self.detail = Card(classes="remarks")

    def compose_body(self) -> ComposeResult:
        yield self.table
        yield self.detail

    def reload(self) -> None:
        """The cursor stays on its item, though new ratings move it."""
        current = self.table.current
        outcomes = reporting.outcomes_of(self.store, self._study, self._whose.rated_by)
        self._outcomes = sorted(outcomes, key=lambda outcome: (not outcome.scores, -outcome.badness))
        self.table.show_rows(self._outcomes, at=lambda outcome: current is not None and outcome.item == current.item)

    def status(self) -> str:
        passed = sum(outcome.passed for outcome in self._outcomes)
        order = self.table.order or "worst first"
        return f"Item {self.table.place}, {order} · {passed:,} pass{self._whose.remark(self.store)}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "rated_by" or self._whose.has_a_choice(self.store)

    def action_rated_by(self) -> None:
        self.app.push_screen(self._whose.form(self.store))

    def on_table_moved(self) -> None:
        if outcome := self.table.current:
            item = outcome.item
            rows = [plain(_wording(outcome), "bold")]
            if answer := outcome.decision.answer or item.answer:
                rows.append(plain("→ ", MUTED) + plain(answer, ANSWER))
            rows.append(plain(_scores(outcome)))
            details = (item.provenance.rule, item.provenance.document, item.id) if self.workbench.shows_details else ()
            self.detail.border_title = " · ".join(filter(None, details)) or "Ratings"
            self.detail.update(lines(*rows, *map(plain, _comments(outcome))))
        self.show_status()

    def action_details(self) -> None:
        if outcome := self.table.current:
            item = outcome.item
            rows = [f"As rated: {item.question}", f"Answer: {item.answer}", f"Kind: {_made_by(outcome)}", ""]
            for criterion in outcome.rubric.criteria:
                rows.append(criterion.label)
                for rater, score in outcome.scores.get(criterion.name, {}).items():
                    rows.append(f"  {rater}: {score} {criterion.points[score]}")
            rows += [*_comments(outcome), "", item.text]
            self.app.push_screen(Page("This item", plain("\n".join(rows)), wraps=True))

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
        self.app.push_screen(saving("Export the questions that passed", names, write))
