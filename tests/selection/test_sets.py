import re
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from workbench import api
from workbench.corpus import Evidence, Question
from workbench.selection.sets import choose


def asked(question, answer, sentence=0, quality=0.9, **fields):
    evidence = Evidence((sentence,), ((sentence, sentence + 1),))
    return Question("d", "semantic", "own", "rule", question, answer, evidence=evidence, quality=quality, **fields)


def test_three_questions_that_answer_each_other_give_one(parsed):
    questions = api.generate(parsed("Moravam numa vila três moleiros.", "pt"), api.Options(min_quality=0))
    assert len(questions) == 3 and len(choose(questions, 10)) == 1


def test_no_question_holds_the_answer_to_one_about_another_sentence():
    who, why = asked("Who sold the boat?", "the widow", 0, 0.7), asked("Why did the widow leave?", "it rained", 5)
    assert choose([who, why], 2) == [why]


def test_a_set_is_spread_over_the_text_and_in_its_order():
    first = [asked(f"What lay in box {name}?", f"{name}fish", 0, 0.9) for name in ("red", "blue", "gold")]
    last = asked("When did the ship sail?", "in May", 9, 0.85)
    assert choose([last, *first], 2) == [first[0], last]


def test_what_a_person_accepted_comes_before_the_judges_best():
    accepted = asked("When did the ship sail?", "in May", 1, 0.1, decision="accepted")
    assert choose([asked("Who sold the boat?", "the widow"), accepted], 1) == [accepted]


WORDS = st.lists(st.sampled_from("king mill boat river gold storm".split()), min_size=1, max_size=2).map(" ".join)


@given(st.lists(st.tuples(WORDS, WORDS, st.integers(0, 4), st.floats(0, 1)), max_size=12), st.integers(1, 6))
def test_any_set_is_within_its_size_and_gives_nothing_away(rows, count):
    chosen = choose([asked(f"What of the {words}?", *rest) for words, *rest in rows], count)
    assert bool(rows) <= len(chosen) <= count
    for one in chosen:
        assert not any(re.search(rf"\b{one.answer}\b", other.question) for other in chosen if other is not one)


def test_a_recipes_temperature_is_asked_once():
    preheating, baking, flour, milk = (
        replace(asked(*words, step), family="elision")
        for step, words in enumerate(
            [("Preheat to what?", "190°C"), ("Bake how hot?", "at 190°C"), ("Flour?", "1 cup"), ("Milk?", "1 cup")]
        )
    )
    assert choose([preheating, baking, flour, milk], 4) in ([preheating, flour, milk], [baking, flour, milk])
