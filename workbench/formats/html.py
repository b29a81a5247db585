"""A saved web page: the recipe that it marks up, else the recipe that it shows, else its article."""

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bs4 import BeautifulSoup

from workbench.corpus import Document, InputError
from workbench.formats.blocks import HEADING, Block
from workbench.formats.lines import MAX_TEXT_LENGTH, whole_text
from workbench.formats.outline import recipes_of_blocks
from workbench.formats.page import page_blocks, parsed
from workbench.formats.passage import passage_of_blocks
from workbench.formats.plain import Item, Origin, plain_recipe, tidy
from workbench.formats.structured_data import marked_up_recipes

MAX_CHARACTERS = 20_000_000
_START = re.compile(r"\s*(?><!--.*?-->\s*)*<(!doctype html|\?xml|html|head|body|script|meta|article)\b", re.I | re.S)


def recognises(head: list[str]) -> bool:
    start = "\n".join(line[:2_000] for line in head)
    return bool(_START.match(start)) or (start.lstrip().startswith("<") and "</li>" in start)


def read(lines: Iterable[str], origin: Origin) -> Iterator[Item]:
    text = whole_text(lines, origin.source, MAX_CHARACTERS, max_lines=None)
    page = parsed(text, origin.source)
    marked_up = marked_up_recipes(text, page, origin) if origin.kind != "passage" else []
    recipes = [(line, item) for line, item in marked_up if isinstance(item, Document)]
    if len(recipes) > 1 or (recipes and len(recipes[0][1].ingredients) > 1):
        return iter(marked_up)
    blocks = _from_the_title(page_blocks(page), page)
    if sum(len(block.text) for block in blocks) > MAX_TEXT_LENGTH:
        raise InputError(origin.source, f"the page shows more than {MAX_TEXT_LENGTH:,} characters; divide it")
    try:
        shown = recipes_of_blocks(blocks, origin, {})
    except InputError:
        if not marked_up:
            raise
        shown = []
    if recipes:
        return iter([_with_the_list_shown(*recipes[0], shown, origin)])
    if marked_up and shown:
        origin.note("its structured data gives no recipe, so the visible page was read")
    return iter(shown or marked_up or [_article(page, blocks, origin)])


def _with_the_list_shown(line: int, recipe: Document, shown: list[Item], origin: Origin) -> Item:
    lists = (item.ingredients for _, item in shown if isinstance(item, Document))
    if len(listed := next(lists, ())) <= len(recipe.ingredients):
        return line, recipe
    origin.note("its structured data lacks the ingredients, so they are the visible page's")
    steps = [step.sentences[0].text for step in recipe.steps]
    return plain_recipe(
        origin, line, [item.text for item in listed], steps, dict(recipe.metadata, license=recipe.licence)
    )


def _names(page: BeautifulSoup) -> list[str]:
    """'Leek soup | Our kitchen' names the page and the site."""
    title = tidy(page.title.get_text()) if page.title else ""
    return [title, *re.split(r" [-|–—·»:]+ ", title)] if title else []


def _from_the_title(blocks: list[Block], page: BeautifulSoup) -> list[Block]:
    """What stands above the page's own name is the site's."""
    for name in _names(page)[:2]:
        places = [n for n, block in enumerate(blocks) if block.text.casefold() == name.casefold()]
        if places:
            start = min(places, key=lambda n: blocks[n].level)
            if 2 * sum(block.words for block in blocks[:start] if block.is_sentence) <= sum(b.words for b in blocks):
                return [replace(blocks[start], kind=HEADING, level=1), *blocks[start + 1 :]]
    return blocks


def _article(page: BeautifulSoup, shown: list[Block], origin: Origin) -> Item:
    with warnings.catch_warnings(action="ignore"):  # about proxies, for the downloads that we never make
        import trafilatura
        from trafilatura.settings import use_config

    settings = use_config()
    settings["DEFAULT"]["MIN_EXTRACTED_SIZE"] = "1"  # under it, the whole page would be taken
    article = trafilatura.extract(str(page), output_format="html", include_comments=False, config=settings)
    blocks = page_blocks(parsed(article, origin.source)) if article else shown
    if (around := sum(block.words for block in shown) - sum(block.words for block in blocks)) > 10:
        origin.note(f"left out {around:,} words around its article")
    titles = [block.text for block in shown[:1] if block.kind == HEADING] + _names(page)[1:2]
    is_headed = any(block.kind == HEADING for block in blocks[:1])
    return passage_of_blocks(blocks, origin, {"title": titles[0]} if titles and not is_headed else {})
