"""A study's report for reading on a screen: the outcome first, in plain names, and nothing that is empty."""

from dataclasses import replace
from textwrap import wrap

from workbench.corpus.plain_names import plain_name, plain_subset
from workbench.corpus.question import ALL_FAMILIES
from workbench.corpus.table import Table
from workbench.study import tables
from workbench.study.statistics import Figures

_NARROWEST_QUESTION = 24
_BLANK = {"", tables.NONE}


def overview(report: Figures, width: int) -> list[Table]:
    report = _in_plain_names(report)
    listed = [_items(report, key, width) for key in tables.LISTS if report[key]]
    outcome = [tables.raters(report), *tables.passed(report)]
    detail = [*tables.of_the_criteria(report), *tables.biases(report)]
    summary, *others = tables.all_labelled([tables.summary(report), *outcome], report)
    others += [*tables.all_labelled(listed, report), *tables.models(report), *tables.all_labelled(detail, report)]
    return [summary, *(table for table in map(_without_blanks, others) if table.rows)]


def plotted(report: Figures) -> Figures:
    """With only the criteria that have enough items for a box."""
    report = _in_plain_names(report)
    criteria = {name: c for name, c in report["criteria"].items() if "overall" in c and c["overall"]["box"]}
    return report | {"criteria": criteria}


def _in_plain_names(report: Figures) -> Figures:
    within_subsets = [row for row in report["families"] if row["subset"] is not None and row["family"]]
    # Unless a family is in several subsets, the table of subsets only repeats that of families.
    repeats = len({(row["source"], row["family"]) for row in within_subsets}) == len(within_subsets)
    families = [
        row | {"family": _family(row["family"]), "subset": row["subset"] and plain_subset(row["subset"])}
        for row in report["families"]
        if row["subset"] is None or not repeats
    ]
    criteria = {name: _criterion(criterion) for name, criterion in report["criteria"].items()}
    return report | {"families": families, "criteria": criteria}


def _family(name: str | None) -> str | None:
    return plain_name(name) if name in ALL_FAMILIES else name


def _criterion(criterion: Figures) -> Figures:
    """An aspect is a family here, as elsewhere in the app. A group of one item, or of all, says nothing new."""
    if "overall" not in criterion:
        return criterion
    by = criterion["by"]
    named = {
        "source": by.get("source", {}),
        "family": {_family(name): group for name, group in (by.get("family", {}) | by.get("aspect", {})).items()},
        "subset": {plain_subset(name): group for name, group in by.get("subset", {}).items()},
    }
    telling = {
        grouping: {name: group for name, group in groups.items() if 1 < group["n"] < criterion["overall"]["n"]}
        for grouping, groups in named.items()
    }
    comparisons = [pair | {"a": _family(pair["a"])} for pair in criterion["comparisons"]]
    return criterion | {"by": telling, "comparisons": comparisons}


def _items(report: Figures, key: str, width: int) -> Table:
    """A long question goes on in the rows below."""
    title, measure, heading, note = tables.LISTS[key]
    header = ["family", "outcome", heading]
    beside = [[_made_by(item), item["standing"], f"{item[measure]:.0%}"] for item in report[key]]
    taken = sum(max(map(len, column)) + 2 for column in zip(header, *beside, strict=True))
    rows = [["question", *header]]
    for item, cells in zip(report[key], beside, strict=True):
        lines = wrap(item["question"], max(width - taken, _NARROWEST_QUESTION))
        rows += [[lines[0] if lines else "", *cells], *([line, "", "", ""] for line in lines[1:])]
    return Table(title, rows, len(rows[0]), note)


def _made_by(item: Figures) -> str:
    family = item["rule"].partition(".")[0]
    return plain_name(family) if family in ALL_FAMILIES else str(item["source"] or item["rule"])


def _without_blanks(table: Table) -> Table:
    """Without the rows and columns that have no figure, and with no rows at all if none is left."""
    body = [row for row in table.rows[1:] if _has_a_figure(row[table.labels :])]
    if not body:
        return replace(table, rows=[])
    filled = [n for n, cells in enumerate(zip(*body, strict=True)) if set(cells) - _BLANK]
    rows = [[row[n] for n in filled] for row in (table.rows[0], *body)]
    note = table.note if any(tables.NONE in row for row in rows) else table.note.replace(tables.TOO_LITTLE, "")
    return Table(table.title, rows, sum(n < table.labels for n in filled), note.strip())


def _has_a_figure(cells: list[str]) -> bool:
    """A count of nothing is none. A table of text alone has no such cells, and keeps its rows."""
    return not cells or bool(set(cells) - _BLANK - {"0"})
