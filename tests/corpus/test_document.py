import pytest

from tests.markup import recipe
from workbench.corpus import Document


@pytest.mark.parametrize(
    ("steps", "url", "title"),
    [
        ("Boil the [water].", "https://example.org/recipe/6VWP66LZ/mint-tea", "Mint tea"),
        ("Boil the [water].", "https://example.org/wiki/Caf%C3%A9_au_Lait?x=1", "Café au Lait"),
        ("Boil[Result=tea] the [water].", "https://example.org/recipe/6VWP66LZ", "Tea"),
        ("Boil[Result=mixture] the [water].", "", "Boil the water"),
    ],
)
def test_titles_come_from_the_url_or_the_final_result(steps, url, title):
    assert Document("x", recipe(steps).paragraphs, metadata=(("url", url),)).title == title
