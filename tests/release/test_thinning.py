from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.corpus import Question
from workbench.release import thinning
from workbench.release.guessing import guesses, right_by_the_commonest
from workbench.release.items import Item, Terms

TERMS = Terms(name="v1")


def item(document, question, answer, family="elision", pair="", split="train", others=(), **fields):
    answers = (answer, *others) if answer else ()
    return Item(Question(str(document), family, "hidden", "rule", question, answer, answers, **fields), split, pair)


def unguessable(count, **fields):
    return [item(f"other{n}", f"What goes into dish{n}?", f"food{n}", **fields) for n in range(count)]


def reasons(removed):
    return Counter(reason for _, reason in removed)


def test_no_answer_suits_more_than_a_tenth_of_its_family():
    ones = [item(n, f"Count{n}?", f"{n} or one" if n % 2 else "one", others=["1"]) for n in range(80)]
    kept, removed = thinning.thinned(ones + unguessable(45), TERMS)
    assert sum("1" in i.question.answers for i in kept) in (4, 5) and len(kept) + len(removed) == 125
    assert right_by_the_commonest([i.question for i in kept]) <= len(kept) / 10
    assert reasons(removed)[thinning.ANSWER_TOO_COMMON] >= 75


def test_a_family_with_few_answers_is_levelled_and_not_emptied():
    answers = ["one"] * 60 + ["two"] * 12 + ["three"] * 6
    levelled = thinning._levelled([item(n, f"Count{n}?", answer) for n, answer in enumerate(answers)])
    assert Counter(i.question.answer for i in levelled) == {"one": 6, "two": 6, "three": 6}


def test_what_the_question_alone_tells_is_thinned_but_not_to_nothing():
    tools = {"chop": "a knife", "grate": "a grater", "whisk": "a whip", "mash": "a masher", "sift": "a sieve"}
    obvious = [item(n, f"What do you use to {verb} it?", tool) for verb, tool in tools.items() for n in range(8)]
    assert all(guess.is_right for guess in guesses([i.question for i in obvious]).values())
    kept, removed = thinning.thinned(obvious + unguessable(100), TERMS)
    assert 100 < len(kept) <= 106 and set(reasons(removed)) == {thinning.GUESSED}


def test_a_document_does_not_help_to_guess_its_own_questions():
    own = [item("a", f"What do you use to chop the leek{n}?", "a knife").question for n in range(5)]
    assert not any(guess.is_right for guess in guesses(own).values())


def test_choices_whose_right_option_is_always_the_same_are_thinned_towards_chance():
    def choice(document, question, answer, *wrong):
        return item(document, question, answer, form="choice", choices=(*wrong, answer))

    obvious = [choice(n, f"Tool for job{n % 20}?", f"tool{n % 20}", "x", "y", "z") for n in range(100)]
    hard = [choice(f"other{n}", f"Food{n}?", f"food{n}", f"p{n}", f"q{n}", f"r{n}") for n in range(60)]
    kept, _ = thinning.thinned(obvious + hard, TERMS)
    assert 0.15 < sum(guess.is_right for guess in guesses([i.question for i in kept]).values()) / len(kept) <= 0.26


@pytest.mark.parametrize(
    ("question", "answer", "stays"),
    [
        ("Which comes first, frying the eggs or boiling the rice?", "frying the eggs", False),
        ("Which of these is not yet in the pot: the peas, the rice or the leeks?", "the rice", False),
        ("How much rice is in the pot?", "ice", True),
        ("Why did it close?", "", False),
    ],
)
def test_an_open_question_must_have_an_answer_that_it_does_not_offer(question, answer, stays):
    assert bool(thinning.thinned([item("a", question, answer)], TERMS)[0]) == stays


def test_a_documents_pairs_go_first_and_then_its_families_take_turns():
    many = [item("a", f"Amount{n}?", f"{n} g", quality=0.9) for n in range(10)]
    rare = [item("a", "Tool?", "tongs", "implicit", quality=0.5)]
    pair = [item("a", f"In the pot at {n}?", f"food{n}", "habitat_state", "p", quality=0.5) for n in range(2)]
    kept, removed = thinning.thinned(many + rare + pair, Terms(name="v1", per_document=4))
    assert kept[1:] == rare + pair and reasons(removed) == {thinning.OVER_THE_CAP: 9}


def test_half_a_pair_is_an_ordinary_question():
    halves = [item("a", "Is it the pan or the pot?", "the pan", pair="p"), item("a", "Where next?", "a dish", pair="p")]
    assert thinning.thinned(halves, TERMS)[0] == [halves[1]._replace(pair="")]


WORDS = st.sampled_from(["pan", "pot", "one", "two", "the", "½"])
ITEMS = st.builds(
    item,
    st.integers(0, 4),
    st.lists(WORDS, max_size=4).map(" ".join),
    WORDS | st.just(""),
    st.sampled_from(["elision", "unanswerable"]),
    split=st.sampled_from(["train", "test"]),
)


@settings(max_examples=40)
@given(st.lists(ITEMS, max_size=30, unique_by=lambda i: i.question.id), st.integers(1, 5))
def test_every_question_stays_or_has_a_reason_whatever_its_place(items, most):
    terms = Terms(name="v1", per_document=most)
    kept, removed = thinning.thinned(items, terms)
    assert Counter(kept) + Counter(gone for gone, _ in removed) == Counter(items)
    assert all(count <= most for count in Counter(i.question.document for i in kept).values())
    assert set(thinning.thinned(items[::-1], terms)[0]) == set(kept)
