import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.examples import CONLLU, INGREDIENTS, LISTED, MARKDOWN, SAME_RECIPE, STEPS, TITLE, read
from tests.formats.files import parts
from workbench.corpus import InputError
from workbench.formats import read_file
from workbench.formats.reading import files_under


@pytest.mark.parametrize("name", SAME_RECIPE)
@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r\n"), ("utf-16", "\r")]
)
def test_every_format_gives_the_same_recipe(name, encoding, line_end):
    (document,) = read(SAME_RECIPE[name].replace("\n", line_end).encode(encoding))
    assert parts(document) == (TITLE, INGREDIENTS, STEPS)
    assert document.id == read(MARKDOWN)[0].id
    assert not document.layers


def test_cooklang():
    (document,) = read(
        "-- mine\n= Base =\n\nFry the @red onions{2}(sliced) in a #pan [- not a wok -] with @salt\n"
        "for ~frying{5%minutes}. -- gently\n\n> Stir often.\n\nTop with @./sauces/Pesto{=1%tbsp}.\n",
        "onion-toast.txt",
    )
    assert parts(document) == (
        "Onion toast",
        ["2 red onions, sliced", "salt", "1 tbsp Pesto"],
        ["Fry the red onions in a pan with salt for 5 minutes.", "Top with Pesto."],
    )


@pytest.mark.parametrize(
    ("source", "ingredients", "steps"),
    [
        ("Boil the @rice.\\\nDrain it.", ["rice"], ["Boil the rice. Drain it."]),
        ("Add @St. John's honey{1%tsp} to the #pot.", ["1 tsp St. John's honey"], ["Add St. John's honey to the pot."]),
        (
            "Add @salt, @pepper and @7-spice mix{}.",
            ["salt", "pepper", "7-spice mix"],
            ["Add salt, pepper and 7-spice mix."],
        ),
        ("> Best in May,\nor in June.\n\nBoil the @peas{}.", ["peas"], ["Boil the peas."]),
        ("Boil the @peas @ a high heat for ~{2%minutes}.", ["peas"], ["Boil the peas @ a high heat for 2 minutes."]),
    ],
)
def test_cooklang_with_awkward_names_and_notes(source, ingredients, steps):
    (document,) = read(source, "a.cook")
    assert parts(document)[1:] == (ingredients, steps)


def test_a_part_called_tips_is_no_remark_and_a_remark_no_step():
    method = "## Directions\n\n### Asparagus Tips in Butter\n\n1. Fry the tips.\n\n### Afterwards\n\nIt keeps a day."
    (document,) = read(f"# Supper\n\n## Ingredients\n\n{LISTED}\n{method}")
    assert parts(document)[2] == ["Fry the tips."]


def test_conllu_with_no_text_keeps_its_spacing_around_a_multiword_token():
    rows = [
        "1 Ele ele PRON _ _ 2 nsubj _ _",
        "2-3 viu-o _ _ _ _ _ _ _ SpaceAfter=No",
        "2 viu ver VERB _ _ 0 root _ _",
        "3 o ele PRON _ _ 2 obj _ _",
        "4 , , PUNCT _ _ 5 punct _ _",
        "5 não não ADV _ _ 2 advmod _ SpaceAfter=No",
        "6 ? ? PUNCT _ _ 2 punct _ _",
    ]
    (document,) = read("\n".join(rows).replace(" ", "\t"))
    assert document.text == "Ele viu-o, não?"


def test_conllu_brings_its_own_tree():
    (document,) = read(CONLLU)
    (sentence,) = document.steps[0].sentences
    assert (document.id, document.parser, document.text) == ("tea", "conllu", "Boil it.")
    assert [(word.head, word.relation) for word in sentence.syntax] == [(None, "root"), (0, "obj"), (0, "punct")]


def test_lower_case_text_with_no_stops():
    (document,) = read("toast\n2 slices bread\nbutter\n\ntoast the bread in a toaster\nspread the butter on it\n")
    assert parts(document)[1:] == (
        ["2 slices bread", "butter"],
        ["toast the bread in a toaster", "spread the butter on it"],
    )


def test_steps_keep_their_own_numbers_and_signs():
    steps = ["350 degrees is right; heat the oven.", "Add 1.5 cups * 2 of <b>milk</b>.", "2 - 3 eggs go in; beat them."]
    (document,) = read(json.dumps({"id": 7, "steps": steps}))
    assert (document.id, parts(document)[2]) == ("7", steps)


def test_a_file_may_hold_several_recipes_and_a_recipe_several_parts():
    sauce = "## Ingredients for the sauce\n\n- 1 lemon\n\n## Directions\n\n1. Squeeze the lemon.\n"
    first, second = read(f"{MARKDOWN}\n{sauce}\n{MARKDOWN.replace(TITLE, 'Again')}")
    assert parts(first) == (TITLE, [*INGREDIENTS, "1 lemon"], [*STEPS, "Squeeze the lemon."])
    assert parts(second) == ("Again", INGREDIENTS, STEPS)


@pytest.mark.parametrize(("second", "titles"), [("Flapjacks", ["Cake", "Flapjacks"]), ("Icing", ["Cake"])])
def test_with_no_headings_a_second_list_is_a_second_recipe_or_a_part(second, titles):
    documents = read(f"Cake\n2 eggs\n1 cup flour\nBake it.\n\n{second}\n1 cup sugar\n1 lemon\nStir in a bowl")
    assert [document.title for document in documents] == titles
    assert [step for document in documents for step in parts(document)[2]] == ["Bake it.", "Stir in a bowl"]


def test_a_wrapped_number_and_an_aside_cost_no_text():
    (document,) = read("Ingredients\n1 loaf\nMethod\n1. Heat the oven to\n90. Wait.\n\nTips\nBe calm.\n\n2. Bake it.")
    assert parts(document)[2] == ["Heat the oven to 90. Wait.", "Bake it."]


GOOD_LINE = json.dumps({"id": "good", "steps": STEPS})


@pytest.mark.parametrize(
    ("content", "line", "cause", "survivors"),
    [
        (f'{GOOD_LINE}\n{{"steps": [oops]}}\n', 2, "not valid JSON at column 12", 1),
        (f'{{"id": "x", "ingredients": ["egg"]}}\n{GOOD_LINE}\n', 1, "skipped recipe x: it has no steps", 1),
        (f'{GOOD_LINE}\n{{"steps": [1, 2]}}\n', 2, "where text is expected", 1),
        ('{\n "name": "x",\n "steps": [\n', 3, "not valid JSON", 0),
        ('{"@type": "Person"}', 1, "no recipe", 0),
        ("[" * 5_000, 1, "nested", 0),
        ("title,steps\nTea,Boil it.\nToast,Cut it, then toast it.\n", 3, "3 cells and the header 2", 1),
        ('title,steps\nTea,Boil it.\nToast,"Cut it\n', 3, "quotation marks", 1),
        (CONLLU.replace("\t1\tobj", "\t9\tobj"), 4, "no token of the sentence", 0),
        (CONLLU.replace("\t0\troot", "\t2\troot"), 3, "cycle", 0),
        (
            "Sopa\n\nIngredientes\n- 2 cebolas\n\nCorte as cebolas e ferva a água numa panela grande.",
            1,
            "Portuguese",
            0,
        ),
        (json.dumps({"steps": ["Die Zwiebeln schälen und in einer Pfanne goldbraun braten."]}), 1, "German", 0),
        (json.dumps({"steps": ["Stir the soup. " * 2_000]}), 1, "more than 4,000 words", 0),
        (json.dumps({"steps": ["Stir " + "and stir " * 600]}), 1, "more than 1,000 words", 0),
        (f"# Soup\n\n## Ingredients\n\n{LISTED}", 1, "steps", 0),
    ],
)
def test_bad_input_names_its_line_and_costs_no_other_recipe(content, line, cause, survivors):
    items = read(content)
    (error,) = [item for item in items if isinstance(item, InputError)]
    assert (error.source, error.line) == ("recipe.dat", line)
    assert cause in error.cause
    assert len(items) == survivors + 1


def test_a_folder_is_read_without_its_pictures(tmp_path):
    (tmp_path / "leek.md").write_text(MARKDOWN, encoding="utf-8")
    (tmp_path / "leek.jpg").write_bytes(bytes(range(256)))
    assert [item.title for path in files_under([tmp_path]) for item in read_file(path)] == [TITLE]


SCRAPS = [line for text in (*SAME_RECIPE.values(), CONLLU, "Fry @a{1} in #b{}") for line in text.split("\n")]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([line for line in SCRAPS if len(line) < 1_000]) | st.text(max_size=8), max_size=12))
def test_any_jumble_gives_recipes_or_errors(lines):
    items = read("\n".join(lines))
    assert items
    assert all(isinstance(item, InputError) or item.steps for item in items)
