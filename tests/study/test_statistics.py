"""The report's figures, against published and worked examples."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from tests.conftest import shared
from workbench.study.statistics import Summary, agreement, compare, compare_summaries, describe, majority


def test_the_wh_papers_t_and_d():
    result = compare_summaries(Summary(3.24, 1.32, 98), Summary(4.12, 0.86, 97))
    assert (result["student"]["t"], result["student"]["df"]) == (pytest.approx(-5.5, abs=0.05), 193)
    assert result["cohens_d"] == pytest.approx(-0.79, abs=0.005)


@pytest.mark.slow
def test_the_published_alphas_of_qg_stec(command):
    folder = shared("data/ratings")
    command("study", "import", "stec", "--items", folder / "items.csv", "--ratings", folder / "ratings.csv")
    criteria = json.loads(command("study", "report", "stec", "--json").stdout)["criteria"]
    alphas = {name: round(criterion["agreement"]["alpha"]["interval"], 3) for name, criterion in criteria.items()}
    assert alphas == {
        "relevance": 0.806,
        "questionType": 0.859,
        "correctness": 0.838,
        "ambiguity": 0.688,
        "variety": 0.904,
    }


def test_krippendorffs_own_example_with_missing_ratings():
    units = "111 2232 3333 3333 2222 1234 4444 1121 2222 555 11 3".split()
    alpha = agreement([list(map(int, unit)) for unit in units], is_a_scale=True)["alpha"]
    assert {name: round(value, 3) for name, value in alpha.items()} == {
        "nominal": 0.743,
        "ordinal": 0.815,
        "interval": 0.849,
    }


def test_fleiss_kappa_by_hand():
    # Agreement 2/3 by item, and 1/2 by chance. The item with two ratings is left out.
    result = agreement([[1, 1, 1], [2, 2, 2], [1, 1, 2], [1, 2, 2], [1, 2]], is_a_scale=False)
    assert (result["fleiss_kappa"], result["fleiss_items"], list(result["alpha"])) == (
        pytest.approx(1 / 3),
        4,
        ["nominal"],
    )


def test_the_tests_are_scipys_own():
    a, b = [1, 2, 2.5, 4, 4, 5], [3, 4.5, 5, 5]
    result, welch = compare(a, b), stats.ttest_ind(a, b, equal_var=False)
    assert tuple(result["welch"].values()) == pytest.approx((welch.statistic, welch.df, welch.pvalue))
    assert result["mann_whitney"]["u"] == 5
    assert describe(a)["ci"] == pytest.approx(list(stats.ttest_1samp(a, 0).confidence_interval()))


@pytest.mark.parametrize(
    ("scores", "winner"), [([1, 1, 2], 1), ([3], 3), ([1, 1, 2, 2], "tie"), ([1, 2, 3], "no agreement")]
)
def test_majority(scores, winner):
    assert majority(scores) == winner


def test_too_little_data_gives_no_number():
    assert describe([4]) == {"n": 1, "mean": 4, "sd": None, "ci": None, "box": None}
    assert set(compare([4], [1, 2, 3]).values()) == set(compare([5, 5], [5, 5]).values()) == {None}
    for units in ([], [[1], [2]], [[1, 2]], [[5, 5], [5, 5]]):
        result = agreement(units, is_a_scale=True)
        assert {*result["alpha"].values(), result["fleiss_kappa"]} == {None}


@given(st.lists(st.lists(st.integers(1, 5), min_size=1, max_size=4), min_size=1, max_size=8))
def test_no_scores_give_a_figure_that_is_no_number(units):
    means = [sum(unit) / len(unit) for unit in units]
    json.dumps([agreement(units, True), describe(means), compare(means, units[0])], allow_nan=False)
