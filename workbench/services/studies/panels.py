from workbench.store.store import Tables
from workbench.study.panels import Panel


def panel_of(store: Tables, name: str, rated_by: str = "") -> Panel:
    studies = store.studies
    panel = Panel(studies.get(name), studies.ratings(name).current(), studies.model_ratings(name).raters())
    return panel.of(rated_by)
