"""One question at two moments, with different answers."""

from dataclasses import replace

import pytest

from tests.markup import recipe
from workbench.competence import Options, generate
from workbench.competence.generation import questions_of
from workbench.competence.pairing import pairs_of
from workbench.competence.remembered_prepositions import Remembered, key_of
from workbench.quiz.forms import Forms
from workbench.recipes.kitchen.simulation import cook

SOUP = "Melt the [butter] in a [pot|H]. Add the [leeks]. Add the [stock]."
PASTA = "Boil the [pasta] in a [pot|H]. Transfer the [pasta] to a [baking dish|H]. Add the [cheese]."


def kept(document, options):
    return [question for question in generate(document, options) if question.status == "kept"]


def pairs_in(document, options, questions):
    return pairs_of(Forms(document, options).drafted, questions)


def test_questions_are_drafted_again_with_the_prepositions_that_a_masked_model_chose(monkeypatch, tmp_path):
    class Under(Remembered):
        def choose(self, gaps):
            self.add({key_of(gap): "under" for gap in gaps})
            return super().choose(gaps)

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    document, options = recipe("Chop[Habitat=board] the [leeks]."), Options(style="paper", prepositions="bert")
    questions = questions_of(cook(document), options, Under(options.masked_model))
    assert any("under the board" in question.question for question in questions)
    assert Forms(document, options).drafted.keys() >= {question.id for question in questions}


def paired(steps, style="natural"):
    document, options = recipe(steps), Options(style=style)
    questions = kept(document, options)
    words = {question.id: f"{question.question} {question.answer}" for question in questions}
    return [(words[earlier], words[later]) for earlier, later in pairs_in(document, options, questions)]


@pytest.mark.parametrize(
    ("steps", "earlier", "later"),
    [
        (
            SOUP,
            "What is already in the pot when you add the leeks? the butter",
            "What is already in the pot when you add the stock? the butter and leeks",
        ),
        (
            "Heat the [oil] in a [pan|H]. Fry the [onions]. Add the [rice], [stock], [peas] and [mint].",
            "What is already in the pan when you add the onions? the oil",
            "What is already in the pan when you add the rice? the oil and onions",
        ),
        (
            "Fry the [leeks] in a [pot|H]. Add the [stock]. Add the [peas]. Add the [cream] and [mint].",
            "Which ingredients have yet to go into the pot after you fry the leeks? the stock, peas, cream and mint",
            "Which ingredients have yet to go into the pot after you add the stock? the peas, cream and mint",
        ),
        (
            PASTA,
            "Where is the pasta just before you transfer it to the baking dish? in the pot",
            "Where is the pasta when you add the cheese? in the baking dish",
        ),
        (
            "Toss the [chicken] in a [bowl|H]. Put the [chicken] on a [baking sheet|H]. Bake the [chicken].",
            "Where is the chicken just before you put it on the baking sheet? in the bowl",
            "Where is the chicken just before you bake it? on the baking sheet",
        ),
        (
            "Bake the [crust] {Time for 10 minutes}. Bake the [crust] {Time for 25 minutes}.",
            "How long do you bake the crust the first time? for 10 minutes",
            "How long do you bake the crust the second time? for 25 minutes",
        ),
    ],
)
def test_a_pair(steps, earlier, later):
    assert (earlier, later) in paired(steps)


@pytest.mark.parametrize(
    "steps",
    [
        pytest.param(
            "Melt the [butter] in a [pot|H]. Add the [leeks]. Heat the [oil] in a [wok|H]. Add the [tofu].",
            id="two vessels",
        ),
        pytest.param(
            "Boil the [pasta] in a [small pot|H]. Transfer the [pasta] to a [large pot|H]. Add the [cheese].",
            id="'pot' is accepted for both",
        ),
        pytest.param(
            "Bake the [crust] {Time for 5 minutes}. Bake the [crust] {Time for 3 to 5 minutes}.",
            id="one time is within the other",
        ),
        pytest.param(
            "Boil the [pasta]. Transfer the [pasta] to a [baking dish|H]. Add the [cheese].",
            id="the first place is a guess",
        ),
        pytest.param(
            "Whisk the [eggs] in a [bowl|H]. Pour the [eggs] into the [flour] in a [pan|H]. Add the [milk].",
            id="the food is lost in a mixture",
        ),
    ],
)
def test_no_pair(steps):
    assert paired(steps) == []


def test_a_place_that_is_too_slight_by_itself_is_asked_only_in_a_pair():
    asked = kept(recipe("Put the [chicken] on a [baking sheet|H]. Bake the [chicken]."), Options())
    assert not any(question.rule == "location_change.before" for question in asked)


@pytest.mark.parametrize("style", ["natural", "paper"])
def test_none_is_in_two_pairs_and_the_order_given_does_not_matter(style):
    document, options = recipe(f"{SOUP} Add the [peas]. Add the [cream]."), Options(style=style)
    questions = kept(document, options)
    pairs = pairs_in(document, options, questions)
    ids = [half for pair in pairs for half in pair]
    assert pairs
    assert len(ids) == len(set(ids))
    assert pairs_in(document, options, questions[::-1] + questions) == pairs


def test_a_reworded_question_goes_unpaired():
    document = recipe(SOUP)
    questions = kept(document, Options())
    ((earlier, _),) = pairs_in(document, Options(), questions)
    edited = [replace(q, question="What do the leeks join?") if q.id == earlier else q for q in questions]
    assert pairs_in(document, Options(), edited) == []


def test_an_answer_that_a_person_accepts_for_both_parts_a_pair():
    document = recipe(SOUP)
    questions = [replace(q, answers=(*q.answers, "Butter")) for q in kept(document, Options())]
    assert pairs_in(document, Options(), questions) == []
