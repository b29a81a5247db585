from dataclasses import replace

from tests.markup import recipe
from workbench.competence import generate
from workbench.corpus import Evidence, Question
from workbench.corpus.plain_names import answer_in_words, why_in_words

ASKED = Question("test", "semantic", "own", "place", "Where did Ana sleep?", "in the barn")


def test_a_passages_notation_is_shown_only_on_request():
    plain = ("sentence 2 says “She has two”", "“she” is Ana")
    notation = ("sentence 2, restated as “Ana slept”, has a0-v-loc", "that matches a0-v-loc, with loc as the answer")
    question = replace(ASKED, evidence=Evidence(reasoning=(*plain, *notation)))
    assert why_in_words(question) == "; ".join(plain)
    assert why_in_words(question, shows_details=True) == "; ".join((*plain, *notation))


def test_a_missing_answer_is_said_in_words():
    unanswered = replace(ASKED, answer="")
    assert answer_in_words(unanswered) == "(the text does not say)"
    assert answer_in_words(replace(unanswered, status="human")) == "(no answer given)"


def test_a_reason_gives_a_foods_ingredients_and_no_other_name_for_it():
    document = recipe("Mix[Result=flour mixture] the [flour] and [milk]. Add the [salt]. Rest the [batter|I].")
    reasons = {question.question: why_in_words(question) for question in generate(document)}
    assert reasons["What do you add the salt to?"].endswith("after “mix” in step 1, the food holds flour and milk")
    assert reasons["What goes into the batter?"] == "“mix” in step 1 brings flour and milk; “add” in step 2 brings salt"
