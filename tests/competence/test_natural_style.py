"""What a person would ask about a recipe in plain text, and would not."""

from collections import Counter

import pytest

from tests.kitchens import written
from tests.markup import recipe
from workbench.competence import Options, generate
from workbench.corpus import FAMILIES, SUBSETS

FRITTERS = (
    "2 cups flour; 1 tsp baking soda; 1 cup buttermilk; 2 eggs; 2 pears; 2 tbsp butter",
    "Combine the flour and baking soda in a large bowl.\n"
    "Whisk the buttermilk and eggs into the flour mixture until no lumps remain in the batter.\n"
    "Add the grated pears and mix well.\n"
    "Melt the butter in a skillet. Make them big or small, up to you.\n"
    "Pour the batter into the skillet and fry for 3 minutes.",
)
SOUP = (
    "2 tbsp oil; 2 celery stalks; 1 cup lentils; 1 l stock; 50 g Parmesan",
    "Chop the celery.\nHeat the oil in a pot and fry the celery for 5 minutes.\nAdd the lentils.\n"
    "Add the stock and simmer the soup for 30 minutes.\nMeanwhile, grate the Parmesan.\n"
    "Serve the soup with the Parmesan.",
)
ROLLS = (
    "3 cups flour; 1 cup milk; 60 g butter, divided; 2 onions",
    "Mix the flour, milk and half the butter.\nKnead the dough for 10 minutes.\nLet the dough rise for an hour.\n"
    "Roll out the dough.\nFry the onions in the remaining butter.",
)
ROAST = (
    "4 parsnips; 50 g cheese",
    "Heat the oven to 200C.\nBoil the parsnips for 5 minutes.\nArrange the parsnips on a tray.\n"
    "Roast the parsnips for 30 minutes.",
)


@pytest.fixture(scope="module")
def asked(annotator):
    def ask(text):
        return [q for q in generate(annotator.annotate([written(*text)])[0]) if q.status == "kept"]

    return {text: ask(text) for text in (FRITTERS, SOUP, ROLLS, ROAST)}


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        (FRITTERS, "What do you add the pears to?", "the batter"),
        (FRITTERS, "What goes into the flour mixture?", "the flour and baking soda"),
        (
            FRITTERS,
            "What is already in the large bowl when you add the pears?",
            "the flour, baking soda, buttermilk and eggs",
        ),
        (
            FRITTERS,
            "How do you make the batter?",
            "by combining the flour and baking soda, whisking in the buttermilk and eggs, then adding the pears",
        ),
        (SOUP, "How long do you simmer the soup?", "for 30 minutes"),
        (SOUP, "What can you do while the soup is simmering?", "grate the Parmesan"),
        (SOUP, "What do you use to chop the celery?", "a knife"),
        (ROLLS, "Which ingredient is used both in the dough and to fry the onions?", "the butter"),
        (ROLLS, "What do you do to the dough between kneading it and rolling it out?", "let it rise for an hour"),
        (ROAST, "What is the total stated cooking time for the parsnips?", "35 minutes"),
        (ROAST, "At what temperature do you roast the parsnips?", "at 200C"),
    ],
)
def test_asks(asked, text, question, answer):
    assert [q.answer for q in asked[text] if q.question == question] == [answer]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (FRITTERS, ["To what extent", "spoon", "whisks", "up to you", "? well", "actions", "second bowl"]),
        (SOUP, ["celery mixture", "parmesan", "with the knife", "knives"]),
        (ROLLS, ["in the bowl?", "bowls"]),
    ],
)
def test_never_says(asked, text, words):
    lines = [f"{q.question} {q.answer}" for q in asked[text]]
    assert len(lines) > 10 and [line for line in lines if any(word in line for word in words)] == []


def test_no_wording_comes_twice_and_no_count_is_one(asked):
    for questions in asked.values():
        assert max(Counter(q.question for q in questions).values()) == 1
    counts = {q.answer for questions in asked.values() for q in questions if q.family == "cardinality"}
    assert counts and counts.isdisjoint(("1", "one", "once"))


def kept(steps, **options):
    return [q for q in generate(recipe(steps), Options(**options)) if q.status == "kept"]


def test_a_vessel_is_accepted_by_its_other_names():
    questions = kept("Heat the [oil] in a [skillet|H]. Fry the [tofu].", families=("implicit",))
    (where,) = (q for q in questions if q.question == "Where do you fry the tofu?")
    assert {"in the skillet", "in the pan"} <= set(where.answers)


def test_an_annotators_label_is_a_name_only_in_the_papers_style():
    steps = "Mix[Result=goo] the [flour], [eggs] and [milk]. Chill[Drop=goo] for an hour."
    natural, paper = (" ".join(q.question + q.answer for q in kept(steps, style=s)) for s in ("natural", "paper"))
    assert "for an hour" in natural and "goo" not in natural and "goo" in paper


def test_more_adjuncts_add_variants():
    steps = "Fry the [leeks] in a [wok|H] with the [ham] for 5 minutes."
    fewest, every = ({q.question for q in kept(steps, adjuncts=mode)} for mode in ("auto", "every"))
    assert "How long do you fry the leeks?" in fewest < every


@pytest.mark.parametrize("style", ["natural", "paper"])
def test_the_samples_exercise_every_family_and_subset(samples, style):
    questions = [q for document in samples for q in generate(document, Options(style=style)) if q.status == "kept"]
    assert {q.family for q in questions} == set(FAMILIES)
    assert {q.subset for q in questions} == set(SUBSETS)
    assert {q.subset for q in questions if q.family in ("event_order", "unanswerable")} == {"extra"}
