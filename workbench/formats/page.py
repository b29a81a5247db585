"""HTML as the blocks that a browser shows."""

import re
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from bs4.element import NavigableString

from workbench.corpus import InputError
from workbench.formats.blocks import HEADING, ITEM, NUMBERED, Block
from workbench.formats.marks import raised
from workbench.formats.plain import tidy
from workbench.formats.text import text_blocks
from workbench.language.en.instructions import is_instruction

_MAX_TAGS = 200_000
_MAX_DEPTH = 500
_NEVER_SHOWN = frozenset("script style noscript template svg head title rp rt del s strike select".split())
_FURNITURE = frozenset("nav footer aside button dialog navigation tablist contentinfo".split())  # tags and roles
_HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
_BLOCKS = _HEADINGS | frozenset(
    """p div li ul ol dl dt dd table tr td th caption blockquote pre section article main header footer aside nav
    figure figcaption form details summary address center hr body""".split()
)
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden")
_BREAK = "\u2028"
# The tags whose end HTML lets a page leave out, with those that hold them.
_HOLDERS = {"li": ("ul", "ol"), "tr": ("table",), "td": ("table",), "p": ("div", "li", "td"), "option": ("select",)}


class _Page(BeautifulSoup):
    """Left alone, Python's parser puts each unclosed item inside the one before it."""

    def handle_starttag(self, name: str, *arguments: Any, **keywords: Any) -> Tag | None:
        if name in _HOLDERS:
            nearest = next((tag.name for tag in reversed(self.tagStack) if tag.name in (name, *_HOLDERS[name])), "")
            if nearest == name:
                self.handle_endtag(name)
        if len(self.tagStack) > _MAX_DEPTH:
            raise RecursionError
        return super().handle_starttag(name, *arguments, **keywords)


def parsed(text: str, source: str) -> BeautifulSoup:
    """Without what is hidden or struck out, and without links to footnotes."""
    if text.count("<") - text.count("</") > _MAX_TAGS:
        raise InputError(source, f"the page has more than {_MAX_TAGS:,} tags; save it as text")
    try:
        page = _Page(text, "html.parser")
    except RecursionError:
        raise InputError(source, f"its tags are nested more than {_MAX_DEPTH} deep; save it as text") from None
    except ParserRejectedMarkup as error:
        raise InputError(source, "it is too broken to be read as HTML; save the page again") from error
    for tag in page.find_all(True):
        if _is_hidden(tag) or _is_a_footnote_mark(tag):
            tag.extract()
        elif tag.name == "sup" and tag.get_text().isdigit():
            is_a_numerator = str(tag.next_sibling).startswith(("/", "⁄"))
            tag.replace_with(f" {tag.get_text()}" if is_a_numerator else raised(tag.get_text()))
    return page


def _is_hidden(tag: Tag) -> bool:
    """The method is often on a tab that is not open."""
    is_marked = tag.has_attr("hidden") or _HIDDEN.search(str(tag.get("style", "")))
    if not is_marked or tag.name in ("html", "body", "main"):
        return False
    return sum(is_instruction(tidy(step.get_text())) for step in tag.find_all(["li", "p"], limit=9)) < 2


def _is_a_footnote_mark(tag: Tag) -> bool:
    if tag.name not in ("sup", "a") or not re.fullmatch(r"\[.{1,20}\]|\(?(\d{1,3}|[*†‡])\)?", tag.get_text().strip()):
        return False
    if tag.name == "sup":
        return bool(tag.find("a")) or "[" in tag.get_text()
    is_set_apart = tag.find("sup") or "[" in tag.get_text() or re.search("note|ref|fn", str(tag.attrs))
    return "#" in str(tag.get("href", "")) and bool(is_set_apart)


def page_blocks(page: Tag) -> list[Block]:
    return [block for block in _blocks(page) if block.text]


def _blocks(tag: Tag) -> Iterator[Block]:
    line, run = tag.sourceline or 1, ""
    holds_blocks = tag.name == "li" and tag.find("li")
    if tag.name in _HEADINGS:
        yield Block(HEADING, tidy(_text(tag)), line, int(tag.name[1]))
    elif (tag.name == "li" and not holds_blocks) or (tag.name == "tr" and _is_a_row_of_data(tag)):
        yield Block(NUMBERED if tag.parent and tag.parent.name == "ol" else ITEM, tidy(_text(tag)), line)
    else:
        for child in _shown(tag):
            if isinstance(child, Tag) and (child.name in _BLOCKS or child.find(_is_a_block)):
                yield from text_blocks(map(tidy, run.split(_BREAK)), line)
                yield from _blocks(child)
                line, run = child.sourceline or line, ""
            else:
                run += _text(child).replace("\n", _BREAK if tag.name == "pre" else " ")
        yield from text_blocks(map(tidy, run.split(_BREAK)), line)


def _is_a_block(tag: Tag) -> bool:
    return tag.name in _BLOCKS


def _is_a_row_of_data(row: Tag) -> bool:
    """Others only lay the page out."""
    cells = row.find_all(["td", "th"], recursive=False)
    return len(cells) > 1 and all(len(cell.find_all(_is_a_block, limit=2)) < 2 and not cell.br for cell in cells)


def _shown(tag: Tag) -> Iterator[Tag | NavigableString]:
    for child in tag.children:
        if isinstance(child, Tag):
            if child.name not in _NEVER_SHOWN and _FURNITURE.isdisjoint((child.name, str(child.get("role")))):
                yield child
        elif type(child) is NavigableString:  # and no comment
            yield child


def _text(node: Tag | NavigableString) -> str:
    if not isinstance(node, Tag):
        return str(node)
    text = ""
    for child in _shown(node):
        text += _text(child)
    return _BREAK + text if node.name == "br" else f" {text} " if node.name in _BLOCKS else text
