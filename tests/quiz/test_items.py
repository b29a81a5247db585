"""What holds of every form."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.quiz.texts import in_form
from workbench.corpus import Question
from workbench.corpus.question import FORMS, GAP
from workbench.quiz import items
from workbench.quiz.offers import Distractor, Offer, picked, run_near

OPEN = Question("d", "elision", "hidden", "r", "What?", "it")
TEXTS = st.lists(st.text(min_size=1, max_size=9), min_size=3, max_size=5, unique=True)
QUICK = settings(max_examples=60, derandomize=True, deadline=None)


@QUICK
@given(TEXTS, st.sampled_from(["", "A", "B"]))
def test_steps_are_never_shown_in_their_order_and_the_key_restores_it(steps, version):
    ordering = items.shuffled(items.ordering(OPEN, "Order.", steps), version)
    assert ordering.steps_in_order == steps != list(ordering.steps)


@QUICK
@given(TEXTS, st.sampled_from(["", "A", "B"]))
def test_a_reason_stays_with_its_choice(texts, version):
    choice = items.shuffled(
        items.choice(OPEN, "What?", texts[0], [Distractor(t, f"not {t}") for t in texts[1:]]), version
    )
    assert dict(zip(choice.choices, choice.why_false, strict=True)) == {texts[0]: ""} | {
        t: f"not {t}" for t in texts[1:]
    }


@QUICK
@given(st.integers(0, 40), st.integers(0, 40))
def test_a_run_has_three_to_five_steps_and_the_nearest(count, near):
    run = run_near(range(count), lambda step: abs(step - near))
    assert (3 <= len(run) <= 5 and min(near, count - 1) in run) if count >= 3 else not run


def test_neither_place_nor_size_tells_the_answer():
    offer = Offer("50 g", [Distractor(f"{n} g", "no", size=n) for n in (40, 60, 30, 70, 20, 80)], size=50)
    places, ranks = Counter(), Counter()
    for seed in range(400):
        distractors = picked(offer, "How much?", random.Random(seed))
        places[items.choice(OPEN, f"How much? {seed}", "50 g", distractors).choices.index("50 g")] += 1
        ranks[sum(distractor.size < 50 for distractor in distractors)] += 1
    assert all(70 < counts[n] < 130 for counts in (places, ranks) for n in range(4))


@pytest.mark.parametrize(
    "offer",
    [
        Offer("the pan", [Distractor("the pot", "no"), Distractor("The pan", "no")]),
        Offer("the pan", [Distractor(name, "no", frozenset({"pot"})) for name in ("the pot", "the saucepan")]),
        Offer("the pan that stands on the stove", [Distractor("a pot", "no"), Distractor("a tin", "no")]),
    ],
)
def test_too_few_that_differ_or_that_match_its_length_are_none(offer):
    assert not picked(offer, "Where?", random.Random(0))


@pytest.mark.parametrize("style", ["natural", "paper"])
@pytest.mark.parametrize("form", FORMS[1:])
def test_the_samples_forms_are_well_made(samples, form, style):
    made = [q for document in samples[:2] for q in in_form(document, form, style=style).values() if q]
    assert made
    for question in made:
        assert question.form == form and question.made_from not in ("", question.id)
        assert question.question.count(GAP) == (form == "gap")
        assert [bool(why) for why in question.why_false] == [choice != question.answer for choice in question.choices]
        assert len(set(question.choices)) == len(question.choices) and (question.answer in question.choices) == (
            form in ("choice", "true_false")
        )
