"""Plain text, in which only bullets, numbers and underlining are markup."""

import email
import email.policy
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from workbench.formats.blocks import HEADING, ITEM, NUMBERED, PARAGRAPH, UNRANKED, Block
from workbench.formats.lines import whole_text
from workbench.formats.outline import read_outline
from workbench.formats.plain import BULLET, STEP_NUMBER, Item, Origin, tidy

_RULE = re.compile(r"([-=_*~])\1{2,}")


def recognises(head: list[str]) -> bool:
    return True


def read(lines: Iterable[str], origin: Origin) -> Iterator[Item]:
    text = whole_text(lines, origin.source)
    return read_outline(text_blocks(_out_of_its_envelope(text)), origin, {})


def _out_of_its_envelope(text: str) -> list[str]:
    """A saved e-mail is decoded, and a quoted reply unquoted."""
    if re.search(r"^(MIME-Version|Content-Transfer-Encoding):", text.partition("\n\n")[0], re.MULTILINE):
        letter = email.message_from_bytes(text.encode(), policy=email.policy.default)
        body = letter.get_body(("plain",))
        with suppress(LookupError):  # of an unknown character set
            text = f"Subject: {letter['subject'] or ''}\n\n{body.get_content() if body else ''}"
    lines = text.split("\n")
    is_quoted = 2 * sum(line.startswith(">") for line in lines) > len(lines)
    return [re.sub(r"^(> ?)+", "", line) for line in lines] if is_quoted else lines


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
            block = _block(text, number, blocks[-1] if follows else None)
            depth = len(line) - len(line.lstrip())
            is_awaited = bool(blocks) and not blocks[-1].text  # after a line that says only "Step 2"
            is_indented = follows and depth > indent and not block.is_measured and not blocks[-1].text.endswith(":")
            is_indented = is_indented and (blocks[-1].kind != PARAGRAPH or blocks[-1].words > 4)
            if block.kind == PARAGRAPH and (is_awaited or is_indented):
                blocks[-1] = replace(blocks[-1], text=f"{blocks[-1].text} {text}".strip())
            else:
                blocks.append(block)
                indent = depth
        follows = bool(text)
    return blocks


def _block(text: str, line: int, previous: Block | None) -> Block:
    if (mark := STEP_NUMBER.match(text)) and not (previous and previous.hangs):
        return Block(NUMBERED, text[mark.end() :], line, number=int(re.findall(r"\d+", mark[0])[0]), mark=mark[0])
    if mark := BULLET.match(text):
        return Block(ITEM, text[mark.end() :], line, mark=mark[0])
    return Block(PARAGRAPH, text, line, UNRANKED, continues=previous is not None)
