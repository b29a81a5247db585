"""A leaderboard's accuracy against reach, for the terminal and as SVG. Neither needs colour to be read."""

import math
from collections.abc import Iterator
from html import escape
from string import ascii_uppercase
from typing import NamedTuple

from workbench.corpus.text import printable_line
from workbench.qa.leaderboard_tables import measure_of, title_of
from workbench.qa.report import Figures

_AXIS = "steps from the event to its furthest evidence"
_MOST_RUNS = 8
_LEFT, _TOP, _WIDE, _HIGH, _PANEL = 58, 40, 440, 260, 360  # in the SVG's units
_LEGEND, _LETTER = _LEFT + _WIDE + 20, 7.6
# Okabe and Ito's colours, which the colour-blind can tell apart, and a dash and a mark for print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#000000", "#e69f00", "#56b4e9", "#7a4f00")
_DASHES = ("none", "9 4", "2 3", "10 3 2 3", "5 5", "14 3", "8 3 2 3 2 3", "4 2")
_FLOOR_DASHES = ("1 3", "6 3", "12 3 1 3")
_CIRCLE, _SQUARE = "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0z", "m-3.5 -3.5h7v7h-7z"
_TRIANGLE, _DIAMOND = "m0 -5l4.5 8h-9z", "m0 -5l5 5l-5 5l-5 -5z"
_MARKS = (_CIRCLE, _SQUARE, _TRIANGLE, _DIAMOND)  # filled, and then hollow
_FLOOR_MARKS = ("m-3 -3l6 6m0 -6l-6 6", "m-4 0h8m-4 -4v8", "m0 -4v8")


class _Point(NamedTuple):
    value: float
    low: float
    high: float


class _Line(NamedTuple):
    name: str
    is_floor: bool
    points: dict[str, _Point]  # by reach


class _Plot(NamedTuple):
    title: str
    measure: str
    counts: dict[str, int]  # the questions of each reach
    lines: list[_Line]
    notes: list[str]

    @property
    def top(self) -> int:
        highest = max(max(point) for line in self.lines for point in line.points.values())
        return min(max(20 * math.ceil(highest / 20), 20), 100)


def _plot(release: str, board: Figures, most_runs: int) -> _Plot | None:
    """Of the floors of one kind, only the highest is drawn."""
    floors = list({floor["kind"]: floor for floor in reversed(board["floors"])}.values())[::-1]
    entries = [*board["ranked"][:most_runs], *floors]
    if not entries or not entries[0]["reach"]:
        return None
    counts = {reach: figures["questions"] for reach, figures in entries[0]["reach"].items()}
    notes = ["Bars are 95% intervals."]
    if not all(figures["ci"] for figures in entries[0]["reach"].values()):
        notes.append("No bar: too few documents.")
    if len(board["ranked"]) > most_runs:
        notes.append(f"The first {most_runs} of {len(board['ranked'])} runs.")
    return _Plot(printable_line(title_of(release, board)), measure_of(board), counts, list(map(_line, entries)), notes)


def _line(entry: Figures) -> _Line:
    is_floor, points = "rank" not in entry, {}
    for reach, figures in entry["reach"].items():
        interval = figures["ci"]["exact"] if figures["ci"] and not is_floor else [figures["exact"]] * 2
        points[reach] = _Point(figures["exact"], *interval)
    remark = " (floor, from the tested questions)" if entry.get("from_tests") else " (floor)"
    return _Line(printable_line(entry["name"]) + (remark if is_floor else ""), is_floor, points)


def reach_plot_lines(release: str, board: Figures, width: int = 80) -> Iterator[str]:
    """At each reach the runs stand side by side, each as its letter on the bar of its interval."""
    span = 14  # columns for each reach
    if (plot := _plot(release, board, span - 3 - len({floor["kind"] for floor in board["floors"]}))) is None:
        return
    pitch, unit = 2 if 2 * len(plot.lines) < span - 1 else 1, 10 if plot.top > 60 else 5 if plot.top > 20 else 2
    letters = [
        letter.lower() if line.is_floor else letter for letter, line in zip(ascii_uppercase, plot.lines, strict=False)
    ]
    yield from ("", f"{plot.title}: {plot.measure} against reach")
    for level in range(plot.top // unit, -1, -1):
        groups = []
        for reach in plot.counts:
            cells = (
                _cell(line.points.get(reach), letter, level, unit)
                for letter, line in zip(letters, plot.lines, strict=True)
            )
            groups.append((" " * (pitch - 1)).join(cells).center(span))
        yield f"{level * unit:3} ┤{''.join(groups)}".rstrip()
    yield "    └" + "─" * span * len(plot.counts)
    yield f"     {''.join(reach.center(span) for reach in plot.counts)}".rstrip()
    yield f"     {_AXIS.center(span * len(plot.counts))}".rstrip()
    yield from (f"{letter}  {line.name}"[:width] for letter, line in zip(letters, plot.lines, strict=True))
    yield " ".join(plot.notes)


def _cell(point: _Point | None, letter: str, level: int, unit: int) -> str:
    if point is None:
        return " "
    value, low, high = (round(number / unit) for number in point)
    return letter if level == value else "│" if low <= level <= high else " "


def reach_plot_svg(leaderboard: Figures) -> Iterator[str]:
    """With a panel for each board."""
    plots = [plot for board in leaderboard["boards"] if (plot := _plot(leaderboard["release"], board, _MOST_RUNS))]
    longest = max((len(line.name) for plot in plots for line in plot.lines), default=0)
    width, height = round(_LEGEND + 56 + _LETTER * max(longest, 24)), max(_PANEL * len(plots), 40)
    size = f'width="{width}" height="{height}"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}"'
    yield f' font-family="sans-serif" font-size="13">\n<rect {size} fill="white"/>\n'
    for number, plot in enumerate(plots):
        yield f'<g transform="translate(0 {_PANEL * number})">\n'
        yield from (f"{shape}\n" for shape in (*_frame(plot), *_drawn_lines(plot)))
        yield "</g>\n"
    if not plots:
        yield '<text x="8" y="24">No run has answered every question, or none of the questions has a reach.</text>\n'
    yield "</svg>\n"


def _x(plot: _Plot, reach: str) -> float:
    return _LEFT + _WIDE * (list(plot.counts).index(reach) + 0.5) / len(plot.counts)


def _y(plot: _Plot, value: float) -> float:
    return _TOP + _HIGH * (1 - value / plot.top)


def _frame(plot: _Plot) -> Iterator[str]:
    bottom = _TOP + _HIGH
    yield f'<text x="{_LEFT}" y="24" font-weight="bold">{escape(plot.title)}</text>'
    for tick in range(0, plot.top + 1, 20 if plot.top > 60 else 10 if plot.top > 20 else 5):
        y = _y(plot, tick)
        yield f'<path d="M{_LEFT} {y:.1f}h{_WIDE}" stroke="#e4e4e4"/>'
        yield f'<text x="{_LEFT - 8}" y="{y + 4:.1f}" text-anchor="end">{tick}</text>'
    yield f'<path d="M{_LEFT} {_TOP}V{bottom}h{_WIDE}" stroke="black" fill="none"/>'
    for reach, questions in plot.counts.items():
        centred = f'x="{_x(plot, reach):.1f}" text-anchor="middle"'
        yield f'<text {centred} y="{bottom + 18}">{reach}</text>'
        yield f'<text {centred} y="{bottom + 32}" font-size="11" fill="#555">n = {questions:,}</text>'
    yield f'<text x="{_LEFT + _WIDE // 2}" y="{bottom + 50}" text-anchor="middle">Reach: {_AXIS}</text>'
    turned = f'transform="translate(18 {_TOP + _HIGH // 2}) rotate(-90)"'
    yield f'<text {turned} text-anchor="middle">{plot.measure.capitalize()} (%)</text>'
    for number, note in enumerate(plot.notes):
        y = _TOP + 16 + 20 * len(plot.lines) + 14 * number
        yield f'<text x="{_LEGEND}" y="{y}" font-size="11" fill="#555">{note}</text>'


def _drawn_lines(plot: _Plot) -> Iterator[str]:
    """The runs are set a little apart, so that their intervals do not hide one another."""
    runs = sum(not line.is_floor for line in plot.lines)
    for number, line in reversed(list(enumerate(plot.lines))):
        if line.is_floor:
            colour, dash, mark, fill = "#777", _FLOOR_DASHES[number - runs], _FLOOR_MARKS[number - runs], "none"
        else:
            colour, dash, mark = _COLOURS[number], _DASHES[number], _MARKS[number % len(_MARKS)]
            fill = colour if number < len(_MARKS) else "white"
        shift, key = 0 if line.is_floor else 6 * (number - (runs - 1) / 2), _TOP + 8 + 20 * number
        places, bars = [], ""
        for reach in filter(line.points.get, plot.counts):
            x, (value, low, high) = _x(plot, reach) + shift, (_y(plot, score) for score in line.points[reach])
            places.append(f"{x:.1f} {value:.1f}")
            bars += f"M{x - 2.5:.1f} {low:.1f}h5m-2.5 0V{high:.1f}m-2.5 0h5" if low != high else ""
        course = f"M{'L'.join(places)}M{_LEGEND} {key}h40"
        marks = "".join(f"M{place}{mark}" for place in (*places, f"{_LEGEND + 20} {key}"))
        yield f'<g stroke="{colour}" fill="none">'
        yield f'<path d="{course}" stroke-width="{1.2 if line.is_floor else 1.8}" stroke-dasharray="{dash}"/>'
        yield from [f'<path d="{bars}"/>'] if bars else []
        yield f'<path d="{marks}" fill="{fill}" stroke-width="1.3"/></g>'
        yield f'<text x="{_LEGEND + 48}" y="{key + 4}">{escape(line.name)}</text>'
