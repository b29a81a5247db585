"""Runs' figures, laid out as tables."""

from collections.abc import Mapping

from workbench.corpus.table import Table
from workbench.qa.report import Figures

_NONE = "n/a"
_INTERVALS = "Intervals are 95%, by a bootstrap over documents."


def tables(runs: Mapping[str, Figures]) -> list[Table]:
    found = [_table_8(runs)] * bool(runs)
    for name, run in runs.items():
        found += [_scores(name, run), _floors(name, run), *_by_reach(name, run)]
    return found


def _pair(figures: Figures | None) -> list[str]:
    return [f"{figures[key]:.1f}" if figures else "-" for key in ("exact", "f1")]


def _with_interval(figures: Figures, key: str) -> list[str]:
    return [f"{figures[key]:z.1f}", "{:z.1f} to {:z.1f}".format(*figures["ci"][key]) if figures["ci"] else _NONE]


def _rows(run: Figures) -> dict[str, Figures]:
    return dict(run["families"]) | {"all": run["all"]}


def _table_8(runs: Mapping[str, Figures]) -> Table:
    families = dict.fromkeys([*(family for run in runs.values() for family in run["families"]), "all"])
    rows = [["EM / F1", *runs]]
    for family in families:
        rows.append(
            [family, *(" / ".join(_pair(own)) if (own := _rows(run).get(family)) else "-" for run in runs.values())]
        )
    if any(run["paper"] for run in runs.values()):
        rows.append(["paper, all", *(" / ".join(_pair(run["paper"].get("all"))) for run in runs.values())])
    return Table("Exact match and F1 by family (Table 8)", rows)


def _scores(name: str, run: Figures) -> Table:
    rows = [["", "n", "EM", "interval", "F1", "interval", *["paper EM", "F1"] * bool(run["paper"])]]
    for family, own in _rows(run).items():
        papers = _pair(run["paper"].get(family)) * bool(run["paper"])
        rows.append(
            [family, f"{own['questions']:,}", *_with_interval(own, "exact"), *_with_interval(own, "f1"), *papers]
        )
    few = f" {_NONE}: too few documents." * any(_NONE in row for row in rows)
    return Table(f"{name}: {run['description']}", rows, note=_INTERVALS + few)


def _floors(name: str, run: Figures) -> Table:
    rows = [["", "EM", "any order", "frequent EM", "F1", "no context EM", "F1"]]
    for family, own in _rows(run).items():
        floors = [*_pair(own["most_frequent"]), *_pair(own["without_context"])]
        rows.append([family, f"{own['exact']:.1f}", f"{own['any_order']:.1f}", *floors])
    note = "Any order also accepts a list's items in another order."
    note += " The floors are each family's most frequent answer, and the model with no context."
    return Table(f"{name}: lists, and two floors", rows, note=note)


def _by_reach(name: str, run: Figures) -> list[Table]:
    rows = [["steps", "n", "EM", "interval", "F1", "interval"]]
    for reach, own in run["reach"].items():
        rows.append([reach, f"{own['questions']:,}", *_with_interval(own, "exact"), *_with_interval(own, "f1")])
    return [Table(f"{name}: by the steps from the event to its furthest evidence", rows)] * bool(run["reach"])


def comparison_tables(first: str, second: str, found: Figures) -> list[Table]:
    right = found["right"]
    counts = [["", f"{second} right", "wrong"], [f"{first} right", str(right["both"]), str(right["first"])]]
    counts.append(["wrong", str(right["second"]), str(right["neither"])])
    gain = found["gain"] | {"ci": found["ci"]}
    gains = [
        [label, *_with_interval(gain, key)]
        for key, label in (("exact", "EM"), ("f1", "F1"), ("any_order", "any order"))
    ]
    return [
        Table(f"The {found['questions']:,} questions that both answered", counts),
        Table(f"{second} less {first}", [["", "points", "interval"], *gains], note=_INTERVALS),
    ]
