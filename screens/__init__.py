"""The terminal app."""

from pathlib import Path

__all__ = ["run"]


def run(store: Path, rater: str) -> None:
    """Open the app on a store, saving scores under the rater's name."""
    from workbench.store.store import Tables

    from .app import Workbench

    with Tables(store) as tables:
        Workbench(tables, rater).run_as_configured()
