from collections import Counter
from collections.abc import Collection, Sequence

from textual.content import Content

from workbench.corpus import Question
from workbench.corpus.plain_names import answer_in_words
from workbench.editing.difference import Change

from .text import ANSWER, DOUBT, MUTED, WRONG, hanging, plain

_STYLES = {"+": ANSWER, "-": WRONG, "~": DOUBT}


def _sign(change: Change) -> str:
    if change.before is None:
        return "+"
    return "-" if change.after is None else "~"


def tally(changes: Sequence[Change]) -> str:
    counts = Counter(_sign(change) for change in changes if change.is_visible)
    return f"{counts['~']} changed, {counts['+']} new, {counts['-']} gone"


def with_answer(question: Question) -> Content:
    return plain(question.question) + plain(" → ", MUTED) + plain(answer_in_words(question), ANSWER)


def draw_changes(changes: Sequence[Change], rated: Collection[str], width: int) -> list[Content]:
    rows = []
    for change in changes:
        old, new = change
        is_rated = old is not None and old.id in rated
        if (shown := new or old) and (change.is_visible or is_rated):
            text = with_answer(shown) if new else with_answer(shown).stylize(MUTED)
            if old and new and change.is_visible:
                old_question = f"{old.question} → " if old.question != new.question else ""
                text += plain(f"  was: {old_question}{answer_in_words(old)}", MUTED)
            if is_rated:
                text += plain(" † its rating stays with the old one", MUTED)
            rows += hanging(plain(f" {_sign(change)} ", f"bold {_STYLES[_sign(change)]}"), text, width)
    return rows
