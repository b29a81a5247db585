"""A PDF's text layer, in reading order."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO
from statistics import median
from typing import BinaryIO, NamedTuple

from pdfminer.high_level import extract_pages
from pdfminer.layout import LAParams, LTChar, LTContainer, LTFigure, LTItem, LTTextLine

from workbench.corpus import InputError
from workbench.formats.containers import PDF, damaged
from workbench.formats.hyphens import mended
from workbench.formats.lines import MAX_TEXT_LENGTH
from workbench.formats.marks import raised
from workbench.formats.outline import read_outline
from workbench.formats.plain import UNREADABLE, Item, Origin, tidy
from workbench.formats.text import text_blocks

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\xad": "-"})
_UNMAPPED = re.compile(r"\(cid:\d+\)|[\0-\x08\x0e-\x1f\ue000-\uf8ff]|\A\Z")
_PAGE_NUMBER = re.compile(r"\W*((page|p[áa]gina|p\.) ?)?\d{1,3}( ?(of|de|/) ?\d+)?\W*", re.IGNORECASE)


class _Line(NamedTuple):
    text: str
    height: int  # above the foot of the page


def read(binary: BinaryIO, origin: Origin) -> Iterator[Item]:
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    pages, scans, size = list[list[_Line]](), list[int](), 0
    try:
        for number, page in enumerate(extract_pages(BytesIO(binary.read()), laparams=LAParams(all_texts=True)), 1):
            pages.append([line for line in _lines(page) if line.text])
            length = sum(len(line.text) for line in pages[-1])
            is_a_picture = any(isinstance(item, LTFigure) and item.height > page.height / 2 for item in page)
            scans += [number] if not length or (is_a_picture and length < 50) else []
            if (size := size + length) > MAX_TEXT_LENGTH:
                raise InputError(origin.source, f"the PDF has more than {MAX_TEXT_LENGTH:,} characters")
    except InputError:
        raise
    except Exception as error:  # the library fails in many ways on a damaged file
        raise damaged(origin.source, PDF, error) from error
    if not (lines := _without_running_heads(pages, origin)):
        raise InputError(origin.source, "the PDF has no text layer; run it through text recognition first")
    if scans:
        origin.note(f"found no text layer on {_named(scans)}")
    if unmapped := [n for n, page in enumerate(pages, 1) if any(UNREADABLE in line.text for line in page)]:
        origin.note(f"a font does not say what some letters are on {_named(unmapped)}")
    # A PDF has no blank lines: a paragraph ends where a sentence stops short of the margin.
    width = median(map(len, lines))
    ends = [line.endswith((".", "!", "?", "”", "»")) and len(line) < 0.85 * width for line in lines]
    text = mended("".join(f"{line}\n\n" if end else f"{line}\n" for line, end in zip(lines, ends, strict=True)))
    return read_outline(text_blocks(text.split("\n")), origin, {})


def _named(pages: list[int]) -> str:
    *others, last = [*map(str, pages[:12]), *([f"{len(pages) - 12} more"] if len(pages) > 12 else [])]
    return f"pages {', '.join(others)} and {last}" if others else f"page {last}"


def _lines(items: Iterable[LTItem]) -> Iterator[_Line]:
    for item in items:
        if isinstance(item, LTTextLine):
            size = median([letter.size for letter in item if isinstance(letter, LTChar)] or [0])
            letters = (
                raised(part.get_text())
                if isinstance(part, LTChar) and part.size < 0.85 * size and part.y0 > item.y0 + 0.2 * size
                else _UNMAPPED.sub(UNREADABLE, part.get_text())
                for part in item
            )
            # A symbol font's bullet is unmapped too.
            text = re.sub(f"^{UNREADABLE} ", "• ", tidy("".join(letters).translate(_LIGATURES)))
            yield _Line(text, round(item.y0))
        elif isinstance(item, LTContainer):
            yield from _lines(item)


def _without_running_heads(pages: list[list[_Line]], origin: Origin) -> list[str]:
    """Such a line is among the top or bottom two of its page, and is a page number or recurs at its height."""

    def shape(line: _Line) -> _Line:
        return _Line(re.sub(r"\d+", "0", line.text), line.height)

    def edges(lines: list[_Line], depth: int) -> list[_Line]:
        heights = sorted({line.height for line in lines})
        return [line for line in lines if line.height in (*heights[:depth], *heights[-depth:])]

    recurring = Counter(form for lines in pages for form in set(map(shape, edges(lines, 2))))
    kept, heads = [], set[str]()
    for lines in pages:
        numbers = {line for line in edges(lines, 1) if _PAGE_NUMBER.fullmatch(line.text)}
        running = {line for line in edges(lines, 2) if recurring[shape(line)] >= max(len(pages) / 3, 2)}
        kept += [line.text for line in lines if line not in numbers | running]
        heads |= {line.text for line in running - numbers}
    if heads:
        origin.note(f"left out running heads, such as “{min(heads)[:40]}”")
    return kept
