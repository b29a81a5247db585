"""An evaluation of the judge, as tables."""

from collections.abc import Mapping
from typing import Any

from workbench.corpus.table import Table


def headline(name: str, figures: Mapping[str, Any]) -> str:
    auc = "no AUC, since all were judged alike" if figures["auc"] is None else f"AUC {figures['auc']:.2f}"
    return f"{name}: {figures['questions']:,} rated, {figures['usable']:.0%} usable, {auc}"


def calibration_table(figures: Mapping[str, Any]) -> Table:
    rows = [
        [f"{b['from']:.1f} to {b['to']:.1f}", f"{b['questions']:,}", f"{b['quality']:.0%}", f"{b['usable']:.0%}"]
        for b in figures["bands"]
    ]
    return Table("Calibration", [["Quality", "Questions", "Expected", "Usable"], *rows])


def yield_table(figures: Mapping[str, Any]) -> Table:
    points = figures["curve"][::-2][::-1]
    rows = [[f"{point['kept']:.0%}", f"{point['line']:.2f}", f"{point['usable']:.0%}"] for point in points]
    return Table("Usable share against yield", [["Kept", "Least quality", "Usable"], *rows])


def evaluation_text(groups: Mapping[str, Mapping[str, Any]]) -> str:
    parts = []
    for name, figures in groups.items():
        parts += [headline(name, figures), *("\n".join(t(figures).lines()) for t in (calibration_table, yield_table))]
    return "\n\n".join(part.strip("\n") for part in parts)
