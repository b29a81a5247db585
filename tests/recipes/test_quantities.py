from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.language.en.conditions import Condition, condition
from workbench.recipes.reading.quantities import listed_amount, minutes


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("for 10 minutes", (10, 10)),
        ("for about 6-8 min", (6, 8)),
        ("for an hour", (60, 60)),
        ("for 1½ hours", (90, 90)),
        ("for another two to three minutes", (2, 3)),
        ("for two-three more minutes", (2, 3)),
        ("for 5 minutes on each side", None),
        ("overnight", None),
    ],
)
def test_minutes(words, expected):
    assert minutes(words) == expected


@pytest.mark.parametrize(
    ("line", "words", "most", "rest"),
    [
        ("2 teaspoon of salt", "2 teaspoons", 2, "salt"),
        ("about 200g rice", "200 g", 200, "rice"),
        ("Rice, 200 g", "200 g", 200, "Rice"),
        ("1-1/2 cups milk", "1-1/2 cups", Fraction(3, 2), "milk"),
        ("2-3 large leeks", "2-3", 3, "large leeks"),
        ("a pinch of mace", "a pinch", 1, "mace"),
    ],
)
def test_the_amount_of_a_line(line, words, most, rest):
    amount, remainder = listed_amount(line)
    assert (amount.words, amount.bounds[1], remainder) == (words, most, rest)


@given(st.integers(1, 500), st.integers(0, 100), st.sampled_from(["-", " - ", " to ", "–"]))
def test_any_range_of_minutes_is_read_back(least, more, dash):
    assert minutes(f"for {least}{dash}{least + more} minutes") == (least, least + more)


@given(
    st.lists(st.sampled_from([*"0 1 2/0 1/2 ½ 3.5 - to or a one cup g minutes ( ) , rice".split(), " "]), max_size=7)
)
def test_any_line_has_an_amount_that_can_be_said_or_none(pieces):
    for line in ("".join(pieces), " ".join(pieces)):
        found, time = listed_amount(line), minutes(line)
        assert found is None or (found[0].words and min(found[0].bounds) >= 0)
        assert time is None or time.least >= 0


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("golden brown", Condition.STATE),
        ("al dente", Condition.STATE),
        ("the cheese melts", Condition.CLAUSE),
        ("the edges curl", Condition.CLAUSE),
        ("a smooth paste", None),
        ("the sauce is", None),
    ],
)
def test_what_follows_an_until(words, expected):
    assert condition(words) is expected
