"""A leaderboard, laid out as tables that fit a terminal or a page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from workbench.corpus.plain_names import plain_name
from workbench.corpus.run import FAILURES
from workbench.corpus.table import Table
from workbench.corpus.text import counted, without_its_middle
from workbench.qa.report import Figures
from workbench.qa.tables import (
    INTERVALS,
    MEASURES,
    NONE,
    from_tests_note,
    pair_cells,
    pair_header,
    pair_note,
    with_interval,
)

_WIDTH = 78  # which the app's margins leave of 80 columns
_LONGEST_NAME = 21
_Labels = Mapping[str, str]  # what each name is shortened to


def title_of(release: str, board: Figures) -> str:
    return ", ".join(filter(None, (release, board["split"], plain_name(board["form"]))))


def measure_of(board: Figures) -> str:
    return "accuracy" if board["has_choices"] else "exact match"


def board_tables(release: str, board: Figures) -> list[Table]:
    title, entries = title_of(release, board), [*board["ranked"], *board["floors"]]
    labels = _labels([entry["name"] for entry in (*entries, *board["unranked"])])
    flattered = next((floor for floor in board["floors"] if floor.get("from_tests")), None)
    if flattered:
        labels = {**labels, flattered["name"]: f"{flattered['name']}*"}
    laid_out = []
    if entries:
        laid_out.append(_overall(title, board, labels))
        laid_out += _by(f"{title}: {measure_of(board)} by family", "families", "", entries, labels)
        laid_out += _by(f"{title}: {measure_of(board)} by reach", "reach", "steps", entries, labels)
        laid_out += [*_pairs(title, board, labels), *_failures(title, board, labels)]
    if flattered:
        note = from_tests_note(flattered["from_tests"], flattered["families"])
        laid_out = [_footnoted(table, labels[flattered["name"]], f"* {note}") for table in laid_out]
    return [*laid_out, *_unranked(title, board, labels)]


def _footnoted(table: Table, label: str, note: str) -> Table:
    return replace(table, note=f"{note} {table.note}".strip()) if any(label in row for row in table.rows) else table


def _labels(names: Sequence[str]) -> _Labels:
    """A long name loses its middle, unless another would then look the same."""
    short = {name: without_its_middle(name, _LONGEST_NAME) for name in names}
    return {name: label if list(short.values()).count(label) == 1 else name for name, label in short.items()}


def _overall(title: str, board: Figures, labels: _Labels) -> Table:
    others = {} if board["has_choices"] else {"f1": "F1", "any_order": "any order"}
    rows = [["", "run", "accuracy" if board["has_choices"] else "EM", "interval", *others.values(), "no context"]]
    for entry in (*board["ranked"], *board["floors"]):
        scores, blind = entry["all"], entry.get("without_context")
        cells = [*with_interval(scores, "exact"), *(f"{scores[key]:.1f}" for key in others)]
        rows.append(
            [str(entry.get("rank", "-")), labels[entry["name"]], *cells, f"{blind['exact']:.1f}" if blind else "-"]
        )
    notes = ["Rows with no rank are floors: what guessing scores.", "" if board["has_choices"] else MEASURES, INTERVALS]
    notes += [f"{NONE}: too few documents."] if any(NONE in row[2:] for row in rows) else []
    for entry in (*board["ranked"], *board["floors"]):
        if entry.get("run", entry["name"]) != entry["name"]:
            notes.append(f"No context: the best of them, {entry['run']}, asked without the text.")
        elif "description" in entry:
            notes.append(f"{entry['name']}: {entry['description']}.")
    return Table(f"{title}: {counted(board['questions'], 'question')}", rows, 2, " ".join(filter(None, notes)))


def _by(title: str, key: str, corner: str, entries: Sequence[Figures], labels: _Labels) -> Iterator[Table]:
    """With a column for each run, and as many tables as that takes."""
    if not (groups := entries[0][key]):
        return
    margin = [[corner, *groups], ["n", *(f"{figures['questions']:,}" for figures in groups.values())]]
    parts: list[list[list[str]]] = [[]]
    for entry in entries:
        column = [labels[entry["name"]], *(_cell(entry[key].get(group), entry) for group in groups)]
        if parts[-1] and _width([*margin, *parts[-1], column]) > _WIDTH:
            parts.append([])
        parts[-1].append(column)
    note = "In brackets are 95% intervals, where a row has five documents."
    note += " Reach counts the steps from the event to its furthest evidence." if key == "reach" else ""
    for number, columns in enumerate(parts, 1):
        rows = [list(row) for row in zip(*margin, *columns, strict=True)]
        part = f" ({number} of {len(parts)})" if len(parts) > 1 else ""
        yield Table(title + part, rows, note=note if number == len(parts) else "")


def _width(columns: Sequence[Sequence[str]]) -> int:
    return sum(max(map(len, column)) + 2 for column in columns) - 2


def _cell(figures: Figures | None, entry: Figures) -> str:
    if figures is None:
        return "-"
    has_interval = figures["ci"] and entry.get("kind") != "chance"
    return f"{figures['exact']:.1f}" + (" ({:.0f}-{:.0f})".format(*figures["ci"]["exact"]) if has_interval else "")


def _pairs(title: str, board: Figures, labels: _Labels) -> Iterator[Table]:
    by_name = [(entry["name"], entry["pairs"]) for entry in (*board["ranked"], *board["floors"]) if entry["pairs"]]
    rows = [["", "run", *pair_header(board["has_choices"])]]
    for name, pairs in sorted(by_name, key=lambda named: named[1].get("rank", len(by_name))):
        rows.append([str(pairs.get("rank", "-")), labels[name], *pair_cells(pairs, board["has_choices"])])
    if by_name:
        yield Table(f"{title}: {counted(by_name[0][1]['pairs'], 'pair')}", rows, 2, pair_note(by_name[0][1]))


def _failures(title: str, board: Figures, labels: _Labels) -> Iterator[Table]:
    rows = [["run", "wrong", *(failure.short for failure in FAILURES.values())]]
    for entry in board["ranked"]:
        if failures := entry["failures"]:
            rows.append([labels[entry["name"]], *(f"{failures[key]:,}" for key in ("traced", *FAILURES))])
    note = (
        "Of the wrong answers about a food's place or ingredients, those that gave an earlier or a later place, left"
        " out an ingredient, added one too soon, or added a stray one that goes into another food."
    )
    if len(rows) > 1:
        yield Table(f"{title}: wrong answers, by the kitchen", rows, note=note)


def _unranked(title: str, board: Figures, labels: _Labels) -> Iterator[Table]:
    rows = [["run", "answered", "accuracy" if board["has_choices"] else "EM", "interval", "at least"]]
    notes = ["They are not comparable with the ranked runs. At least counts each unanswered question as wrong."]
    for entry in board["unranked"]:
        answered = f"{entry['all']['questions']:,} of {board['questions']:,}"
        rows.append(
            [labels[entry["name"]], answered, *with_interval(entry["all"], "exact"), f"{entry['at_least']:.1f}"]
        )
        notes.append(f"{entry['name']}: {entry['reason']}.")
    if board["unranked"]:
        yield Table(f"{title}: not ranked", rows, note=" ".join(notes))
