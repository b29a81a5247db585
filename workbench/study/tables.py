"""A report's figures, laid out as tables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from textwrap import shorten

from workbench.corpus import ASPECTS
from workbench.corpus.plain_names import subsets_explained
from workbench.corpus.table import Table
from workbench.corpus.text import counted
from workbench.study.statistics import Figures

NONE = "n/a"
TOO_LITTLE = f"{NONE}: too little data, or no variation in it."
_PASSING = "To pass, each mean must be among its passing points: by default the better half, as 4 and 5 of 5."
_QUESTION_WIDTH = 70
LISTS = {  # of items: a title, what they are ranked by, its heading, and a note
    "worst": ("Worst rated", "badness", "marks lost", "0% is the best score on every criterion, and 100% the worst."),
    "disputed": (
        "Most disputed",
        "dispute",
        "rater gap",
        "How far apart two raters are, on average: 0% is the same score, and 100% opposite ends.",
    ),
}
_AGREEMENT = (
    "1 is full agreement, 0 is what chance would give, and less is worse than chance; 0.8 is usually called reliable."
    " The first three are Krippendorff's alpha: nominal asks only whether two scores are the same, ordinal counts"
    " their order too, and interval their distance. Over items with two or more ratings."
)


def tables(report: Figures) -> list[Table]:
    laid_out = [summary(report), *passed(report), *of_the_criteria(report), raters(report), *biases(report)]
    first, *others = all_labelled([*laid_out, *(_items(report, key) for key in LISTS)], report)
    return [first, *models(report), *others]


def all_labelled(laid_out: Iterable[Table], report: Figures) -> list[Table]:
    """Each says in its title if a model's ratings are in it, since it may be copied out alone."""
    return [replace(table, title=labelled(table.title, report)) for table in laid_out]


def labelled(title: str, report: Figures) -> str:
    return f"{title} ({report['labelled']})" if report["labelled"] else title


def _whose_ratings(report: Figures) -> str:
    if counted_models := ", ".join(report["counted_models"]):
        people = "people and " if report["raters"].keys() - report["models"].keys() else ""
        return f" These are the ratings of {people}{counted_models}."
    return " Only people's ratings count, outside the tables about models." if report["models"] else ""


def summary(report: Figures) -> Table:
    standings = ", ".join(f"{count:,} {name}" for name, count in sorted(report["standings"].items()))
    waiting = f" Ratings still to come may change {report['provisional']:,} of these." if report["provisional"] else ""
    note = f"{counted(report['items'], 'item')}: {standings}.{waiting}{_whose_ratings(report)} {_PASSING}"
    return Table(f"Study {report['study']}", [], note=note)


def of_the_criteria(report: Figures) -> list[Table]:
    laid_out = [*_families(report), _agreement(report)]
    for criterion in report["criteria"].values():
        if not criterion["items"]:
            laid_out.append(Table(criterion["label"], [], note="Nothing has been rated yet."))
            continue
        if "overall" in criterion:
            laid_out += [*_means(criterion), *_tests(criterion)]
        laid_out += [
            _counts(criterion, "majority", "items by majority vote"),
            _counts(criterion, "responses", "all responses"),
        ]
    return laid_out


def _table(title: str, rows: list[list[str]], labels: int = 1, note: str = "") -> Table:
    if any(NONE in row for row in rows):
        note += f" {TOO_LITTLE}"
    return Table(title, rows, labels, note.strip())


def _figure(value: float | None, form: str = ".2f") -> str:
    return NONE if value is None else format(value, f"z{form}")


def _test(test: Figures | None, statistic: str, form: str = ".2f") -> list[str]:
    if test is None:
        return [NONE, NONE]
    return [format(test[statistic], form), p_value(test["p"])]


def p_value(p: float) -> str:
    return "<.001" if p < 0.001 else f"{p:.3f}"


def groups(criterion: Figures) -> Iterator[tuple[str, str, Figures]]:
    """Of a criterion: the grouping, the group and its figures."""
    yield "all", "", criterion["overall"]
    yield from ((by, name, figures) for by, by_name in criterion["by"].items() for name, figures in by_name.items())


def scale_of(criterion: Figures) -> str:
    return f"{criterion['label']}, {_ends(criterion)}"


def _ends(criterion: Figures) -> str:
    points = list(criterion["points"])
    best = points[-1] if criterion["best"] == "high" else points[0]
    return f"{points[0]} to {points[-1]} ({best} is best)"


def _percent(share: float | None) -> str:
    return _figure(share, ".0%")


def passed(report: Figures) -> list[Table]:
    rows = [["source", "items", "passed", "share", "95% CI"]]
    for source, figures in report["passed"].items():
        interval = " to ".join(map(_percent, figures["ci"])) if figures["ci"] else NONE
        rows.append([source, str(figures["n"]), str(figures["count"]), _percent(figures["share"]), interval])
    note = "Of the items with a rating or a decision. The interval is Wilson's."
    return [_table("Passed, by source", rows, note=note)] if len(report["passed"]) > 1 else []


def _families(report: Figures) -> list[Table]:
    """Over all the subsets, and then within each."""
    whole = [row for row in report["families"] if row["subset"] is None]
    parts = [row for row in report["families"] if row["subset"] is not None]
    kind = "aspect" if all(row["family"] in (*ASPECTS, None) for row in whole) else "family"
    title = f"{kind.capitalize()} by criterion"
    return [
        _family_table(report, own_title, kind, rows)
        for own_title, rows in ((title, whole), (f"{title}, in each subset", parts))
        if rows
    ]


def _family_table(report: Figures, title: str, kind: str, families: list[Figures]) -> Table:
    criteria = {name: report["criteria"][name] for name in families[0]["criteria"]}
    columns = {"source": "source"} if len({row["source"] for row in families}) > 1 else {}
    columns |= {"subset": "subset"} if families[0]["subset"] is not None else {}
    columns |= {"family": kind}
    rows = [[*columns.values(), "n", *(criterion["label"] for criterion in criteria.values())]]
    for row in families:
        labels = ["all" if row[key] is None else row[key] for key in columns]
        figures = [(_percent if c["best"] == "none" else _figure)(row["criteria"][n]) for n, c in criteria.items()]
        rows.append([*labels, str(row["items"]), *figures])
    subsets = subsets_explained([row["subset"] for row in families])
    return _table(title, rows, len(columns), f"{_family_note(list(criteria.values()))} {subsets}".strip())


def _family_note(criteria: list[Figures]) -> str:
    labels_by_scale = defaultdict(list)
    for criterion in criteria:
        if criterion["best"] != "none":
            labels_by_scale[_ends(criterion)].append(criterion["label"])
    notes = [
        f"Means of the items' means, from {ends}: {', '.join(labels)}." for ends, labels in labels_by_scale.items()
    ]
    if choices := ", ".join(criterion["label"] for criterion in criteria if criterion["best"] == "none"):
        notes.append(f"The share of items that most raters passed: {choices}.")
    return " ".join([*notes, "n counts the items."])


def models(report: Figures) -> list[Table]:
    rows, agreements = [["", "no rating", "rated"]], []
    for name, model in report["models"].items():
        failures = ", ".join(f"{count:,} {why.replace('_', ' ')}" for why, count in model["failures"].items())
        rows.append([name, failures or "none", f"{model['rated']} of {report['items']}"])
        if any(figures["items"] for figures in model["agreement"].values()):
            agreements.append(_model_agreement(report, name))
    return [Table("Model raters", rows, 2), *agreements] if report["models"] else []


def _model_agreement(report: Figures, name: str) -> Table:
    def alike(figures: Figures) -> list[str]:
        return [_percent(figures["same"]), _figure(figures["cohens_kappa"])]

    model = report["models"][name]
    rows = [["", "items", "same", "Cohen's kappa", "Spearman", "bias"]]
    for criterion, figures in model["agreement"].items():
        on_a_scale = [_figure(figures[key]) if key in figures else "" for key in ("spearman", "bias")]
        label = report["criteria"][criterion]["label"]
        rows.append([label, str(figures["items"]), *alike(figures["majority"]), *on_a_scale])
    note = "Same and kappa are against the people's majority, where there is one; Spearman and bias against their mean."
    if (passing := model["passing"])["items"]:
        rows.append(["Passed or failed", str(passing["items"]), *alike(passing), "", ""])
        note += " People passed {by_people:,}, the model {by_model:,}, and both {by_both:,}.".format(**passing)
    return _table(f"Agreement of {name} with people", rows, note=note)


def _means(criterion: Figures) -> list[Table]:
    rows = [["by", "group", "items", "mean", "SD", "95% CI"]]
    for by, name, figures in groups(criterion):
        interval = "{:.2f} to {:.2f}".format(*figures["ci"]) if figures["ci"] else NONE
        rows.append([by, name, str(figures["n"]), _figure(figures["mean"]), _figure(figures["sd"]), interval])
    note = "SD is the standard deviation, and CI the interval that is likely to hold the true mean."
    return [
        _table(scale_of(criterion), rows, 2, f"{note} {subsets_explained(criterion['by'].get('subset', ()))}".strip())
    ]


def _tests(criterion: Figures) -> list[Table]:
    rows = [["A", "B", "Student t", "p", "Welch t", "p", "U", "p", "d"]]
    for pair in criterion["comparisons"]:
        tests = [*_test(pair["student"], "t"), *_test(pair["welch"], "t"), *_test(pair["mann_whitney"], "u", ".10g")]
        rows.append([pair["a"], pair["b"], *tests, _figure(pair["cohens_d"])])
    note = "Over item means. U is Mann and Whitney's, and d Cohen's. p is two-sided, and not corrected."
    return [_table(f"{criterion['label']}: A against B", rows, 2, note)] if criterion["comparisons"] else []


def _counts(criterion: Figures, key: str, title: str) -> Table:
    by_source = criterion[key]
    seen = {name for counts in by_source.values() for name in counts}
    names = {point: f"{point} {text}".strip() for point, text in criterion["points"].items() if text or point in seen}
    if key == "majority":
        names |= {"tie": "tie", "no agreement": "no two agree"}
    rows = [[text, *(str(counts.get(name, 0)) for counts in by_source.values())] for name, text in names.items()]
    return Table(f"{criterion['label']}: {title}", [["", *by_source], *rows])


def _agreement(report: Figures) -> Table:
    levels, partial = ("nominal", "ordinal", "interval"), False
    rows = [["", "items", *levels, "Fleiss' kappa"]]
    for criterion in report["criteria"].values():
        figures = criterion["agreement"]
        alphas = [_figure(figures["alpha"][level], ".3f") if level in figures["alpha"] else "" for level in levels]
        rows.append([criterion["label"], str(figures["items"]), *alphas, _figure(figures["fleiss_kappa"], ".3f")])
        partial |= figures["fleiss_items"] < figures["items"]
    note = f"{_AGREEMENT} Kappa takes those with the most usual number." if partial else _AGREEMENT
    return _table("Agreement between raters", rows, note=note)


def raters(report: Figures) -> Table:
    has_checks = any(rater["checks"] for rater in report["raters"].values())
    rows = [["", "finished", "median seconds an item"]]
    if has_checks:
        rows[0].append("checks passed")
    for name, rater in report["raters"].items():
        row = [name, f"{rater['finished']} of {rater['assigned']}", _figure(rater["median_seconds"], ".1f")]
        if has_checks:
            row.append("{passed} of {of}".format(**rater["checks"]) if rater["checks"]["of"] else NONE)
        rows.append(row)
    return _table("Raters", rows) if report["raters"] else Table("Raters", [], note="None yet.")


def biases(report: Figures) -> list[Table]:
    scales = {name: criterion["label"] for name, criterion in report["criteria"].items() if criterion["best"] != "none"}
    rows = [[name, *(_figure(rater["bias"][scale]) for scale in scales)] for name, rater in report["raters"].items()]
    note = "The rater's score less the mean of the others who rated the same item."
    return [_table("Raters' bias", [["", *scales.values()], *rows], note=note)] if scales and rows else []


def _items(report: Figures, key: str) -> Table:
    title, measure, heading, note = LISTS[key]
    header = ["item", "made by", "question"]
    rows = [
        [
            item["item"],
            item["rule"] or item["source"],
            shorten(item["question"], _QUESTION_WIDTH),
            _percent(item[measure]),
        ]
        for item in report[key]
    ]
    return Table(title, [[*header, heading], *rows], len(header), note) if rows else Table(title, [], note="None.")
