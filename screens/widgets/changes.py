from collections import Counter
from collections.abc import Mapping, Sequence

from textual.content import Content

from workbench.corpus import Question
from workbench.corpus.plain_names import answer_in_words
from workbench.editing.difference import Change
from workbench.editing.losses import Loss

from .text import ANSWER, DOUBT, MUTED, WRONG, hanging, keyed, plain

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


def with_loss(question: Question, loss: Loss) -> Content:
    """As the rules would now ask it, if they would."""
    text = with_answer(loss.proposal) if loss.proposal else with_answer(question).stylize(MUTED)
    text += plain(f"  No longer asked: {loss.reason}.", MUTED)
    return text + keyed(" `K` keeps it.") if loss.proposal else text


def draw_changes(
    changes: Sequence[Change], losses: Mapping[str, Loss], remarks: Mapping[str, str], width: int
) -> list[Content]:
    """`losses` and `remarks` go by the ids of the old questions."""
    rows = []
    for change in changes:
        old, new = change
        remark = remarks.get(old.id, "") if old else ""
        if (shown := new or old) and (change.is_visible or remark):
            text = with_answer(shown) if new else with_loss(shown, losses[shown.id])
            if old and new and change.is_visible:
                old_question = f"{old.question} → " if old.question != new.question else ""
                text += plain(f"  was: {old_question}{answer_in_words(old)}", MUTED)
            if remark:
                text += plain(f" † {remark}", MUTED)
            rows += hanging(plain(f" {_sign(change)} ", f"bold {_STYLES[_sign(change)]}"), text, width)
    return rows
