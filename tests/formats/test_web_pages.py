import json

import pytest

from tests.formats.examples import INGREDIENTS, SCHEMA, STEPS, TITLE, tags
from tests.formats.files import parts, told
from tests.prose import FIRST, SECOND

LIST = f"<h2>Ingredients</h2><ul>{tags('li', INGREDIENTS)}</ul>"
METHOD = f"<h2>Method</h2><ol>{tags('li', STEPS)}</ol>"
SHOWN = f"<h1>{TITLE}</h1>{LIST}{METHOD}"


def page(body, title=TITLE):
    return f"<!DOCTYPE html><html><head><title>{title} | Our site</title></head><body>{body}</body></html>"


def linked(**changes):
    data = {"@context": "https://schema.org"} | SCHEMA | changes
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


RECIPES = {
    "a hidden list in other units": SHOWN.replace("</ul>", '</ul><ul style="display: none"><li>4 oz cream</li></ul>'),
    "a method on a closed tab": SHOWN.replace("<ol>", "<ol hidden>"),
    "a label above the list": f"<div>{TITLE}</div><p>Season: Winter</p>{LIST}{METHOD}",
    "a menu and a blurb": f"<p>log in</p><ul>{tags('li', ['Soups', 'Cakes'])}</ul><p>Serve it to friends.</p>{SHOWN}",
    "nutrition": f"<h1>{TITLE}</h1><ul>{tags('li', ['200 kcal', '3 g protein'])}</ul>{LIST}{METHOD}",
    "tabs for units": SHOWN.replace("<ul>", "<div><button>Cups</button><button>Grams</button></div><ul>"),
    "an unmeasured line that is no item": SHOWN.replace(f"<li>{INGREDIENTS[2]}</li></ul>", "</ul>").replace(
        "<ul><li>2 leeks</li><li>½ cup cream</li></ul>", tags("p", INGREDIENTS)
    ),
    "labels of groups": linked(recipeIngredient=["For the soup:", *INGREDIENTS]),
    "keywords for ingredients": linked(recipeIngredient="Leek, Soup") + SHOWN,
    "no ingredients": linked(recipeIngredient=[]) + SHOWN,
    "no steps": linked(recipeInstructions=[]) + SHOWN,
    "a lower-case type": linked(**{"@type": "recipe"}, name="Cr&egrave;me of leek"),
    "steps under a section's item": linked(
        recipeInstructions=[
            {"@type": "HowToSection", "name": "Soup", "item": [{"@type": "HowToStep", "text": s} for s in STEPS]}
        ]
    ),
    "a trailing comma": linked().replace("]}", "],}"),
    "broken beyond repair": linked().replace('"name":', "name") + SHOWN,
    "tags in microdata": '<div itemscope itemtype="https://schema.org/Recipe">'
    f'<meta itemprop="name" content="{TITLE}"><meta itemprop="recipeIngredient" content="{"<br>".join(INGREDIENTS)}">'
    f'<meta itemprop="recipeInstructions" content="{tags("p", STEPS)}"></div>',
}


@pytest.mark.parametrize("name", RECIPES)
def test_a_page_gives_its_recipe_and_no_more(name):
    (document,), _ = told(page(RECIPES[name]))
    assert parts(document) == (TITLE, INGREDIENTS, STEPS)


@pytest.mark.parametrize(
    ("body", "note"),
    [
        (RECIPES["no ingredients"], "its structured data lacks the ingredients"),
        (RECIPES["broken beyond repair"], "its structured data gives no recipe"),
        (linked(recipeIngredient=[]), "found no list of ingredients"),
    ],
)
def test_structured_data_that_falls_short_is_mentioned(body, note):
    assert note in told(page(body))[1]


TEXT = tags("p", [FIRST, SECOND])
ARTICLES = {
    "a banner and a footer": '<div class="cookie-banner"><p>We use cookies to improve your visit.</p></div>'
    f'<main>{TEXT}</main><div class="footer"><p>The publisher reserves all rights.</p></div>',
    "a linked footnote mark": TEXT.replace("1820", '1820<sup><a href="#fn1">1</a></sup>'),
    "a mark in brackets": TEXT.replace("river.", "river.<sup>[3]</sup>"),
    "a bare raised mark": TEXT.replace("1820", "1820<sup>2</sup>"),
}


@pytest.mark.parametrize("name", ARTICLES)
def test_a_page_gives_its_article_and_no_more(name):
    (document,), _ = told(page(ARTICLES[name], "The Mill"))
    assert parts(document) == ("The Mill", [], [FIRST, SECOND])
