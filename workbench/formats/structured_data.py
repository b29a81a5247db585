"""The recipes that a web page marks up, by schema.org or in its site's own way."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bs4 import BeautifulSoup

from workbench.corpus import Document, InputError
from workbench.formats.json import recipe_of_schema, recipes_in
from workbench.formats.plain import Item, Origin
from workbench.language.en.instructions import is_instruction

_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")


def marked_up_recipes(text: str, page: BeautifulSoup, origin: Origin) -> list[Item]:
    """recipe-scrapers gives one recipe of a page, and needs a `@context`; our own JSON reader has neither limit."""
    items = _linked_data(page, origin)
    if sum(isinstance(item, Document) for _, item in items) > 1:
        return items
    scraped = _scraped(text, _address(text, page), origin)
    candidates = [*scraped, *items]
    recipes = [(line, item) for line, item in candidates if isinstance(item, Document)]
    return [max(recipes, key=lambda item: len(item[1].ingredients) > 1)] if recipes else candidates[-1:]


def _linked_data(page: BeautifulSoup, origin: Origin) -> list[Item]:
    items: list[Item] = []
    for script in page.find_all("script", type=re.compile(r"ld\+json", re.IGNORECASE)):
        text = re.sub(r"^\s*+(//)?\s*+(<!\[CDATA\[|<!--)|(//\s*+)?(\]\]>|-->)\s*+$|;\s*+$", "", script.get_text())
        if re.search(r'\brecipe"', text, re.IGNORECASE):
            try:
                items += recipes_in(text, origin, script.sourceline or 1)
            except InputError as error:
                items.append((error.line or 1, error))
    return list({item: (line, item) for line, item in items}.values())


def _address(text: str, page: BeautifulSoup) -> str:
    tags = page.select('link[rel=canonical], meta[property="og:url"]')
    stated = [*(str(tag.get("href") or tag.get("content")) for tag in tags), *_SAVED_FROM.findall(text[:2_000])]
    return next((address for address in stated if address.startswith("http")), "")


def _scraped(text: str, address: str, origin: Origin) -> list[Item]:
    if not address and "recipe" not in text.lower():  # the library takes a while to load
        return []
    from recipe_scrapers import scrape_html

    if (
        scraper := _or_nothing(lambda: scrape_html(text, address or "https://example.org", supported_only=False))
    ) is None:
        return []
    fields: dict[str, object] = dict(scraper.schema.data)
    # What a site's own reader gives is taken only where it differs, since the general one makes steps of their names.
    steps, listed = _or_nothing(scraper.instructions), _or_nothing(scraper.ingredients)
    if steps and _letters(steps) != _letters(_or_nothing(scraper.schema.instructions) or ""):
        fields["recipeInstructions"] = [step for step in steps.split("\n") if not _is_a_label(step)]
    if listed and listed != _or_nothing(scraper.schema.ingredients):
        fields["recipeIngredient"] = listed
    if not fields:
        return []
    title = _or_nothing(scraper.title) or fields.get("name")
    return [recipe_of_schema(fields | {"name": title, "title": title}, origin, 1)]


def _letters(text: str) -> str:
    return re.sub(r"<[^<>]*>|\s", "", text)


def _is_a_label(step: str) -> bool:
    return step.count(" ") < 5 and not step.endswith((".", "!")) and (step.endswith(":") or not is_instruction(step))


def _or_nothing(reading: Callable[[], Any]) -> Any:
    with suppress(Exception):  # each site's reader fails in its own way on a page that it does not expect
        return reading()
    return None
