import pytest

from workbench import api


@pytest.mark.parametrize(
    ("language", "text", "answer", "valid"),
    [
        ("en", "Wren finished the cathedral in 1710.", "in 1710", ("in 1710", "1710")),
        ("en", "Wren finished the cathedral after 1710.", "after 1710", ("after 1710",)),
        ("pt", "Wren terminou a catedral em 1710.", "em 1710", ("em 1710", "1710")),
    ],
)
def test_an_answer_is_right_without_an_opening_word_that_adds_nothing(parsed, language, text, answer, valid):
    questions = api.generate(parsed(text, language), api.Options(min_quality=0))
    assert {question.answers for question in questions if question.answer == answer} == {valid}
