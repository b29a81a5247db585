"""Questions about recipes in plain text, with the turns of phrase that people really use."""

import pytest

from tests.kitchens import contents, places, written
from workbench.competence import Options, generate

ABBREVIATED = (
    "3 Tbsp. butter; 4 oz. Cheddar; 2 leeks",
    "Melt 3 Tbsp. Danish butter in a skillet.\nAdd the leeks and fry for approx. 5 minutes.\n"
    "Grate 4 oz. Cheddar into a bowl.\nRoast the leeks at 400 deg. F. for 20 minutes.",
)
PACKAGED = ("1 250g tin chickpeas; 3 units carrot", "Mix all the ingredients in a bowl.\nChill for an hour.")
JUICED = ("Juice of 2 lemons; 3 pears", "Mix all the ingredients in a bowl.")
UNLISTED = ("", "Melt the butter in a pan. Stir in the remaining ingredients. Simmer for 5 minutes.")
OPTIONAL = (
    "2 leeks; 1 cup cream; 1 tsp thyme; 2 potatoes; ham (optional)",
    "Fry the leeks in a saucepan.\nStir in the cream, thyme and optional ingredients.\n"
    "Add the potatoes and simmer the stew for 20 minutes.",
)
SPLICED = (
    "1 can of ginger beer; 1 peach; 4 mint leaves",
    "Put the peach in a pitcher.\n"
    "Pour one 330 ml can of ginger beer into the pitcher, I prefer a fiery one, then add the mint.",
)
CANNED = (
    "1 can of ginger beer; 1 peach",
    "Put the peach in a pitcher.\nAdd one 330 ml can of ginger beer to the pitcher.",
)
TIMED = (
    "1 cup oats; 2 cups milk; 1 banana",
    "Put the oats and milk in a pot.\n"
    "Stir to combine and keep simmering over low heat until the porridge is creamy, about 6-8 minutes.\n"
    "Fry the banana in a skillet for a minute or two.",
)
LAYERED = (
    "4 parsnips",
    "Peel the parsnips.\nArrange the parsnips in an even layer on your tray.\nRoast for 30 minutes.",
)
MARINATED = (
    "2 fish fillets; 1 cup buttermilk; 1 cup cornmeal",
    "Put the fish and buttermilk in a dish.\n"
    "Lift the fish out of the buttermilk, letting the excess drain off and dredge in the cornmeal.",
)
MICROWAVED = (
    "2 potatoes; 50 g cheese",
    "Heat the oven to 180C.\nPrick the potatoes and microwave for 5 minutes.\n"
    "Top the potatoes with the cheese and bake for 10 minutes.",
)
LINED = (
    "2 bananas; 1 cup oats",
    "Line cookie sheet with parchment.\nMash the bananas and oats in a bowl.\n"
    "Form into patties, put on a cookie sheet, and freeze for an hour.",
)
SHAPED = (
    "2 cups flour; 1 cup milk; 1 cup jam",
    "Stir the flour and milk in a bowl.\nCut the dough into 8 pieces and roll each into a circle.\n"
    "Fill each circle with jam.\nFold and crimp the pasties pressing down the edges.",
)
SAUCED = (
    "2 steaks; 1 tsp salt; 1 cup cream; 1 tbsp mustard; 2 tbsp milk",
    "Season the steaks with the salt.\nGrill the steaks for 8 minutes.\n"
    "Whisk the cream and mustard in a small saucepan. Add enough milk to make a sauce.\n"
    "Simmer for 3 minutes.\nServe the steaks with the sauce.",
)


@pytest.fixture
def asked(annotator):
    def ask(recipe, style):
        (document,) = annotator.annotate([written(*recipe)])
        return [question for question in generate(document, Options(style=style)) if question.status == "kept"]

    return ask


@pytest.mark.parametrize(
    ("recipe", "question", "answer"),
    [
        (ABBREVIATED, "At what temperature do you roast the leeks?", "at 400 deg. F."),
        (ABBREVIATED, "For how long do you roast the leeks?", "for 20 minutes"),
        (ABBREVIATED, "For how long do you fry the leeks?", "for 5 minutes"),
        (ABBREVIATED, "What should be grated?", "the cheddar"),
        (PACKAGED, "What should be mixed?", "the chickpeas and carrot"),
        (JUICED, "What should be mixed?", "the lemon juice and pears"),
        (UNLISTED, "What should be melted?", "the butter"),
        (OPTIONAL, "Where do you stir in the cream, thyme and optional ingredients?", "into the saucepan"),
        (SPLICED, "Where do you pour the ginger beer?", "into the pitcher"),
        (CANNED, "What should be added to the pitcher?", "the ginger beer"),
        (TIMED, "For how long do you simmer the oats and milk?", "for about 6-8 minutes"),
        (TIMED, "For how long do you fry the banana?", "for a minute or two"),
        (LAYERED, "What should be roasted?", "the parsnips"),
        (MARINATED, "What should be lifted out of the buttermilk?", "the fish"),
        (MARINATED, "What should be dredged in the cornmeal?", "the fish"),
        (MICROWAVED, "Where do you bake the potatoes?", "in the oven"),
        (LINED, "How many cookie sheets are used?", "1"),
        (SHAPED, "What is in the dough?", "the flour and milk"),
        (SHAPED, "What should be crimped?", "the pasties"),
        (SAUCED, "What is in the sauce?", "the cream, mustard and milk"),
        (SAUCED, "What should be simmered?", "the sauce"),
    ],
)
def test_what_is_asked(asked, recipe, question, answer):
    assert answer in [q.answer for q in asked(recipe, "paper") if q.question == question]


@pytest.mark.parametrize(
    ("recipe", "words"),
    [
        (PACKAGED, ["tin ", "units"]),
        (UNLISTED, ["What should be stirred", "What is in the", "What goes into"]),
        (SPLICED, [", i?", ", i ", "fiery"]),
        (CANNED, ["the can "]),
        (TIMED, ["how long do you stir"]),
        (LAYERED, ["and layer", "the layer"]),
        (MARINATED, ["drain"]),
        (MICROWAVED, ["microwave the potatoes? in the oven", "microwaved in the oven"]),
        (LINED, ["second cookie sheet"]),
        (SHAPED, ["crimp down", "crimped down", "pasties? in the bowl"]),
        (SAUCED, ["milk mixture", "cream, mustard, milk and steaks"]),
    ],
)
@pytest.mark.parametrize("style", ["natural", "paper"])
def test_what_is_never_said(asked, style, recipe, words):
    lines = [f"{q.question} {q.answer} " for q in asked(recipe, style)]
    assert lines and [line for line in lines if any(word in line for word in words)] == []


@pytest.mark.parametrize(
    ("recipe", "expected"),
    [
        (MICROWAVED, ["microwave: microwave", "bake: oven"]),
        (LINED, ["mash: bowl", "put: cookie sheet", "freeze: cookie sheet, freezer"]),
        (SHAPED, ["stir: bowl", "roll: ?", "fill: ?", "fold: ?", "crimp: ?"]),
        (MARINATED, ["put: dish", "lift: ?", "dredge: ?"]),
    ],
)
def test_food_does_not_stay_where_it_was(cooked, recipe, expected):
    assert [place for place in places(cooked(*recipe)) if place in expected] == expected


def test_optional_ingredients_do_not_cancel_their_step(cooked):
    *_, last = contents(cooked(*OPTIONAL))
    assert last.removesuffix(", ham") == "simmer: leeks, cream, thyme, potatoes"


def test_a_side_sauce_has_its_saucepan_to_itself(cooked):
    moments = cooked(*SAUCED).moments
    in_the_saucepan = {line for m in moments if "small saucepan" in m.left_at.names for line in m.lines}
    assert in_the_saucepan == {2, 3, 4}
