"""Word documents, and PDFs that have a text layer."""

import io
import logging
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from statistics import median

from workbench.corpus import InputError
from workbench.formats.blocks import HEADING, ITEM, NUMBERED, PARAGRAPH, Block
from workbench.formats.lines import MAX_BINARY_BYTES, MAX_TEXT_LENGTH
from workbench.formats.outline import read_outline
from workbench.formats.plain import Item, Origin, tidy
from workbench.formats.text import text_blocks

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


def read(content: bytes, origin: Origin) -> Iterator[Item]:
    if len(content) > MAX_BINARY_BYTES:
        raise InputError(origin.source, f"the file is larger than {MAX_BINARY_BYTES // 1_000_000} MB")
    if content.startswith(b"\xd0\xcf"):
        raise InputError(origin.source, "Word's old .doc format is not read; save it as .docx")
    kind = "PDF" if content.startswith(b"%PDF") else "Word document"
    try:
        blocks = _pdf(content, origin.source) if kind == "PDF" else _word(content, origin.source)
    except InputError:
        raise
    except Exception as error:  # both libraries fail in many ways on a damaged file
        raise InputError(origin.source, f"not a known format, or a damaged or locked {kind} ({error})") from error
    return read_outline(blocks, origin, {})


def _word(content: bytes, source: str) -> list[Block]:
    import docx

    if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > 5 * MAX_BINARY_BYTES:
        raise InputError(source, "the document is too large once unpacked")
    blocks = []
    for number, paragraph in enumerate(docx.Document(io.BytesIO(content)).paragraphs, 1):
        style = (paragraph.style.name or "").lower() if paragraph.style else ""
        if not (text := tidy(paragraph.text)):
            continue
        if heading := re.fullmatch(r"title|heading (\d)", style):
            blocks.append(Block(HEADING, text, number, int(heading[1] or 0) + 1))
        elif style.startswith("list") or paragraph._p.xpath("./w:pPr/w:numPr"):
            blocks.append(Block(NUMBERED if "number" in style else ITEM, text, number))
        else:
            blocks += text_blocks(paragraph.text.split("\n"), number)
    return blocks


def _pdf(content: bytes, source: str) -> list[Block]:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.ERROR)
    pages: list[list[str]] = []
    for page in PdfReader(io.BytesIO(content)).pages:
        page_lines = map(tidy, page.extract_text().translate(_LIGATURES).split("\n"))
        pages.append([line for line in page_lines if line])
        if sum(len(line) for lines in pages for line in lines) > MAX_TEXT_LENGTH:
            raise InputError(source, f"the PDF has more than {MAX_TEXT_LENGTH:,} characters")
    lines = _without_running_heads(pages)
    if not lines:
        raise InputError(source, "the PDF has no text layer; run it through text recognition first")
    # A PDF has no blank lines: a paragraph ends where a sentence stops short of the margin.
    width = median(map(len, lines))
    ends = [line.endswith((".", "!", "?", "”", "»")) and len(line) < 0.85 * width for line in lines]
    joined = re.sub(
        r"(?<=[a-zà-ú])-\n(?!(?:se|lhes?|me|te|nos|[ln]?[oa]s?)\b)(?=[a-zà-ú])",
        "",
        "".join(f"{line}\n\n" if end else f"{line}\n" for line, end in zip(lines, ends, strict=True)),
    )
    return [block for block in text_blocks(joined.split("\n")) if block.kind != PARAGRAPH or block.text]


def _without_running_heads(pages: list[list[str]]) -> list[str]:
    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    edges = Counter(text for lines in pages for text in {shape(line) for line in (*lines[:1], *lines[-1:])})
    kept = []
    for lines in pages:
        for position, line in enumerate(lines):
            is_at_an_edge = position in (0, len(lines) - 1)
            is_running = is_at_an_edge and (line.isdigit() or edges[shape(line)] >= max(len(pages) / 2, 2))
            if not is_running:
                kept.append(line)
    return kept
