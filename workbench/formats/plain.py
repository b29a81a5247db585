"""What every reader of unannotated recipes ends with: a title, ingredient lines and steps become a document."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from workbench.corpus import Document, InputError, Paragraph, Sentence
from workbench.corpus.text import capitalised
from workbench.formats.language import language_code, language_name

MAX_RECIPE_WORDS = 4_000
MAX_SENTENCE_TOKENS = 1_000
UNREADABLE = "\ufffd"
STANDARD_INPUT, PASTED = "standard input", "pasted text"

BULLET = re.compile(r"[-*+–—]\s+|[•·◦▪▫●○■□▢☐✓✔‣⁃]\s*")
STEP_NUMBER = re.compile(
    r"(?:step\s*#?\d{1,3}\b\s*[-–—.:)]?|\(?\d{1,2}\s*[.):]\)?(?!\d)|\d{1,2}\s+[-–]\s(?!\s*\d))\s*", re.IGNORECASE
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))
_DEBRIS = re.compile("\x1b\\[[0-9;]*m|[\0\x1a]")  # colour codes, padding, and the end of a DOS file
_SURROGATES = re.compile("[\ud800-\udfff]")

Item = tuple[int, Document | InputError]  # after the line at which it starts


class Origin(NamedTuple):
    """What to call a file, and what the user says that it holds; '' leaves that to be detected."""

    source: str
    kind: str = ""
    language: str = ""
    note: Callable[[str], Any] = lambda _: None  # for what was left out, or is in doubt


def tidy(text: str) -> str:
    """One line with single spaces, so that a file gives the same text however it was wrapped and saved."""
    if not text.isprintable():
        text = _DEBRIS.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _SURROGATES.sub(UNREADABLE, text.translate(_INVISIBLE)))
    return " ".join(text.split())


def tidy_metadata(metadata: Mapping[str, str]) -> dict[str, str]:
    """Without the entries that are empty."""
    tidied = {key: tidy(value) for key, value in metadata.items()}
    return {key: value for key, value in tidied.items() if value}


def unmarked(text: str, *marks: re.Pattern[str]) -> str:
    for mark in marks:
        if match := mark.match(text):
            text = text[match.end() :]
    return text


def title_from_name(source: str) -> str:
    words = "" if source in (STANDARD_INPUT, PASTED) else tidy(re.sub(r"[-_]+", " ", Path(source).stem))
    return capitalised(words)


def plain_recipe(
    origin: Origin,
    line: int,
    ingredients: Iterable[str],
    steps: Iterable[str],
    metadata: Mapping[str, str],
    stated_id: str = "",
) -> Item:
    bare_ingredients = [unmarked(tidy(item), BULLET) for item in ingredients]
    bare_steps = [unmarked(tidy(step), BULLET, STEP_NUMBER) for step in steps]
    ingredient_lines = [text for text in bare_ingredients if text]
    method = [text for text in bare_steps if re.search(r"\w", text)]
    if len(method) > 1 and all(text.startswith(f"{n} ") for n, text in enumerate(method, 1)):
        method = [text.partition(" ")[2] for text in method]
    details = tidy_metadata(metadata)
    licence = details.pop("license", "")
    if cause := refusal(ingredient_lines, method, origin.language):
        name = tidy(stated_id) or details.get("title", "")
        subject = f"recipe {name[:60]}" if name else "recipe"
        return line, InputError(origin.source, f"skipped {subject}: {cause}", line)
    name = tidy(stated_id) or derived_id(details.get("title", ""), [*ingredient_lines, "", *method])
    paragraphs = []
    if ingredient_lines:
        paragraphs.append(Paragraph(f"{name}::ingredients", tuple(Sentence("", text, ()) for text in ingredient_lines)))
    paragraphs += [Paragraph(f"{name}::step{n:02}", (Sentence("", text, ()),)) for n, text in enumerate(method, 1)]
    return line, Document(name, tuple(paragraphs), metadata=tuple(details.items()), licence=licence)


def refusal(ingredients: list[str], steps: list[str], language: str) -> str:
    """Why this cannot be annotated, or ''."""
    text = "\n".join(steps)
    if not text:
        return "it has no steps"
    if sum(part.count(" ") + 1 for part in (*ingredients, *steps)) > MAX_RECIPE_WORDS:
        return f"it has more than {MAX_RECIPE_WORDS:,} words; divide it"
    if any(len(re.findall(r"\w+|\S", part)) > MAX_SENTENCE_TOKENS for part in re.split(r"[.!?] [A-Za-z]|\n", text)):
        return f"a sentence has more than {MAX_SENTENCE_TOKENS:,} words and marks; break it up"
    return not_english(text, language)


def not_english(text: str, stated: str) -> str:
    code = stated or language_code(text)
    cause = f"it seems to be in {language_name(code)}, and questions are asked of English recipes only"
    return "" if code == "en" else cause


def derived_id(title: str, lines: list[str], kind: str = "recipe") -> str:
    """From the content, so that two recipes with one title never clash, and one imported twice is one."""
    digest = hashlib.blake2b("\n".join([title, *lines]).encode(), digest_size=4).hexdigest()
    words = re.findall(r"[a-z0-9]+", unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower())
    return "-".join([*(words[:4] or [kind]), digest])


def numbered_apart(text: str) -> list[str]:
    """'1. Boil it. 2. Drain it.' is two steps."""
    steps, start = list[str](), 0
    for mark in re.finditer(r"(?<=[.!)] )(?:[Ss]tep )?(\d{1,2})[.):] (?=[^\W\d])", text):
        if int(mark[1]) == len(steps) + 2:
            steps.append(text[start : mark.start()])
            start = mark.end()
    return [*steps, text[start:]]
