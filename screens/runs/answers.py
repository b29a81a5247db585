"""Runs' answers, question by question."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from workbench.corpus.run import Answered, Verdict
from workbench.corpus.text import counted
from workbench.qa.failures import failures
from workbench.qa.report import outcome
from workbench.qa.scoring import score
from workbench.qa.verdicts import is_right, matches
from workbench.services.runs import judging, reporting
from workbench.store.store import Tables

from ..common.screen import WorkbenchScreen
from ..widgets.table import Column, Table
from ..widgets.text import MUTED, lines, plain
from .report import VersusReportScreen

_Row = tuple[Answered, ...]  # one for each run


def _marked(answered: Answered) -> str:
    if not answered.is_scored:
        return f"– ({answered.outcome.replace('_', ' ')})"
    return f"{'✓' if is_right(answered) else '✗'} {answered.answer or '(no answer)'}"


def _verdict(whose: str, verdict: Verdict) -> Content:
    reason = f": {verdict.reason}" if verdict.reason else ""
    return plain(f"  {'Right' if verdict.is_right else 'Wrong'}, says {whose}{verdict.author}{reason}")


def _remarks(answered: Answered) -> list[Content]:
    """What the kitchen finds wrong with it, and what a model and a person say."""
    verdicts = (("the model ", answered.by_model), ("", answered.by_person))
    explained = [plain(f"  It {failure.text}.") for failure in failures(answered)]
    return explained + [_verdict(whose, verdict) for whose, verdict in verdicts if verdict]


def _failure(row: _Row) -> str:
    return ", ".join(dict.fromkeys(failure.kind.replace("_", " ") for failure in failures(row[0])))


class _AnswersScreen(WorkbenchScreen):
    SECTION = "Runs"
    HELP = """\
An answer is right, ✓, if it matches a valid one exactly, with a list in any order, or if a judging model says so.
A person's verdict overrules both. Under a wrong answer is what the kitchen finds wrong with it, if it can tell."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,l,right", "evidence", "Evidence", key_display="⏎", id="answers.evidence"),
        Binding("o", "group", "Other answers", id="answers.group"),
        Binding("f", "family", "Family", id="answers.family"),
        Binding("escape", "app.pop_screen", "Back", id="answers.back"),
    ]

    def __init__(self, names: Sequence[str], groups: Mapping[str, list[_Row]]) -> None:
        super().__init__()
        self._names, self._groups, self._order = names, groups, list(groups)
        families = {row[0].example.family for rows in groups.values() for row in rows}
        self._families = sorted({"", *families})  # "" stands for all of them
        has_clues = any(row[0].example.clues for rows in groups.values() for row in rows)
        self.table = Table[_Row](
            Column("Question", -4, lambda row: row[0].example.question),
            Column("Valid answer", -2, lambda row: next(iter(row[0].example.answers), "–"), needs=50 * len(names)),
            *(self._column(name, position) for position, name in enumerate(names)),
            *([Column[_Row]("Failure", 14, _failure)] if len(names) == 1 and has_clues else []),
        )
        self.table.empty_message = "  There are none. Press o for the other answers, or f for another family."
        self.detail = Static(classes="detail")

    def _column(self, name: str, position: int) -> Column[_Row]:
        return Column(name, -2, lambda row: _marked(row[position]))

    def compose_body(self) -> ComposeResult:
        yield self.table
        yield self.detail

    def on_mount(self) -> None:
        self._show()

    def _show(self, cursor: int = 0) -> None:
        self.table.cursor, rows = cursor, self._groups[self._order[0]]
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
                f1 = f"F1 {100 * score(example, answered.answer).f1:.0f} · " if answered.is_scored else ""
                rows.append(plain(_marked(answered)) + plain(f"  {f1}{name}", MUTED))
                rows += _remarks(answered)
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
    HELP = """\
An answer is right, ✓, if it matches a valid one exactly, with a list in any order, or if a judging model says so.
Your own verdict overrules both. The answer stays in this list until you open it again.
Under a wrong answer is what the kitchen finds wrong with it, if it can tell."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "overrule(True)", "Right", id="answers.right"),
        Binding("x", "overrule(False)", "Wrong", id="answers.wrong"),
        Binding("u", "overrule(None)", "Undo", id="answers.undo"),
    ]

    def __init__(self, store: Tables, name: str) -> None:
        groups: dict[str, list[_Row]] = {"Wrong": [], "Right": []}
        for answered in reporting.answers_of(store, name):
            groups.setdefault(self._group_of(answered), []).append((answered,))
        super().__init__([name], groups)

    @staticmethod
    def _group_of(answered: Answered) -> str:
        if not answered.is_scored:
            return "No answer"
        if not is_right(answered):
            return "Wrong"
        return "Right" if matches(answered) else "Judged right"

    def action_overrule(self, as_right: bool | None) -> None:
        if row := self.table.current:
            name, example = self._names[0], row[0].example
            judging.overrule(self.store, name, example.id, self.workbench.rater, as_right)
            ruled = next(answered for answered in reporting.answers_of(self.store, name) if answered.example == example)
            rows = self._groups[self._order[0]]
            rows[rows.index(row)] = (ruled,)
            self._show(self.table.cursor)
            self.on_table_moved()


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
