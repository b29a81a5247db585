"""The app of `study rate`."""

from typing import ClassVar

from workbench.corpus.study import Study
from workbench.store.store import Tables

from .app import Workbench
from .studies.rating import RatingScreen


class RatingApp(Workbench):
    """For `study rate`: nothing lies under the rating screen."""

    MODES: ClassVar = {}
    DEFAULT_MODE = "_default"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, store: Tables, study: Study, rater: str) -> None:
        super().__init__(store, rater)
        self.rating = RatingScreen(store, study, rater, is_alone=True)

    def get_default_screen(self) -> RatingScreen:
        return self.rating

    async def watch_jobs(self) -> None:
        """They are not the rater's concern."""


def rate_study(store: Tables, study: Study, rater: str) -> str:
    app = RatingApp(store, study, rater)
    app.run_as_configured()
    return f"{study.name}: {app.rating.progress}, and saved."
