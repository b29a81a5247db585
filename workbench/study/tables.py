"""A report's figures, laid out as tables."""

from collections.abc import Iterator
from textwrap import shorten

from workbench.corpus.table import Table
from workbench.corpus.text import counted
from workbench.study.statistics import Figures

_NONE = "n/a"
_TOO_LITTLE = f"{_NONE}: too little data, or no variation in it."
_PASSING = "To pass, each mean must be among its passing points: by default the better half, as 4 and 5 of 5."
_QUESTION_WIDTH = 70
_MEASURES = {
    "badness": "Badness runs from 0, the best score on every criterion, to 1.",
    "dispute": "Dispute is the mean distance between two raters, from 0 to 1.",
}


def tables(report: Figures) -> list[Table]:
    standings = ", ".join(f"{count:,} {name}" for name, count in sorted(report["standings"].items()))
    waiting = f" Ratings still to come may change {report['provisional']:,} of these." * bool(report["provisional"])
    summary = f"{counted(report['items'], 'item')}: {standings}.{waiting} {_PASSING}"
    found = [Table(f"Study {report['study']}", [], note=summary), _agreement(report)]
    for own in report["criteria"].values():
        if not own["items"]:
            found.append(Table(own["label"], [], note="Nothing has been rated yet."))
            continue
        found += [*_means(own), *_tests(own)] if "overall" in own else []
        found += [_counts(own, "majority", "items by majority vote"), _counts(own, "responses", "all responses")]
    found += [_raters(report), *_biases(report)]
    return found + [
        _items(report, key, title) for key, title in (("worst", "Worst rated"), ("disputed", "Most disputed"))
    ]


def _table(title: str, rows: list[list[str]], labels: int = 1, note: str = "") -> Table:
    has_gaps = any(_NONE in row for row in rows)
    return Table(title, rows, labels, f"{note} {_TOO_LITTLE * has_gaps}".strip())


def _figure(value: float | None, form: str = ".2f") -> str:
    return _NONE if value is None else format(value, f"z{form}")


def _test(test: Figures | None, statistic: str, form: str = ".2f") -> list[str]:
    if test is None:
        return [_NONE, _NONE]
    return [format(test[statistic], form), "<.001" if test["p"] < 0.001 else f"{test['p']:.3f}"]


def groups(own: Figures) -> Iterator[tuple[str, str, Figures]]:
    """Of a criterion: the grouping, the group and its figures."""
    yield "all", "", own["overall"]
    yield from ((by, name, figures) for by, named in own["by"].items() for name, figures in named.items())


def scale_of(own: Figures) -> str:
    points = list(own["points"])
    return f"{own['label']}, {points[0]} to {points[-1]} ({points[-1 if own['best'] == 'high' else 0]} is best)"


def _means(own: Figures) -> list[Table]:
    rows = [["by", "group", "items", "mean", "SD", "95% CI"]]
    for by, name, figures in groups(own):
        interval = "{:.2f} to {:.2f}".format(*figures["ci"]) if figures["ci"] else _NONE
        rows.append([by, name, str(figures["n"]), _figure(figures["mean"]), _figure(figures["sd"]), interval])
    return [_table(scale_of(own), rows, 2)]


def _tests(own: Figures) -> list[Table]:
    rows = [["A", "B", "Student t", "p", "Welch t", "p", "U", "p", "d"]]
    for pair in own["comparisons"]:
        tests = [*_test(pair["student"], "t"), *_test(pair["welch"], "t"), *_test(pair["mann_whitney"], "u", ".10g")]
        rows.append([pair["a"], pair["b"], *tests, _figure(pair["cohens_d"])])
    note = "Over item means. U is Mann and Whitney's, and d Cohen's. p is two-sided, and not corrected."
    return [_table(f"{own['label']}: A against B", rows, 2, note)] * bool(own["comparisons"])


def _counts(own: Figures, key: str, title: str) -> Table:
    by_source = own[key]
    seen = {name for counts in by_source.values() for name in counts}
    names = {point: f"{point} {text}".strip() for point, text in own["points"].items() if text or point in seen}
    names |= {"tie": "tie", "no agreement": "no two agree"} if key == "majority" else {}
    rows = [[text, *(str(counts.get(name, 0)) for counts in by_source.values())] for name, text in names.items()]
    return Table(f"{own['label']}: {title}", [["", *by_source], *rows])


def _agreement(report: Figures) -> Table:
    levels, partial = ("nominal", "ordinal", "interval"), False
    rows = [["", "items", *levels, "Fleiss' kappa"]]
    for own in report["criteria"].values():
        figures = own["agreement"]
        alphas = [_figure(figures["alpha"][level], ".3f") if level in figures["alpha"] else "" for level in levels]
        rows.append([own["label"], str(figures["items"]), *alphas, _figure(figures["fleiss_kappa"], ".3f")])
        partial |= figures["fleiss_items"] < figures["items"]
    note = "Over items with two or more ratings." + " Kappa takes those with the most usual number." * partial
    return _table("Agreement: Krippendorff's alpha, and kappa", rows, note=note)


def _raters(report: Figures) -> Table:
    has_checks = any(own["checks"] for own in report["raters"].values())
    rows = [["", "finished", "median seconds an item", *["checks passed"] * has_checks]]
    for name, own in report["raters"].items():
        checks = ["{passed} of {of}".format(**own["checks"]) if own["checks"]["of"] else _NONE] if has_checks else []
        rows.append([name, f"{own['finished']} of {own['assigned']}", _figure(own["median_seconds"], ".1f"), *checks])
    return _table("Raters", rows)


def _biases(report: Figures) -> list[Table]:
    scales = {name: own["label"] for name, own in report["criteria"].items() if own["best"] != "none"}
    rows = [[name, *(_figure(own["bias"][scale]) for scale in scales)] for name, own in report["raters"].items()]
    note = "The rater's score less the mean of the others who rated the same item."
    return [_table("Raters' bias", [["", *scales.values()], *rows], note=note)] * bool(scales)


def _items(report: Figures, key: str, title: str) -> Table:
    measure = "badness" if key == "worst" else "dispute"
    rows = [
        [own["item"], own["rule"] or own["source"], shorten(own["question"], _QUESTION_WIDTH), f"{own[measure]:.2f}"]
        for own in report[key]
    ]
    if not rows:
        return Table(title, [], note="None.")
    return Table(title, [["item", "made by", "question", measure], *rows], 3, note=_MEASURES[measure])
