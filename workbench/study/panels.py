"""Whose ratings count: people's, unless a model's are asked for."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from workbench.corpus import WorkbenchError
from workbench.corpus.study import Decision, ModelRater, Rating, Study, rater_key
from workbench.study.outcomes import Outcome, outcomes
from workbench.study.rubric import rubric_of

PEOPLE, MODELS, ALL = "people", "models", "all"
_MARK = re.compile(r" \(model( \d+)?\)$")


@dataclass(frozen=True)
class Panel:
    """`rated_by` is PEOPLE, MODELS, ALL or the name of one model rater."""

    study: Study
    peoples_ratings: Sequence[Rating]
    models: Sequence[ModelRater] = ()
    rated_by: str = PEOPLE

    @property
    def counted_models(self) -> list[ModelRater]:
        return [model for model in self.models if self.rated_by in (MODELS, ALL, model.name)]

    @property
    def counts_people(self) -> bool:
        return self.rated_by in (PEOPLE, ALL)

    @property
    def queues(self) -> dict[str, tuple[str, ...]]:
        of_people = self.study.queues if self.counts_people else {}
        return {**of_people, **{model.name: model.items for model in self.counted_models}}

    @property
    def ratings(self) -> list[Rating]:
        of_people = self.peoples_ratings if self.counts_people else ()
        return [*of_people, *(rating for model in self.counted_models for rating in model.ratings)]

    @property
    def label(self) -> str:
        """What every figure from these ratings must say of them. People's need no label."""
        if not self.counted_models:
            return ""
        return "partly model-labelled" if self.counts_people and self.peoples_ratings else "model-labelled"

    @property
    def choices(self) -> list[str]:
        """The values of `rated_by` that differ in effect."""
        choices = [PEOPLE] if self.study.queues or not self.models else []
        choices += [model.name for model in self.models]
        if len(self.models) > 1:
            choices.append(MODELS)
        return [*choices, ALL] if self.study.queues and self.models else choices

    def of(self, rated_by: str) -> "Panel":
        """With no `rated_by`: people, or the models of a study that has no people."""
        if not rated_by:
            return replace(self, rated_by=MODELS if self.models and not self.study.queues else PEOPLE)
        if rated_by == MODELS and not self.models:
            raise WorkbenchError(f"no model has rated {self.study.name}; `study rate-by-model` asks one")
        if rated_by in (PEOPLE, MODELS, ALL):
            return replace(self, rated_by=rated_by)
        for model in self.models:
            if model.name in (rated_by, model_rater_name(rated_by)):
                return replace(self, rated_by=model.name)
        raise WorkbenchError(f"{self.study.name} was not rated by {rated_by!r}; choose from: {', '.join(self.choices)}")

    def outcomes(self, decisions: Mapping[str, Decision] | None = None) -> list[Outcome]:
        study = replace(self.study, queues=self.queues)
        return outcomes(study, rubric_of(study.rubric), self.ratings, decisions or {})


def model_rater_name(model: str, taken: Collection[str] = ()) -> str:
    """It says that it is a model's wherever it is shown: 'qwen3 (model)', and with other settings 'qwen3 (model 2)'."""
    stem, keys = _MARK.sub("", model), set(map(rater_key, taken))
    if stem != model and rater_key(model) not in keys:
        return model
    names = (f"{stem} (model {number})" if number > 1 else f"{stem} (model)" for number in count(1))
    return next(name for name in names if rater_key(name) not in keys)
