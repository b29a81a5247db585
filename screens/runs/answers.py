"""Runs' answers, question by question."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from workbench.corpus.run import Answered
from workbench.corpus.text import counted
from workbench.qa.report import outcome
from workbench.qa.scoring import score
from workbench.services.runs import reporting
from workbench.store.store import Tables

from ..common.screen import WorkbenchScreen
from ..widgets.table import Column, Table
from ..widgets.text import MUTED, lines, plain
from .report import VersusReportScreen

_Row = tuple[Answered, ...]  # one for each run


def _is_right(answered: Answered) -> bool:
    return bool(score(answered.example, answered.answer).any_order)


def _marked(answered: Answered) -> str:
    return f"{'✓' if _is_right(answered) else '✗'} {answered.answer or '(no answer)'}"


def _column(name: str, position: int) -> Column[_Row]:
    return Column(name, -2, lambda row: _marked(row[position]))


class _AnswersScreen(WorkbenchScreen):
    SECTION = "Runs"
    HELP = "An answer is right, ✓, if it matches a valid one exactly. A list may come in any order."

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,l,right", "evidence", "Evidence", key_display="⏎", id="answers.evidence"),
        Binding("o", "group", "Other answers", id="answers.group"),
        Binding("f", "family", "Family", id="answers.family"),
        Binding("escape", "app.pop_screen", "Back", id="answers.back"),
    ]

    def __init__(self, names: Sequence[str], groups: Mapping[str, Sequence[_Row]]) -> None:
        super().__init__()
        self._names, self._groups, self._order = names, groups, list(groups)
        families = {row[0].example.family for rows in groups.values() for row in rows}
        self._families = sorted({"", *families})  # "" stands for all of them
        self.table = Table[_Row](
            Column("Question", -4, lambda row: row[0].example.question),
            Column("Valid answer", -2, lambda row: next(iter(row[0].example.answers), "–"), needs=50 * len(names)),
            *(_column(name, position) for position, name in enumerate(names)),
        )
        self.table.empty_message = "  There are none. Press o for the other answers, or f for another family."
        self.detail = Static(classes="detail")

    def compose_body(self) -> ComposeResult:
        yield self.table
        yield self.detail

    def on_mount(self) -> None:
        self._show()

    def _show(self) -> None:
        self.table.cursor, rows = 0, self._groups[self._order[0]]
        self.table.show_rows([row for row in rows if self._families[0] in ("", row[0].example.family)])

    def status(self) -> str:
        return f"{self._order[0]}: {self.table.place} · {self._families[0] or 'all families'}"

    def on_table_moved(self) -> None:
        rows = []
        if row := self.table.current:
            example = row[0].example
            reach = "" if example.reach is None else f"reach {counted(example.reach, 'step')}"
            rows = [plain(example.question, "bold"), plain(f"→ {' | '.join(example.answers) or '(it has no answer)'}")]
            for name, answered in zip(self._names, row, strict=True):
                f1 = score(example, answered.answer).f1
                rows.append(plain(_marked(answered)) + plain(f"  F1 {100 * f1:.0f} · {name}", MUTED))
            rows.append(plain(" · ".join(filter(None, (example.family, reach, example.document))), MUTED))
        self.detail.update(lines(*rows))
        self.show_status()

    def action_group(self) -> None:
        self._order.append(self._order.pop(0))
        self._show()

    def action_family(self) -> None:
        self._families.append(self._families.pop(0))
        self._show()

    def action_evidence(self) -> None:
        if row := self.table.current:
            question = self.store.asked.get(row[0].example.id)
            self.workbench.open_document(row[0].example.document, question)
            if question is None:
                self.workbench.tell("This question is no longer asked, so its evidence is not marked.")


class WrongAnswersScreen(_AnswersScreen):
    def __init__(self, store: Tables, name: str) -> None:
        groups: dict[str, list[_Row]] = {"Wrong": [], "Right": []}
        for answered in reporting.answers_of(store, name):
            groups["Right" if _is_right(answered) else "Wrong"].append((answered,))
        super().__init__([name], groups)


class VersusScreen(_AnswersScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("t", "totals", "Totals", id="answers.totals")]

    def __init__(self, store: Tables, first: str, second: str) -> None:
        titles = {"first": f"Only {first} right", "second": f"Only {second} right"}
        titles |= {"neither": "Both wrong", "both": "Both right"}
        groups: dict[str, list[_Row]] = {title: [] for title in titles.values()}
        for pair in reporting.pairs_of(store, first, second):
            groups[titles[outcome(pair)]].append(pair)
        super().__init__([first, second], groups)

    def action_totals(self) -> None:
        self.app.push_screen(VersusReportScreen(self._names))
