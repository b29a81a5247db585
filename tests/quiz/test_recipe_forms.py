"""The forms of a recipe's questions."""

from dataclasses import replace

import pytest

from tests.kitchens import written
from tests.quiz.texts import LISTED, STEPS, in_form
from workbench import api
from workbench.corpus import InputError
from workbench.quiz.forms import Forms
from workbench.quiz.words import quiz_words


@pytest.fixture(scope="module")
def recipe(annotator):
    return annotator.annotate([written(LISTED.replace("\n", " "), STEPS)])[0]


@pytest.fixture(scope="module")
def choices(recipe):
    return in_form(recipe, "choice")


@pytest.mark.parametrize(
    ("asked", "answer", "others"),
    [
        ("What quantity of lentils do you add?", "200 g", {"50 g", "100 g", "500 g"}),
        (
            "How long do you fry the onion and carrots?",
            "for 5 minutes",
            {"for 12 minutes", "for 20 minutes", "for 30 minutes"},
        ),
        (
            "Over what heat do you fry the onion and carrots?",
            "over high heat",
            {"over low heat", "over medium-low heat", "over medium heat"},
        ),
        (
            "Which of these is not yet in the pot when you simmer the mixture: "
            "the spinach, the paprika or the tomato paste?",
            "the spinach",
            {"the paprika", "the tomato paste"},
        ),
    ],
)
def test_a_choice(choices, asked, answer, others):
    assert (choices[asked].answer, set(choices[asked].choices)) == (answer, {answer, *others})


def test_the_same_amount_in_another_unit_is_no_distractor(choices):
    assert "3 tsp" not in choices["How much tomato paste do you stir in?"].choices
    assert "1 tbsp" not in choices["How much paprika do you stir in?"].choices


def test_an_open_ended_time_stays_open(choices):
    assert choices["How long do you boil the potatoes?"] is None


def test_what_is_already_in_the_pot_is_set_against_what_comes_later(choices):
    question = choices["What is already in the pot when you stir in the cumin, paprika and tomato paste?"]
    assert question.answer == "the olive oil, onion and carrots"
    for choice, why in zip(question.choices, question.why_false, strict=True):
        assert choice.count(",") == 1
        assert ("is not used until " in why) == (choice != question.answer)


def test_two_steps_become_several_of_which_the_answer_is_first(choices):
    question = choices["Which comes first, adding the lentils or adding the spinach?"]
    later = {"adding the spinach", "beating the eggs", "crumbling the feta"}
    assert (question.question, question.answer) == ("Which of these comes first in the recipe?", "adding the lentils")
    assert len(question.choices) == 4 and set(question.choices) - later == {question.answer}


def test_a_recipe_with_one_time_and_one_amount_offers_no_others(annotator):
    (recipe,) = annotator.annotate([written("400 g rice", "Boil the rice for 17 minutes.")])
    choices = in_form(recipe, "choice")
    assert "How long do you boil the rice?" in choices and not any(choices.values())


def test_a_statement_is_false_by_another_line_or_step(recipe):
    verdicts = {}
    for seed in range(8):
        statement = in_form(recipe, "true_false", seed=seed)["How long do you simmer the mixture?"]
        verdicts[statement.question] = statement.answer
    assert verdicts == {
        "True or false: You simmer the mixture for 20 minutes.": "True",
        "True or false: You simmer the mixture for 30 minutes.": "False",
    }


@pytest.mark.parametrize(
    ("asked", "sentence", "spellings"),
    [
        ("How much olive oil do you heat?", "The recipe calls for _____ of olive oil.", {"2 tbsp", "2 tablespoons"}),
        ("How many eggs do you beat?", "The recipe calls for _____ eggs.", {"two", "2"}),
        ("How long do you boil the potatoes?", "You boil the potatoes for at least _____.", {"12 minutes"}),
    ],
)
def test_a_gap(recipe, asked, sentence, spellings):
    gap = in_form(recipe, "gap")[asked]
    assert gap.question == sentence and spellings <= set(gap.answers)


def test_an_ordering(recipe):
    ordering = in_form(recipe, "ordering")["Which comes first, beating the eggs or crumbling the feta?"]
    assert ordering.steps_in_order == ["Add the spinach to the pot.", "Beat the eggs in a bowl.", "Crumble the feta."]


def test_a_doubtful_question_gets_no_statement_unless_a_person_accepts_it(recipe):
    forms, kept = Forms(recipe, api.Options()), api.generate(recipe)
    question = next(q for q in kept if q.question == "How long do you simmer the mixture?")
    assert forms.of(replace(question, quality=0.7), "true_false") is None
    assert forms.of(replace(question, quality=0.7, decision="accepted"), "true_false").form == "true_false"


def test_a_baking_pan_is_not_offered_against_the_baking_dish(annotator):
    steps = [
        "Fry the leeks in a skillet.",
        "Grease a baking pan with the oil.",
        "Whisk the eggs in a large bowl, then pour into the oiled baking dish.",
        "Bake for 30 minutes.",
    ]
    bake = annotator.annotate([written("2 leeks; 1 tbsp oil; 4 eggs", "\n".join(steps))])[0]
    options = api.Options(min_quality=0)
    choices = api.in_form(bake, api.generate(bake, options), "choice", options)
    offered = [" ".join(question.choices) for question in choices if "baking dish" in question.answer]
    assert offered and not any("baking pan" in text for text in offered)


def test_what_comes_later_in_the_same_step_is_said_to(annotator):
    steps = "Heat the oil in a pot. Add the onion. Add the rice.\nAdd the stock.\nAdd the peas."
    pot = annotator.annotate([written("1 tbsp oil; 1 onion; 200 g rice; 1 l stock; 100 g peas", steps)])[0]
    choice = in_form(pot, "choice")["What is already in the pot when you add the onion?"]
    reasons = dict(zip(choice.choices, choice.why_false, strict=True))
    assert reasons["the rice"].endswith("until later in step 1") and reasons["the stock"].endswith("until step 2")


def test_a_stray_brace_in_a_wording_names_its_file_and_rule(recipe, monkeypatch):
    monkeypatch.setitem(quiz_words("cooking")["choices"], "semantic_role.time", "How long {")
    with pytest.raises(InputError, match=r"quiz.toml.*semantic_role.time"):
        in_form(recipe, "choice")
