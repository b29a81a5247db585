"""How far a model rater agrees with a study's people, on the items that both rated."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from workbench.corpus.study import ModelRater
from workbench.study.outcomes import Outcome
from workbench.study.panels import PEOPLE, Panel
from workbench.study.rubric import Criterion, rubric_of
from workbench.study.statistics import Figures, majority, rank_correlation, two_rater_agreement

_Pairs = Sequence[tuple[Outcome, Outcome]]  # of one item: by the people, and by the model


def model_figures(panel: Panel, model: ModelRater) -> Figures:
    """Decisions play no part: ratings are compared with ratings."""
    rubric, by_model = rubric_of(panel.study.rubric), panel.of(model.name).outcomes()
    pairs = [pair for pair in zip(panel.of(PEOPLE).outcomes(), by_model, strict=True) if all(o.scores for o in pair)]
    return {
        "settings": model.settings,
        "rated": sum(bool(outcome.scores) for outcome in by_model),
        "failures": dict(sorted(Counter(model.failures.values()).items())),
        "agreement": {criterion.name: _on_criterion(criterion, pairs) for criterion in rubric.criteria},
        "passing": _on_passing([criterion for criterion in rubric.criteria if criterion.passes], pairs),
    }


def _on_criterion(criterion: Criterion, pairs: _Pairs) -> Figures:
    scores = [(people.of(criterion), model.of(criterion)) for people, model in pairs]
    both = [(peoples, models[0]) for peoples, models in scores if peoples and models]
    votes = [(majority(peoples), score) for peoples, score in both]
    figures = {"items": len(both), "majority": two_rater_agreement([v for v in votes if isinstance(v[0], int)])}
    if not criterion.is_a_scale:
        return figures
    means = [(fmean(peoples), score) for peoples, score in both]
    bias = fmean(score - mean for mean, score in means) if len(means) > 1 else None
    return figures | {"spearman": rank_correlation(means), "bias": bias}


def _on_passing(deciding: Sequence[Criterion], pairs: _Pairs) -> Figures:
    """An item that lacks a score fails for that alone, so it is left out."""
    whole = [pair for pair in pairs if deciding and all(o.of(criterion) for o in pair for criterion in deciding)]
    verdicts = [(people.passed, model.passed) for people, model in whole]
    return two_rater_agreement(verdicts) | {
        "by_people": sum(people for people, _ in verdicts),
        "by_model": sum(model for _, model in verdicts),
        "by_both": sum(map(all, verdicts)),
    }
