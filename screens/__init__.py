"""The terminal app."""

import os
from pathlib import Path

__all__ = ["run"]


def run(store: Path, rater: str) -> None:
    """Open the app on a store, saving scores under the rater's name."""
    # Textual reads this on import. At its usual 60, a screen that is ready waits 17 ms to be painted.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    from workbench.store.store import Tables

    from .app import Workbench

    with Tables(store) as tables:
        Workbench(tables, rater).run_as_configured()
