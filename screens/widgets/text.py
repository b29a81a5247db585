"""Users' text reaches the screen only through here, so it is never markup or an escape sequence."""

import re
from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from workbench.corpus.text import printable

# One colour means one thing, and some mark or word always says the same. The colours are in `theme.py`.
CURSOR = "bold reverse $text-primary"  # on a word or an option
ROW = "on $row"  # the line under the cursor, which begins with POINTER
HEADING = "bold $text-primary"
KEY = "bold $text-primary"
MUTED = "$muted"
INGREDIENT = "$ingredient"
TOOL = "$tool"
PLACE = "$place"
ACTION = "bold"
UNWRITTEN = "italic"  # added to the style of what it is: f"{TOOL} {UNWRITTEN}"
ANSWER = "$answer"  # also whatever is right, accepted or done
EVIDENCE = "bold $foreground on $answer 25%"
DOUBT = "$doubt"  # also whatever needs a look
WRONG = "$wrong"  # also whatever is rejected or has failed

POINTER = "▌"
# Of a job or a run.
STATE_STYLES = {"running": HEADING, "done": ANSWER, "waiting": DOUBT, "failed": WRONG, "dead": WRONG}


def plain(text: str, style: str = "") -> Content:
    content = Content(printable(text).replace("\t", " "))
    return content.stylize(style) if style else content


def keyed(text: str, style: str = "") -> Content:
    """Our own words, with each key between backticks: "Press `g` to generate"."""
    return Content("").join(plain(part, KEY if n % 2 else style) for n, part in enumerate(text.split("`")))


def fitted(text: str, width: int, right: bool = False) -> Content:
    return Content(filling(text, width, right))


def filling(text: str, width: int, right: bool = False) -> str:
    """The text on one line, padded or cut to the width."""
    text = printable(text.replace("\n", " ")).replace("\t", " ")
    if (length := cell_len(text)) > max(width, 1):
        return set_cell_size(text, max(width - 1, 0)) + "…"
    padding = " " * (width - length)
    return padding + text if right else text + padding


def wrapped(content: Content, width: int) -> list[tuple[int, Content]]:
    """The lines of one paragraph, each after its offset in the content."""
    if content.cell_length <= (width := max(width, 8)):
        return [(0, content)]
    starts, used = [0], 0
    for word in re.finditer(rf"[^ ]{{1,{width}}} *", content.plain):
        if used and used + cell_len(word[0].rstrip()) > width:
            starts.append(word.start())
            used = 0
        used += cell_len(word[0])
    return [(start, content[start:end]) for start, end in zip(starts, [*starts[1:], len(content)], strict=True)]


def wrapped_paragraphs(paragraphs: Iterable[str], width: int, style: str = "") -> list[Content]:
    rows = []
    for paragraph in paragraphs:
        rows += [line for _, line in wrapped(plain(paragraph, style), width)]
    return rows


def hanging(mark: Content, text: Content, width: int) -> list[Content]:
    """The text after the mark, with its later lines indented as far."""
    first, *later = (line for _, line in wrapped(text, width - mark.cell_length))
    return [mark + first, *(plain(" " * mark.cell_length) + line for line in later)]


def plain_bar(share: float, width: int) -> str:
    """For a status line or a cell, which has one style throughout."""
    filled = int(share * width)
    return "█" * filled + "░" * (width - filled)


def progress_bar(done: int, total: int, width: int) -> Content:
    filled = width * done // max(total, 1)
    return plain("━" * filled, ANSWER) + plain("─" * (width - filled), "$frame")


def lines(*contents: Content) -> Content:
    return Content("\n").join(contents)
