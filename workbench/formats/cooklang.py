"""Cooklang (cooklang.org), in which the steps mark their own ingredients, cookware and timers."""

import re
from collections.abc import Iterable, Iterator

from workbench.corpus.text import counted
from workbench.formats.lines import whole_text
from workbench.formats.markdown import front_matter
from workbench.formats.plain import Item, Origin, plain_recipe, title_from_name

_SIGNS = re.compile(r"(?<!\w)[@#~][^@#~{}\n]{0,60}\{[^{}\n]*\}")
_COMMENT = re.compile(r"\[-(?:(?!\[-).)*?-\]|(?<![-\\])--(?!-)[^\n]*", re.DOTALL)
_MARKED = re.compile(
    r"(?<![\w\\])(?P<mark>[@#~])[@&?+-]*"
    r"(?:(?P<long>(?! )[^@#~{}\n]{0,80})\{(?P<amount>[^{}]*)\}(?:\((?P<note>[^()]*)\))?"
    r"|(?P<short>(?:\d*[^\W\d]|[\u2600-\u27bf\U0001f300-\U0001faff])[\w\ufe0f]*(?:-\w+)*))"
)


def recognises(head: list[str]) -> bool:
    text = "\n".join(line[:2_000] for line in head)
    has_list = re.search(r"^\W*ingredients\W*$", text, re.IGNORECASE | re.MULTILINE)
    return not has_list and (bool(_SIGNS.search(text)) or len(re.findall(r"(?<= )@[a-z]", text)) > 2)


def read(lines: Iterable[str], origin: Origin) -> Iterator[Item]:
    metadata, _, text = front_matter(whole_text(lines, origin.source))
    metadata |= dict(re.findall(r"^>>\s*(title)\s*:(.*)", text, re.MULTILINE))
    text = _COMMENT.sub(" ", re.sub(r"^[ \t]*--.*\n?", "", text, flags=re.MULTILINE))
    text = re.sub(r"^[ \t]*(>>|=).*", "", text, flags=re.MULTILINE)
    text, notes = re.subn(r"^[ \t]*>.*(?:\n.*\S.*)*", "", re.sub(r"\\[ \t]*$", "", text, flags=re.M), flags=re.M)
    if notes:
        origin.note(f"left out {counted(notes, 'note')}")
    paragraphs = [" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text)]
    marked = [match for paragraph in paragraphs for match in _MARKED.finditer(paragraph)]
    ingredients = dict.fromkeys(_listed(match) for match in marked if match["mark"] == "@")
    steps = [re.sub(r"\\([@#~{}-])", r"\1", _MARKED.sub(_spoken, paragraph)) for paragraph in paragraphs]
    yield plain_recipe(origin, 1, ingredients, steps, {"title": title_from_name(origin.source), **metadata})


def _name(match: re.Match[str]) -> str:
    """Another recipe is named by its path, and an alias follows a bar."""
    return re.sub(r"^\.{1,2}/(.*/)?", "", match["long"] or match["short"] or "").rpartition("|")[2].strip()


def _amount(match: re.Match[str]) -> str:
    return " ".join((match["amount"] or "").strip("=* ").replace("%", " ").split())


def _listed(match: re.Match[str]) -> str:
    return f"{_amount(match)} {_name(match)}".strip() + (f", {match['note']}" if match["note"] else "")


def _spoken(match: re.Match[str]) -> str:
    return (_amount(match) or _name(match)) if match["mark"] == "~" else _name(match)
