"""Cutting a recipe's step into sentences and words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.language.en.steps import sentences_of, words_of


@pytest.mark.parametrize(
    "sentences",
    [
        ["Add 2 tbsp. sugar and 1.5 oz. Parmesan.", "Stir!"],
        ["Bake for 45 min. or until set.", "Heat to 350 F.", "Serve."],
        ["Melt 3 Tbsp. Danish butter and 4 oz. Gouda.", "Roast at 400 deg. F. for an hour."],
        ["Roast at 400 deg.", "When it is brown, turn it."],
        ["Add 2 tsp.", "Stir well."],
        ["boil for 5 min.", "drain the pasta.", "enjoy"],
        ["Stir in the St. Augur cheese (it melts. Trust me) and serve."],
    ],
)
def test_sentences(sentences):
    assert sentences_of(" ".join(sentences)) == sentences


def test_words():
    assert words_of("Don't add 1/2-inch, 1½ lb.") == ["Do", "n't", "add", "1/2", "-", "inch", ",", "1½", "lb", "."]


@given(st.text("ab T1.!()'½ ").map(lambda text: " ".join(text.split())))
def test_segmenting_loses_nothing(step):
    assert " ".join(sentences_of(step)) == step
    assert "".join(words_of(step)) == step.replace(" ", "")
