"""A PDF's text layer, in reading order."""

import logging
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import groupby, pairwise
from statistics import median
from typing import BinaryIO, NamedTuple

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTContainer, LTFigure, LTItem, LTPage, LTTextLine
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import stream_value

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
_LAYOUT = LAParams(all_texts=True, boxes_flow=None)  # its own reading order shuffles the words of justified columns
_LONGEST_LABEL = 6  # characters; bullets and amounts stand beside their text, and are no column
_MAX_COLUMN_DEPTH = 4
_MAX_PAGE_BYTES = 5_000_000  # unpacked, without its pictures and fonts


class _Line(NamedTuple):
    text: str
    height: int  # above the foot of the page
    left: int
    right: int
    size: float


def read(binary: BinaryIO, origin: Origin) -> Iterator[Item]:
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    pages, scans, size = list[list[_Line]](), list[int](), 0
    try:
        for number, page in enumerate(_pages(binary, origin), 1):
            pages.append([line for line in _lines(page, origin) if line.text])
            length = sum(len(line.text) for line in pages[-1])
            is_a_picture = any(isinstance(item, LTFigure) and item.height > page.height / 2 for item in page)
            scans += [number] if not length or (is_a_picture and length < 50) else []
            if (size := size + length) > MAX_TEXT_LENGTH:
                raise InputError(origin.source, f"the PDF has more than {MAX_TEXT_LENGTH:,} characters; divide it")
    except InputError:
        raise
    except Exception as error:  # the library fails in many ways on a damaged file
        raise damaged(origin.source, PDF, error) from error
    if not (lines := [line for page in _without_running_heads(pages, origin) for line in _in_reading_order(page)]):
        raise InputError(
            origin.source, "the PDF has no text layer that can be read; a scan needs text recognition (OCR) first"
        )
    if scans:
        origin.note(f"found no text layer on {_named(scans)}")
    if unmapped := [n for n, page in enumerate(pages, 1) if any(UNREADABLE in line.text for line in page)]:
        origin.note(f"a font does not say what some letters are on {_named(unmapped)}")
    text = mended("".join(_with_blank_lines(lines)), origin.language)
    return read_outline(text_blocks(text.split("\n")), origin, {})


def _pages(binary: BinaryIO, origin: Origin) -> Iterator[LTPage]:
    """As pdfminer's `extract_pages`, which unpacks a page of any size."""
    device = PDFPageAggregator(resources := PDFResourceManager(), laparams=_LAYOUT)
    for number, page in enumerate(PDFPage.get_pages(BytesIO(binary.read())), 1):
        if sum(_unpacked_size(stream_value(part).rawdata or b"") for part in page.contents) >= _MAX_PAGE_BYTES:
            origin.note(f"left out page {number}, which is over {_MAX_PAGE_BYTES // 1_000_000} MB once unpacked")
            page.contents = []
        PDFPageInterpreter(resources, device).process_page(page)
        yield device.get_result()


def _unpacked_size(stream: bytes) -> int:
    with suppress(zlib.error):
        return len(zlib.decompressobj().decompress(stream, _MAX_PAGE_BYTES))
    return len(stream)


def _named(pages: list[int]) -> str:
    *others, last = [*map(str, pages[:12]), *([f"{len(pages) - 12} more"] if len(pages) > 12 else [])]
    return f"pages {', '.join(others)} and {last}" if others else f"page {last}"


def _lines(items: Iterable[LTItem], origin: Origin) -> Iterator[_Line]:
    for item in items:
        if isinstance(item, LTTextLine):
            drawn = [letter for letter in item if isinstance(letter, LTChar)]
            letters = [letter for letter in drawn if abs(letter.matrix[1]) <= 0.2 * abs(letter.matrix[0])]
            if len(letters) < len(drawn):
                origin.note("left out text that is set at an angle")
            if letters:
                size = median(letter.size for letter in letters)
                foot = median(letter.y0 for letter in letters)
                left, right = round(letters[0].x0), round(letters[-1].x1)
                yield _Line(_text(letters, size, foot), round(foot), left, right, size)
        elif isinstance(item, LTContainer):
            yield from _lines(item, origin)


def _text(letters: list[LTChar], size: float, foot: float) -> str:
    """Spaces are told from the gaps, since some programs kern with a space of no width."""
    # pdfminer gives a standard font's ligature no width, which leaves a false gap later in the line.
    has_false_gaps = any(not letter.width and len(letter.get_text()) > 1 for letter in letters)
    text, end, follows_a_space = "", letters[0].x0, False
    for letter in letters:
        if letter.get_text().isspace():
            follows_a_space = True
            continue
        gap = (letter.x0 - end) / (size or 1)
        if (follows_a_space and gap > 0.04) or (gap > 0.1 and not has_false_gaps):
            text += " "
        written = _UNMAPPED.sub(UNREADABLE, letter.get_text())
        text += raised(written) if letter.size < 0.85 * size and letter.y0 > foot + 0.2 * size else written
        end, follows_a_space = letter.x1, False
    return re.sub(f"^{UNREADABLE}(?= |$)", "•", tidy(text.translate(_LIGATURES)))  # a symbol font's bullet


def _without_running_heads(pages: list[list[_Line]], origin: Origin) -> list[list[_Line]]:
    """Such a line is among the top or bottom two of its page, and is a page number or recurs at its height."""

    def shape(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), line.height

    def edges(lines: list[_Line], depth: int) -> list[_Line]:
        heights = sorted({line.height for line in lines})
        return [line for line in lines if line.height in (*heights[:depth], *heights[-depth:])]

    recurring = Counter(form for lines in pages for form in set(map(shape, edges(lines, 2))))
    kept, heads = [], set[str]()
    for lines in pages:
        numbers = {line for line in edges(lines, 1) if _is_a_page_number(line, lines)} | _line_numbers(lines)
        running = {line for line in edges(lines, 2) if recurring[shape(line)] >= max(len(pages) / 3, 2)}
        kept.append([line for line in lines if line not in numbers and line not in running])
        heads |= {line.text for line in running - numbers}
    if heads:
        origin.note(f"left out running heads, such as “{min(heads)[:40]}”")
    return kept


def _is_a_page_number(line: _Line, page: list[_Line]) -> bool:
    """The last step's number, or the last amount of a table, has its text close by."""
    beside = (other for other in page if other.height == line.height and 0 < other.left - line.right < 5 * line.size)
    return bool(_PAGE_NUMBER.fullmatch(line.text)) and not any(beside)


def _line_numbers(page: list[_Line]) -> set[_Line]:
    """Reading tests number every fifth line in the margin."""
    numbers = {line for line in page if re.fullmatch("[0-9]{1,4}", line.text)}
    steps = {later - earlier for earlier, later in pairwise(sorted(int(line.text) for line in numbers))}
    fifths = {line for line in numbers if line.text[-1] in "05"}
    return fifths if 5 in steps and len(fifths) >= len(numbers) - 1 and len(page) > 4 * len(fifths) else set()


def _in_reading_order(lines: list[_Line], depth: int = 0) -> list[_Line]:
    """Down each column in turn. A line that crosses the gutter, as a title does, ends the columns above it."""
    lines = sorted(lines, key=lambda line: -line.height)
    gutters = [left - 2 for left, _ in Counter(line.left for line in lines).most_common(20)]
    choices = [_bands(lines, gutter) for gutter in gutters if depth < _MAX_COLUMN_DEPTH]
    bands = max(choices, key=lambda bands: sum(len(left) * len(right) for left, right in bands), default=[])
    if not any(right for _, right in bands):
        return _rows(lines)
    return [line for band in bands for column in band for line in _in_reading_order(column, depth + 1)]


def _bands(lines: list[_Line], gutter: int) -> list[tuple[list[_Line], list[_Line]]]:
    """From the top down, each as its left and right column. One that is not divided has no right one."""
    crossed = {line.height for line in lines if line.left < gutter < line.right}
    bands: list[tuple[list[_Line], list[_Line]]] = []
    for is_crossed, group in groupby(lines, lambda line: line.height in crossed):
        band = list(group)
        sides = [line for line in band if line.left < gutter], [line for line in band if line.left >= gutter]
        bands.append(sides if not is_crossed and _are_columns(*sides) else (band, []))
    return bands


def _are_columns(left: list[_Line], right: list[_Line]) -> bool:
    if not left or not right or len({line.height for line in left + right}) < 3:
        return False
    stand_side_by_side = right[0].height >= left[-1].height and left[0].height >= right[-1].height
    return stand_side_by_side and all(
        median(len(line.text) for line in side) > _LONGEST_LABEL for side in (left, right)
    )


def _rows(lines: list[_Line]) -> list[_Line]:
    """Wide spaces break a justified line into pieces."""
    rows: list[list[_Line]] = []
    for line in lines:
        if not rows or rows[-1][0].height - line.height > line.size / 2:
            rows.append([])
        rows[-1].append(line)
    ordered = [sorted(row, key=lambda piece: piece.left) for row in rows]
    return [row[-1]._replace(text=" ".join(piece.text for piece in row)) for row in ordered]


def _with_blank_lines(lines: list[_Line]) -> Iterator[str]:
    """A paragraph ends where a sentence stops short of the margin, and a heading at a gap or a change of size."""
    width = median(len(line.text) for line in lines)
    spacing = median([abs(line.height - below.height) for line, below in pairwise(lines)] or [0])
    for line, below in pairwise([*lines, lines[-1]]):
        stops_short = line.text.endswith((".", "!", "?", "”", "»")) and len(line.text) < 0.85 * width
        is_set_apart = line.height - below.height > 1.3 * spacing or abs(line.size - below.size) > 0.1 * line.size
        yield f"{line.text}\n\n" if stops_short or (is_set_apart and not below.text[0].islower()) else f"{line.text}\n"
