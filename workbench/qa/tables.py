"""Runs' figures, laid out as tables."""

from collections.abc import Collection, Mapping

from workbench.corpus.plain_names import subsets_explained
from workbench.corpus.run import FAILURES
from workbench.corpus.table import Table
from workbench.corpus.text import counted
from workbench.qa.report import Figures

NONE = "n/a"
INTERVALS = "Intervals are 95%, by a bootstrap over documents."
MEASURES = "EM, exact match, is the percentage of answers that equal a valid one. F1 gives part marks for shared words."
_STAGES = {"judged": "with the model", "overruled": "with people"}
_FAILURES = {
    **{kind: labels.long for kind, labels in FAILURES.items()},
    "unexplained": "none of these, as far as the kitchen can tell",
}


def tables(runs: Mapping[str, Figures]) -> list[Table]:
    worded = {name: run for name, run in runs.items() if "chance" not in run["all"]}
    laid_out = [_by_family(worded)] if worded else []
    for name, run in runs.items():
        laid_out += (
            [_scores(name, run), _floors(name, run), *_by_reach(name, run)]
            if name in worded
            else [_accuracy(name, run)]
        )
        laid_out += [*_pairs(name, run), *_failures(name, run), *_verdicts(name, run), *_left_out(name, run)]
    return laid_out


def _pairs(name: str, run: Figures) -> list[Table]:
    if not (pairs := run["pairs"]):
        return []
    answerers = {
        "the model": pairs,
        "with no context": pairs["without_context"],
        "commonest answer": None if pairs["chance"] else pairs["most_frequent"],
        "chance": pairs["chance"],
    }
    has_choices = bool(pairs["chance"])
    rows = [["", *pair_header(has_choices)]]
    rows += [[label, *pair_cells(figures, has_choices)] for label, figures in answerers.items() if figures]
    note = pair_note(pairs) if has_choices else f"{pair_note(pairs)} {_from_tests(run)}".strip()
    return [Table(f"{name}: {counted(pairs['pairs'], 'pair')}", rows, note=note)]


def pair_note(pairs: Figures) -> str:
    few = "" if pairs["ci"] else f" {NONE}: too few documents."
    return f"A pair is one question at two moments of a recipe, and is right only if both halves are.{few}"


def pair_header(has_choices: bool) -> list[str]:
    return ["both", "interval", "halves"] if has_choices else ["both EM", "interval", "any order", "halves EM"]


def pair_cells(pairs: Figures, has_choices: bool) -> list[str]:
    any_order = [] if has_choices else [f"{pairs['any_order']:.1f}"]
    return [*with_interval(pairs, "exact"), *any_order, f"{pairs['halves']:.1f}"]


def _failures(name: str, run: Figures) -> list[Table]:
    if not (failures := run["failures"]) or not failures["traced"]:
        return []
    rows = [["the model", "n", "share"]]
    for kind, label in _FAILURES.items():
        rows.append([label, f"{failures[kind]:,}", f"{100 * failures[kind] / failures['traced']:.1f}"])
    note = f"Of {counted(failures['wrong'], 'wrong answer')}, these are the {failures['traced']:,} to questions about a"
    note += " food's place or ingredients. An answer can fail in several ways; `qa answers` gives each."
    return [Table(f"{name}: wrong answers, by the kitchen", rows, note=note)]


def _verdicts(name: str, run: Figures) -> list[Table]:
    if not (totals := run["all"].get("verdicts")):
        return []
    stages = [stage for stage, whose in (("judged", "by_model"), ("overruled", "by_people")) if totals[whose]]
    rows = [["", "n", "match", *(cell for stage in stages for cell in (_STAGES[stage], "interval"))]]
    for family, figures in _rows(run).items():
        shares = [cell for stage in stages for cell in with_interval(figures["verdicts"], stage)]
        rows.append([family, f"{figures['questions']:,}", f"{figures['any_order']:.1f}", *shares])
    notes = ["A match is exact, in any order."]
    if judge := run["facts"].get("judge"):
        notes.append(f"The model {judge['model']} judged {totals['by_model']:,} that do not match.")
        if failed := sum(judge["calls"][outcome] for outcome in ("cut_off", "refused", "malformed")):
            notes.append(f"It gave no verdict on {failed:,} more, which stay wrong.")
    if totals["by_people"]:
        changes = f"{totals['made_right']:,} made right, and {totals['made_wrong']:,} wrong"
        notes.append(f"People ruled on {totals['by_people']:,}: {changes}.")
    return [Table(f"{name}: right by meaning", rows, note=" ".join(notes))]


def _left_out(name: str, run: Figures) -> list[Table]:
    rows = [[outcome.replace("_", " "), f"{number:,}"] for outcome, number in sorted(run["left_out"].items())]
    note = f"They are neither right nor wrong. The scores are of the other {run['all']['questions']:,}."
    return [Table(f"{name}: replies that are no answer", [["", "n"], *rows], note=note)] if rows else []


def _accuracy(name: str, run: Figures) -> Table:
    rows = [["", "n", "accuracy", "interval", "chance", "no context"]]
    for family, figures in _rows(run).items():
        floors = f"{figures['chance']:.1f}", _pair(figures["without_context"])[0]
        rows.append([family, f"{figures['questions']:,}", *with_interval(figures, "exact"), *floors])
    unread = f" Wrong because they name no one choice: {run['all']['unread']:,}." if run["all"]["unread"] else ""
    return Table(f"{name}: {run['description']}", rows, note=f"{INTERVALS}{unread} {_subsets(run)}".strip())


def _pair(figures: Figures | None) -> list[str]:
    return [f"{figures[key]:.1f}" if figures else "-" for key in ("exact", "f1")]


def with_interval(figures: Figures, key: str) -> list[str]:
    return [f"{figures[key]:z.1f}", "{:z.1f} to {:z.1f}".format(*figures["ci"][key]) if figures["ci"] else NONE]


def _rows(run: Figures) -> dict[str, Figures]:
    return dict(run["families"]) | {"all": run["all"]}


def _by_family(runs: Mapping[str, Figures]) -> Table:
    families = dict.fromkeys([*(family for run in runs.values() for family in run["families"]), "all"])
    rows = [["EM / F1", *runs]]
    for family in families:
        by_run = [_rows(run).get(family) for run in runs.values()]
        rows.append([family, *(" / ".join(_pair(figures)) if figures else "-" for figures in by_run)])
    if any(run["paper"] for run in runs.values()):
        rows.append(["paper, all", *(" / ".join(_pair(run["paper"].get("all"))) for run in runs.values())])
    left_out = {name: sum(run["left_out"].values()) for name, run in runs.items() if run["left_out"]}
    note = ", ".join(f"{number:,} of {name}" for name, number in left_out.items())
    notes = [MEASURES, f"Left out, as no answer: {note}."] if note else [MEASURES]
    if any(run["paper"] for run in runs.values()):
        notes.append("The paper's figures are T5-base's on its own questions, so they are a guide and no baseline.")
    return Table("Exact match and F1 by family", rows, note=" ".join(notes))


def _subsets(run: Figures) -> str:
    return subsets_explained(run["settings"]["subsets"])


def _scores(name: str, run: Figures) -> Table:
    papers = ["paper EM", "paper F1"] if run["paper"] else []
    rows = [["", "n", "EM", "EM interval", "F1", "F1 interval", *papers, "any order"]]
    for family, figures in _rows(run).items():
        own = [*with_interval(figures, "exact"), *with_interval(figures, "f1")]
        published = _pair(run["paper"].get(family)) if papers else []
        rows.append([family, f"{figures['questions']:,}", *own, *published, f"{figures['any_order']:.1f}"])
    few = f"{NONE}: too few documents." if any(NONE in row for row in rows) else ""
    notes = ["Any order is EM that also accepts a list's items in another order.", INTERVALS, few]
    notes += [_subsets(run), run["paper_note"]]
    return Table(f"{name}: {run['description']}", rows, note=" ".join(filter(None, notes)))


def _floors(name: str, run: Figures) -> Table:
    rows = [["", "commonest EM", "commonest F1", "no context EM", "no context F1"]]
    for family, figures in _rows(run).items():
        rows.append([family, *_pair(figures["most_frequent"]), *_pair(figures["without_context"])])
    note = "Commonest always gives the family's most frequent answer. No context is the model, asked without the text."
    return Table(f"{name}: what guessing scores", rows, note=f"{note} {_from_tests(run)}".strip())


def _from_tests(run: Figures) -> str:
    return from_tests_note(run.get("from_tests", ()), run["families"])


def from_tests_note(from_tests: Collection[str], families: Collection[str]) -> str:
    """'' if every family's commonest answer is that of training."""
    if not (number := sum(family in from_tests for family in families)):
        return ""
    where = "" if number == len(families) else f" in {number} of the {len(families)} families"
    return (
        f"For want of training questions{where}, the commonest answer is taken from the tested ones, so it scores"
        " more than a real guess would: 100 in a family of one question."
    )


def _by_reach(name: str, run: Figures) -> list[Table]:
    rows = [["steps", "n", "EM", "EM interval", "F1", "F1 interval"]]
    for reach, figures in run["reach"].items():
        rows.append(
            [reach, f"{figures['questions']:,}", *with_interval(figures, "exact"), *with_interval(figures, "f1")]
        )
    return [Table(f"{name}: by the steps from the event to its furthest evidence", rows)] if run["reach"] else []


def comparison_tables(first: str, second: str, comparison: Figures) -> list[Table]:
    def counts(right: Figures) -> list[list[str]]:
        return [
            ["", f"{second} right", "wrong"],
            [f"{first} right", str(right["both"]), str(right["first"])],
            ["wrong", str(right["second"]), str(right["neither"])],
        ]

    gain = comparison["gain"] | {"ci": comparison["ci"]}
    gains = [
        [label, *with_interval(gain, key)] for key, label in (("exact", "EM"), ("f1", "F1"), ("any_order", "any order"))
    ]
    laid_out = [Table(f"The {comparison['questions']:,} questions that both answered", counts(comparison["right"]))]
    if verdicts := comparison["verdicts"]:
        gains.append(["with verdicts", *with_interval(verdicts, "gain")])
        note = f"Answers with a verdict: {verdicts['ruled'][0]:,} of {first}, and {verdicts['ruled'][1]:,} of {second}."
        note += "" if all(verdicts["ruled"]) else " For a fair comparison, judge both."
        laid_out.append(Table("The same, with a model's and people's verdicts", counts(verdicts["right"]), note=note))
    return [*laid_out, Table(f"{second} less {first}", [["", "points", "interval"], *gains], note=INTERVALS)]
