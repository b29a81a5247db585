"""Reading the lines of an ingredient list."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.kitchens import written
from workbench.recipes.reading.listing import heading_of, ingredient_of, ingredients_of


@pytest.mark.parametrize(
    ("line", "name", "heads"),
    [
        ("2 cups plain flour, sifted", "plain flour", "flour"),
        ("3 large eggs", "eggs", "egg"),
        ("1 l milk (cold)", "milk", "milk"),
        ("½ tsp. salt", "salt", "salt"),
        ("1 250g tin chickpeas", "chickpeas", "chickpea"),
        ("1 (14 oz) can of coconut milk", "coconut milk", "milk"),
        ("3 units carrot", "carrot", "carrot"),
        ("2 bottles of pale ale", "pale ale", "ale"),
        ("a pinch of nutmeg", "nutmeg", "nutmeg"),
        ("2 to 3 tbsp honey, plus more for serving", "honey", "honey"),
        ("oil for frying", "oil", "oil"),
        ("Juice of 2 lemons", "lemon juice", "juice lemon"),
        ("Zest of an orange", "orange zest", "orange zest"),
        ("4 cloves garlic, crushed", "garlic", "garlic"),
        ("4 cloves", "cloves", "clove"),
        ("500 ml chicken stock", "chicken stock", "stock"),
        ("2 boneless, skinless chicken thighs", "skinless chicken thighs", "chicken thigh"),
        ("50 g butter or margarine", "butter", "butter margarine"),
        ("salt and pepper to taste", "salt and pepper", "pepper salt"),
        ("30 g parmesan", "Parmesan", "parmesan"),
        ("Glaze: 1 cup sugar", "sugar", "sugar"),
    ],
)
def test_a_name_has_no_amount_packaging_or_remark(line, name, heads):
    ingredient = ingredient_of(line)
    assert (ingredient.name, " ".join(sorted(ingredient.heads)), ingredient.is_food) == (name, heads, True)


@pytest.mark.parametrize("line", ["For the sauce:", "TOPPING", "1 baking dish", "parchment paper", "", "2"])
def test_headings_and_equipment_are_no_food(line):
    assert not ingredient_of(line).is_food


@pytest.mark.parametrize(
    ("line", "words", "is_alone"),
    [
        ("For the sauce:", {"sauce"}, True),
        ("For the dough", {"dough"}, True),
        ("FILLING", {"filling"}, True),
        ("Marinade ingredients:", {"marinade"}, True),
        ("Glaze: 1 cup sugar", {"glaze"}, False),
        ("1 cup tomato sauce", set(), False),
        ("Butter: 50 g", set(), False),
    ],
)
def test_headings(line, words, is_alone):
    assert heading_of(line) == (words, is_alone)


def test_a_heading_holds_until_the_next():
    document = written("1 egg; For the dough:; 2 cups flour; 1 cup milk; For the glaze:; 1 cup sugar", "Mix well.")
    groups = {food.name: food.remarks & {"dough", "glaze"} for food in ingredients_of(document) if food.is_food}
    assert groups == {"egg": set(), "flour": {"dough"}, "milk": {"dough"}, "sugar": {"glaze"}}


PIECES = "2 ½ 400g cup tin of juice or and & / , : ; - ( ) [ for the sauce cloves Salt sliced pan é * ß".split()


@settings(max_examples=400)
@given(st.text(max_size=30) | st.builds(str.join, st.sampled_from([" ", ""]), st.lists(st.sampled_from(PIECES))))
def test_any_line_is_read(line):
    ingredient = ingredient_of(line)
    assert ingredient.heads <= ingredient.words
    assert not ingredient.is_food or (ingredient.name and ingredient.heads)
