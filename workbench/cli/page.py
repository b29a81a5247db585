"""A document's questions as a page to read on a terminal."""

from collections.abc import Sequence
from itertools import islice

from rich.console import Console
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from workbench.corpus import Question
from workbench.corpus.plain_names import answer_in_words
from workbench.corpus.text import counted, printable
from workbench.formats.handouts.layout import lettered, shown_answer
from workbench.formats.listing import remarks
from workbench.formats.records import Entry
from workbench.selection.sets import place_in_text
from workbench.selection.showing import FEW, best_first

_WIDEST = 100


def print_page(entry: Entry, why: bool, is_short: bool, details: bool = False) -> None:
    console = Console(highlight=False)
    console.width = min(console.width, _WIDEST)
    is_cut = is_short and len(entry.questions) > FEW
    shown = sorted(islice(best_first(entry.questions), FEW) if is_cut else entry.questions, key=place_in_text)
    console.print(Rule(_text(entry.title, "bold"), align="left", style="dim"))
    console.print(Padding(_numbered(shown, why, details), (1, 0), expand=False))
    if is_cut:
        more = f"The best {len(shown)} of {counted(len(entry.questions), 'question')}. --all shows the rest"
        console.print(_text(f"{more}." if why else f"{more}, and --why the reasons.", "dim"))


def _numbered(questions: Sequence[Question], why: bool, details: bool) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", style="dim")
    table.add_column(overflow="fold")
    for number, question in enumerate(questions, 1):
        table.add_row(f"{number}.", _text(question.question))
        for option in lettered(question.choices if question.form == "choice" else question.steps):
            table.add_row("", _text(f"{option.label} {option.text}"))
        table.add_row("", _text(f"→ {shown_answer(question) or answer_in_words(question)}", "green"))
        for remark in remarks(question, why, details):
            table.add_row("", Padding.indent(_text(remark, "dim"), 2))
    return table


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
