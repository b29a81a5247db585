"""The terminal app."""

from pathlib import Path

__all__ = ["run"]


def run(store: Path, rater: str) -> None:
    """Open the app on a store, saving scores under the rater's name."""
    from workbench.store._store import Tables

    from ._app import Workbench

    with Tables(store) as tables:
        app = Workbench(tables, rater)
        app.run()
    if app.return_code:
        raise SystemExit(app.return_code)
