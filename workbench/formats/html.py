"""A saved web page: its JSON-LD if it has a recipe there, else its microdata, else what it shows."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag

from workbench.corpus import InputError
from workbench.formats.blocks import HEADING, ITEM, NUMBERED, Block
from workbench.formats.json import recipes_in
from workbench.formats.lines import whole_text
from workbench.formats.outline import read_outline
from workbench.formats.plain import Item, Origin, plain_recipe, tidy
from workbench.formats.text import text_blocks

MAX_CHARACTERS = 20_000_000
_MAX_TAGS = 200_000
_MAX_DEPTH = 500
_START = re.compile(r"\s*(?><!--.*?-->\s*)*<(!doctype html|\?xml|html|head|body|script|meta|article)\b", re.I | re.S)
_NOT_SHOWN = ["script", "style", "nav", "footer", "aside", "button", "noscript", "template", "svg", "head"]
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_BLOCKS = [*_HEADINGS, "li", "p", "div", "tr"]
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


def recognises(head: list[str]) -> bool:
    start = "\n".join(line[:2_000] for line in head)
    return bool(_START.match(start)) or (start.lstrip().startswith("<") and "</li>" in start)


def read(lines: Iterable[str], origin: Origin) -> Iterator[Item]:
    text = whole_text(lines, origin.source, MAX_CHARACTERS, max_lines=None)
    if text.count("<") - text.count("</") > _MAX_TAGS:
        raise InputError(origin.source, f"the page has more than {_MAX_TAGS:,} tags")
    try:
        page = _Page(text, "html.parser")
    except RecursionError:
        raise InputError(origin.source, f"its tags are nested more than {_MAX_DEPTH} deep") from None
    except ParserRejectedMarkup as error:
        raise InputError(origin.source, "it is too broken to be read as HTML; save the page again") from error
    items, broken = _linked_data(page, origin) if origin.kind != "passage" else ([], None)
    if not _has_recipe(items):
        for tag in page.find_all(_NOT_SHOWN):
            tag.clear()
        for tag in page.find_all("br"):
            tag.append("\u2028")
        try:
            marked_up = _microdata(page, origin) if origin.kind != "passage" else []
            items = marked_up or list(read_outline(page_blocks(page), origin, {}))
        except InputError as error:
            items = items or [(1, broken or error)]
    return iter(items)


def _has_recipe(items: list[Item]) -> bool:
    return any(not isinstance(item, InputError) for _, item in items)


def _linked_data(page: BeautifulSoup, origin: Origin) -> tuple[list[Item], InputError | None]:
    items: list[Item] = []
    broken = None
    for script in page.find_all("script", type=re.compile(r"ld\+json", re.IGNORECASE)):
        text = re.sub(r"^\s*+(//)?\s*+(<!\[CDATA\[|<!--)|(//\s*+)?(\]\]>|-->)\s*+$|;\s*+$", "", script.get_text())
        try:
            items += recipes_in(text, origin, script.sourceline or 1)
        except InputError as error:  # the broken one is often not the recipe's
            broken = broken or (error if "Recipe" in text else None)
    return list({item: (line, item) for line, item in items}.values()), broken


def _microdata(page: BeautifulSoup, origin: Origin) -> list[Item]:
    def texts(recipe: Tag, name: str) -> list[str]:
        marked = recipe.find_all(itemprop=re.compile(rf"\b({name})\b"))
        tags = [tag for tag in marked if name != "name" or tag.find_parent(itemtype=True) is recipe]
        parts = [part for tag in tags for part in tag.find_all("li") or tag.find_all("p") or [tag]]
        return [text for part in parts for text in str(part.get("content") or part.get_text()).split("\u2028")]

    items = []
    for recipe in page.find_all(itemtype=re.compile(r"/Recipe$")):
        if steps := texts(recipe, "recipeInstructions"):
            ingredients, title = texts(recipe, "recipeIngredient|ingredients"), "".join(texts(recipe, "name")[:1])
            items.append(plain_recipe(origin, recipe.sourceline or 1, ingredients, steps, {"title": title}))
    return items


def page_blocks(page: BeautifulSoup) -> list[Block]:
    blocks: list[Block] = []
    inside_item: set[int] = set()
    for tag in page.find_all(_BLOCKS):
        line = tag.sourceline or 1
        if id(tag) in inside_item:
            continue
        if tag.name in _HEADINGS:
            blocks.append(Block(HEADING, tidy(tag.get_text()), line, int(tag.name[1])))
        elif tag.name == "tr" or (tag.name == "li" and not tag.find("li")):
            inside_item.update(map(id, tag.find_all(_BLOCKS)))
            kind = NUMBERED if tag.parent and tag.parent.name == "ol" else ITEM
            blocks.append(Block(kind, tidy(tag.get_text(" " if tag.name == "tr" else "")), line))
        elif not tag.find(_BLOCKS):
            blocks += text_blocks(map(tidy, tag.get_text().split("\u2028")), line)
    return blocks
