from collections import Counter
from collections.abc import Collection, Sequence

from textual.content import Content

from workbench.editing.difference import Change

from .text import MUTED, plain, wrapped

_STYLES = {"+": "$text-success", "-": "$text-error", "~": "$text-warning"}


def _sign(change: Change) -> str:
    return "+" if change.before is None else "-" if change.after is None else "~"


def tally(changes: Sequence[Change]) -> str:
    counts = Counter(_sign(change) for change in changes if change.is_visible)
    return f"{counts['~']} changed, {counts['+']} new, {counts['-']} gone"


def hanging(mark: Content, text: Content, width: int) -> list[Content]:
    indent = plain(" " * mark.cell_length)
    return [(indent if n else mark) + line for n, (_, line) in enumerate(wrapped(text, width - mark.cell_length))]


def draw_changes(changes: Sequence[Change], rated: Collection[str], width: int) -> list[Content]:
    rows = []
    for change in changes:
        old, new = change
        is_rated = old is not None and old.id in rated
        if (shown := new or old) and (change.is_visible or is_rated):
            text = plain(f"{shown.question} → ") + plain(shown.answer or "–", "bold")
            if old and new and change.is_visible:
                was = [f"{old.question} →"] * (old.question != new.question) + [old.answer or "–"]
                text += plain(f"  was: {' '.join(was)}", MUTED)
            text += plain(f"  {shown.family}" + " † its rating stays with the old one" * is_rated, MUTED)
            rows += hanging(plain(f" {_sign(change)} ", f"bold {_STYLES[_sign(change)]}"), text, width)
    return rows
