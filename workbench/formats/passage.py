"""What every reader of prose ends with: a title and paragraphs become a document."""

import re
from collections.abc import Iterable, Mapping

from workbench.corpus import Document, InputError, Paragraph, Reference, Sentence
from workbench.corpus.document import LANGUAGES
from workbench.formats.blocks import HEADING, PARAGRAPH, Block
from workbench.formats.language import language_code, language_name
from workbench.formats.plain import Item, Origin, derived_id, tidy, tidy_metadata, title_from_name

MAX_PASSAGE_WORDS = 100_000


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
    language, cause = language_of(" ".join(texts), origin.language or stated_language)
    if sum(text.count(" ") + 1 for text in texts) > MAX_PASSAGE_WORDS:
        cause = f"it has more than {MAX_PASSAGE_WORDS:,} words; divide it into chapters"
    if cause:
        name = (tidy(stated_id) or details.get("title", ""))[:60]
        subject = f"passage {name}" if name else "passage"
        return line, InputError(origin.source, f"skipped {subject}: {cause}", line)
    name = tidy(stated_id) or derived_id(details.get("title", ""), texts, "passage")
    body = tuple(Paragraph(f"{name}::par{n:02}", (Sentence("", text, ()),)) for n, text in enumerate(texts, 1))
    return line, Document(name, body, tuple(references), tuple(details.items()), kind="passage", language=language)


def language_of(text: str, stated: str) -> tuple[str, str]:
    """The language's code, and why the passage cannot be asked about, or ''."""
    if not text:
        return "", "it has no text"
    code = re.split(r"[-_.\s]", stated.strip().lower())[0] or language_code(text)
    remedy = "questions are asked in English and Portuguese; if it is in one of those, give --language"
    return code, "" if code in LANGUAGES else f"it seems to be in {language_name(code)}, and {remedy}"


def passage_of_blocks(blocks: list[Block], origin: Origin, metadata: Mapping[str, str]) -> Item:
    """The first heading or short line is the title. Other headings are left out."""
    title, paragraphs = "", list[str]()
    for position, block in enumerate(blocks):
        following = blocks[position + 1 : position + 2]
        is_wrapped = any(other.continues and not other.text[:1].isupper() for other in following)
        is_a_line_apart = block.words <= 12 and block.text[-1:].isalnum() and bool(following) and not is_wrapped
        if block.kind == HEADING or (
            block.kind == PARAGRAPH
            and not block.continues
            and is_a_line_apart
            and (position == 0 or not following[0].continues)
        ):
            if not title and not paragraphs:
                title = block.text
        elif block.continues and paragraphs and title != blocks[position - 1].text:
            is_hyphenated = bool(re.search(r"[a-zà-ú]-$", paragraphs[-1][-2:])) and block.text[:1].islower()
            paragraphs[-1] += block.text if is_hyphenated else f" {block.text}"
        else:
            paragraphs.append(block.text)
    if not origin.kind and not any(re.search(r"\w+\W+\w+\W+\w+.*[.!?]|(\w+ ){7}", text[:1000]) for text in paragraphs):
        raise InputError(origin.source, "not a known format: it has neither a recipe's steps nor a sentence", 1)
    title = metadata.get("title") or title or title_from_name(origin.source)
    return plain_passage(origin, 1, paragraphs, {**metadata, "title": title})
