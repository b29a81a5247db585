import pytest

from workbench.corpus.study import Item, ModelRater, Rating, Study
from workbench.study.model_agreement import model_figures
from workbench.study.panels import Panel, model_rater_name
from workbench.study.statistics import rank_correlation, share, two_rater_agreement

RUBRIC = {"criteria": {"tone": {"best": "high", "points": {"1": "", "2": "", "3": ""}}}}


def test_cohens_kappa_is_that_of_the_textbook_table():
    pairs = [("yes", "yes")] * 20 + [("yes", "no")] * 5 + [("no", "yes")] * 10 + [("no", "no")] * 15
    assert two_rater_agreement(pairs) == pytest.approx({"items": 50, "same": 0.7, "cohens_kappa": 0.4})


@pytest.mark.parametrize("pairs", [[], [(1, 2)], [(1, 1)] * 5])
def test_no_figure_comes_of_too_little_or_no_variation(pairs):
    assert two_rater_agreement(pairs)["cohens_kappa"] is None and rank_correlation(pairs) is None


def test_a_share_has_wilsons_interval():
    assert share(8, 10)["ci"] == pytest.approx([0.49, 0.943], abs=0.001) and share(1, 2)["ci"] is None


def test_a_model_is_compared_on_the_items_that_both_rated():
    scores = {"a": "33 3", "b": "11 1", "c": "22 3", "tie": "13 2", "failed": "33 ", "unseen": " 1"}
    people, of_model = [], []
    for item, written in scores.items():
        peoples, models = written.split(" ")
        people += [Rating(item, rater, "tone", int(score)) for rater, score in zip("xy", peoples, strict=False)]
        of_model += [Rating(item, "m (model)", "tone", int(score)) for score in models]
    study = Study("s", RUBRIC, tuple(Item(item, "", "") for item in scores), dict.fromkeys("xy", tuple(scores)))
    model = ModelRater("m (model)", {}, tuple(of_model), {"failed": "refused"})
    figures = model_figures(Panel(study, people, [model]), model)
    tone = figures["agreement"]["tone"]
    assert (figures["rated"], figures["failures"], tone["items"], tone["bias"]) == (5, {"refused": 1}, 4, 0.25)
    assert tone["majority"] == pytest.approx({"items": 3, "same": 2 / 3, "cohens_kappa": 0.5})
    assert tone["spearman"] == pytest.approx(5 / 6)
    passing = {"items": 4, "same": 0.75, "cohens_kappa": 0.5, "by_people": 1, "by_model": 2, "by_both": 1}
    assert figures["passing"] == pytest.approx(passing)


@pytest.mark.parametrize(
    ("model", "taken", "name"),
    [
        ("qwen3", ["qwen3"], "qwen3 (model)"),
        ("qwen3", ["Qwen3 (model)"], "qwen3 (model 2)"),
        ("qwen3 (model 2)", [], "qwen3 (model 2)"),
        ("qwen3 (model)", ["qwen3 (model)"], "qwen3 (model 2)"),
    ],
)
def test_a_model_raters_name_is_marked_and_its_own(model, taken, name):
    assert model_rater_name(model, taken) == name
