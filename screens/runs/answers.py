"""Runs' answers, question by question."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from workbench.corpus.plain_names import NO_ANSWER, plain_name
from workbench.corpus.run import Answered, Verdict
from workbench.corpus.text import counted
from workbench.qa.failures import failures, mistake_in_brief
from workbench.qa.report import outcome
from workbench.qa.scoring import score
from workbench.qa.verdicts import is_right, matches
from workbench.services.runs import judging, reporting
from workbench.store.store import Tables

from ..common.screen import WorkbenchScreen
from ..widgets.frame import Card
from ..widgets.table import Column, Order, Table
from ..widgets.text import ANSWER, MUTED, WRONG, lines, plain
from .report import VersusReportScreen

_Row = tuple[Answered, ...]  # one for each run


def _marked(answered: Answered) -> str:
    if not answered.is_scored:
        return f"– ({answered.outcome.replace('_', ' ')})"
    return f"{'✓' if is_right(answered) else '✗'} {' '.join(answered.answer.split()) or '(no answer)'}"


def _style(answered: Answered) -> str:
    if not answered.is_scored:
        return MUTED
    return ANSWER if is_right(answered) else WRONG


def _verdict(whose: str, verdict: Verdict) -> Content:
    reason = f": {verdict.reason}" if verdict.reason else ""
    return plain(f"  {'Right' if verdict.is_right else 'Wrong'}, says {whose}{verdict.author}{reason}")


def _remarks(answered: Answered) -> list[Content]:
    """What the kitchen finds wrong with it, and what a model and a person say."""
    verdicts = (("the model ", answered.by_model), ("", answered.by_person))
    explained = [plain(f"  It {failure.text}.") for failure in failures(answered)]
    return explained + [_verdict(whose, verdict) for whose, verdict in verdicts if verdict]


def _mistake(row: _Row) -> str:
    return mistake_in_brief(row[0])


def _question(row: _Row) -> str:
    return row[0].example.question


def _valid_answer(row: _Row) -> str:
    return next(iter(row[0].example.answers), NO_ANSWER)


_MISTAKE_COLUMN = Column[_Row]("Mistake", 13, _mistake, orders=(Order("by mistake", _mistake),))


class _AnswersScreen(WorkbenchScreen):
    SECTION = "Runs"
    HELP = """\
An answer is right, ✓, if it matches a valid one exactly, with a list in any order, or if a judging model says so.
A person's verdict overrules both. Under a wrong answer is what the kitchen finds wrong with it, if it can tell."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,l,right", "evidence", "Open", id="answers.evidence", tooltip="Show its evidence in the text"),
        Binding("o", "group", "Others", id="answers.group", tooltip="List the next group of answers"),
        Binding("f", "family", "Family", id="answers.family", tooltip="List only the next family"),
        Binding("escape", "app.pop_screen", "Back", id="answers.back"),
    ]

    def __init__(self, names: Sequence[str], groups: Mapping[str, list[_Row]]) -> None:
        super().__init__()
        self._names, self._groups, self._order = names, groups, list(groups)
        families = {row[0].example.family for rows in groups.values() for row in rows}
        self._families = sorted({"", *families})  # "" stands for all of them
        self._columns = (
            Column("Question", -4, _question, orders=(Order("from A to Z", _question),)),
            Column("Valid answer", -2, _valid_answer, needs=50 * len(names), style=ANSWER),
            *(self._column(name, position) for position, name in enumerate(names)),
        )
        self.table = Table[_Row](*self._columns)
        self.table.empty_message = "There are none.\nPress `o` for the other answers, or `f` for another family."
        self.detail = Card(classes="remarks")

    def _column(self, name: str, position: int) -> Column[_Row]:
        by_answer = Order[_Row](f"by the answer of {name}", lambda row: _marked(row[position]).casefold())
        title = name if len(self._names) > 1 else "Its answer"
        return Column(
            title, -2, lambda row: _marked(row[position]), style=lambda row: _style(row[position]), orders=(by_answer,)
        )

    def compose_body(self) -> ComposeResult:
        yield self.table
        yield self.detail

    def on_mount(self) -> None:
        self._show()

    def _show(self, cursor: int = 0) -> None:
        self.table.cursor, rows = cursor, self._groups[self._order[0]]
        self.table.border_title = f"Answers: {self._order[0]}"
        lists_mistakes = len(self._names) == 1 and any(map(_mistake, rows))
        self.table.columns = (*self._columns, _MISTAKE_COLUMN) if lists_mistakes else self._columns
        if not lists_mistakes and self.table.order == _MISTAKE_COLUMN.orders[0].name:
            self.table.order = ""
        self.table.show_rows([row for row in rows if self._families[0] in ("", row[0].example.family)])

    def status(self) -> str:
        parts = f"{self._order[0]}: {self.table.place}", plain_name(self._families[0]) or "all families"
        return " · ".join(filter(None, (*parts, self.table.order)))

    def reload(self) -> None:
        self.on_table_moved()

    def on_table_moved(self) -> None:
        rows = []
        if row := self.table.current:
            example = row[0].example
            reach = "" if example.reach is None else f"reach {counted(example.reach, 'step')}"
            valid = plain("→ ", MUTED) + plain(" | ".join(example.answers) or NO_ANSWER, ANSWER)
            rows = [plain(example.question, "bold"), valid]
            for name, answered in zip(self._names, row, strict=True):
                f1 = f"F1 {100 * score(example, answered.answer).f1:.0f} · " if answered.is_scored else ""
                rows.append(plain(_marked(answered), _style(answered)) + plain(f"  {f1}{name}", MUTED))
                rows += _remarks(answered)
            details = (example.family, reach, example.document) if self.workbench.shows_details else ()
            self.detail.border_title = " · ".join(filter(None, details)) or plain_name(example.family).capitalize()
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
Mistake says what the recipe shows to be wrong, if it can tell; or else how the words differ from a valid answer's."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "overrule(True)", "Right", id="answers.right", tooltip="Rule that this answer is right"),
        Binding("x", "overrule(False)", "Wrong", id="answers.wrong", tooltip="Rule that this answer is wrong"),
        Binding("u", "overrule(None)", "Take back your ruling", show=False, id="answers.undo"),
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
