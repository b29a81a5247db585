"""What every reader of prose ends with: a title and paragraphs become a document."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import takewhile

from workbench.corpus import Document, InputError, Paragraph, Reference, Sentence
from workbench.corpus.document import LANGUAGES
from workbench.corpus.text import counted
from workbench.formats.blocks import HEADING, PARAGRAPH, Block
from workbench.formats.language import language_code, language_name
from workbench.formats.marks import without_footnote_marks
from workbench.formats.plain import Item, Origin, derived_id, tidy, tidy_metadata, title_from_name

MAX_PASSAGE_WORDS = 100_000
_WRAPPED = 50  # characters; a paragraph of shorter lines was broken on purpose


def plain_passage(
    origin: Origin,
    line: int,
    paragraphs: Iterable[str],
    metadata: Mapping[str, str],
    stated_id: str = "",
    references: Iterable[Reference] = (),
    stated_language: str = "",
) -> Item:
    texts = [text for text in map(tidy, paragraphs) if re.search(r"\w", text)]
    details = tidy_metadata(metadata)
    licence = details.pop("license", "")
    language, cause = language_of(" ".join(texts), origin.language or stated_language)
    if sum(text.count(" ") + 1 for text in texts) > MAX_PASSAGE_WORDS:
        cause = f"it has more than {MAX_PASSAGE_WORDS:,} words; divide it into chapters"
    if cause:
        name = (tidy(stated_id) or details.get("title", ""))[:60]
        subject = f"passage {name}" if name else "passage"
        return line, InputError(origin.source, f"skipped {subject}: {cause}", line)
    name = tidy(stated_id) or derived_id(details.get("title", ""), texts, "passage")
    body = tuple(Paragraph(f"{name}::par{n:02}", (Sentence("", text, ()),)) for n, text in enumerate(texts, 1))
    passage = Document(name, body, tuple(references), tuple(details.items()), kind="passage", language=language)
    return line, replace(passage, licence=licence)


def language_of(text: str, stated: str) -> tuple[str, str]:
    """The language's code, and why the passage cannot be asked about, or ''."""
    if not text:
        return "", "it has no text"
    code = re.split(r"[-_.\s]", stated.strip().lower())[0] or language_code(text)
    remedy = "questions are asked in English and Portuguese; if it is in one of those, give --language"
    return code, "" if code in LANGUAGES else f"it seems to be in {language_name(code)}, and {remedy}"


def passage_of_blocks(blocks: list[Block], origin: Origin, metadata: Mapping[str, str]) -> Item:
    """The first heading or short line is the title. Other headings are not asked about, and stay for handouts."""
    paragraphs = _paragraphs(blocks)
    headings = [lines for lines in paragraphs if lines[0].kind == HEADING]
    opening = takewhile(lambda lines: lines[0].kind == HEADING or not lines[-1].is_sentence, paragraphs[:4])
    title = min((lines for lines in opening if lines[0].kind == HEADING), key=lambda h: h[0].level, default=[])
    unmarked = [without_footnote_marks(_joined(lines)) for lines in paragraphs if lines[0].kind != HEADING]
    texts = [text for text, _ in unmarked]
    if not origin.kind and not any(re.search(r"\w+\W+\w+\W+\w+.*[.!?]|(\w+ ){7}", text[:1000]) for text in texts):
        raise InputError(origin.source, "not a known format: it has neither a recipe's steps nor a sentence", 1)
    if marks := sum(count for _, count in unmarked):
        origin.note(f"left out {counted(marks, 'footnote mark')}")
    if others := len(headings) - bool(title):
        origin.note(f"{counted(others, 'heading')} will be printed only on handouts")
    name = metadata.get("title") or _joined(title) or title_from_name(origin.source)
    line, passage = plain_passage(origin, 1, texts, {**metadata, "title": name})
    as_written = tuple(_as_written(lines) for lines in paragraphs if lines is not title or _joined(title) != name)
    if isinstance(passage, Document) and list(as_written) != texts:
        passage = replace(passage, as_written=as_written)
    return line, passage


def _paragraphs(blocks: list[Block]) -> list[list[Block]]:
    """Each as its lines. A short line that stands apart becomes a heading."""
    paragraphs: list[list[Block]] = []
    for position, block in enumerate(blocks):
        following = blocks[position + 1 : position + 3]
        goes_on = bool(following) and following[0].continues
        # A title may stand right above its text, but the first line of a verse is none.
        opens_a_text = position == 0 and goes_on and following[0].text[:1].isupper()
        opens_a_text = opens_a_text and (following[0].is_sentence or len(following[0].text) > 1.5 * len(block.text))
        is_apart = bool(following) and not block.continues and (not goes_on or opens_a_text)
        if block.kind == PARAGRAPH and block.words <= 12 and block.text[-1:].isalnum() and is_apart:
            paragraphs.append([replace(block, kind=HEADING)])
        elif block.continues and paragraphs and paragraphs[-1][0].kind != HEADING:
            paragraphs[-1].append(block)
        else:
            paragraphs.append([block])
    return paragraphs


def _joined(lines: list[Block]) -> str:
    """With the dash that opens a speech."""
    text = "\n".join(line.text for line in lines)
    dash = lines[0].mark if lines and lines[0].mark.strip() in ("—", "–", "-") else ""
    return dash + re.sub(r"(?<=[a-zà-ú]-)\n(?=[a-zà-ú])", "", text).replace("\n", " ")


def _as_written(lines: list[Block]) -> str:
    is_verse = all(len(line.text) < _WRAPPED for line in lines) or not any(line.text[:1].islower() for line in lines)
    if is_verse and len(lines) > 1:
        return "\n".join(line.mark + line.text for line in lines)
    return lines[0].mark + _joined([replace(lines[0], mark=""), *lines[1:]])
