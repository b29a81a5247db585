"""Plain text, in which only bullets, numbers and underlining are markup."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from workbench.formats._lines import whole_text
from workbench.formats._outline import HEADING, ITEM, NUMBERED, PARAGRAPH, UNRANKED, Block, read_outline
from workbench.formats._plain import BULLET, STEP_NUMBER, Item, tidy, unmarked

_RULE = re.compile(r"([-=_*~])\1{2,}")
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")


def recognises(head: list[str]) -> bool:
    start = "".join(head)[:10_000]
    return "\0" not in start and 50 * len(_BINARY.findall(start)) <= len(start)


def read(lines: Iterable[str], source: str) -> Iterator[Item]:
    return read_outline(text_blocks(whole_text(lines, source).split("\n")), source, {})


def text_blocks(lines: Iterable[str], first: int = 1) -> list[Block]:
    blocks: list[Block] = []
    follows, indent = False, 0
    for number, line in enumerate(lines, first):
        text = tidy(line)
        if _RULE.fullmatch(text):
            if follows and text[0] in "-=" and blocks[-1].kind == PARAGRAPH and not blocks[-1].continues:
                blocks[-1] = replace(blocks[-1], kind=HEADING, level=1 if text[0] == "=" else 2)
            text = ""
        if text:
            kind = NUMBERED if STEP_NUMBER.match(text) else ITEM if BULLET.match(text) else PARAGRAPH
            depth, text = len(line) - len(line.lstrip()), unmarked(text, BULLET, STEP_NUMBER)
            is_awaited = bool(blocks) and not blocks[-1].text  # after a line that says only "Step 2"
            if kind == PARAGRAPH and (is_awaited or (follows and blocks[-1].kind != PARAGRAPH and depth > indent)):
                blocks[-1] = replace(blocks[-1], text=f"{blocks[-1].text} {text}".strip())
            else:
                blocks.append(Block(kind, text, number, UNRANKED, follows and kind == PARAGRAPH))
                indent = depth
        follows = bool(line.strip()) and bool(blocks) and blocks[-1].kind != HEADING
    return blocks
