"""Choosing whose ratings a study's report or items show."""

from dataclasses import dataclass

from workbench.services.studies.panels import panel_of
from workbench.store.store import Tables
from workbench.study.panels import ALL, MODELS, PEOPLE

from ..common.dialogs import Form
from ..widgets.fields import Choice

_WORDS = {PEOPLE: "people", MODELS: "all the models", ALL: "people and models"}


@dataclass
class WhoseRatings:
    study: str
    rated_by: str = ""

    def has_a_choice(self, store: Tables) -> bool:
        return bool(store.studies.model_ratings(self.study).settings())

    def remark(self, store: Tables) -> str:
        """For the status line."""
        if not self.has_a_choice(store):
            return ""
        rated_by = self.rated_by or (PEOPLE if store.studies.queues(self.study) else MODELS)
        return f" · by {_WORDS.get(self.rated_by, rated_by)}"

    def form(self, store: Tables) -> Form:
        panel = panel_of(store, self.study, self.rated_by)
        choice = Choice({name: _WORDS.get(name, name) for name in panel.choices}, panel.rated_by)

        def accept() -> None:
            self.rated_by = choice.value

        return Form("Whose ratings count?", {"Rated by": choice}, accept)
