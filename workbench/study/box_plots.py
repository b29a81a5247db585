"""Box plots of item means, for the terminal and as SVG. Whiskers reach 1.5 times the box's length."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from workbench.corpus.text import printable
from workbench.study.statistics import Figures
from workbench.study.tables import groups, labelled, scale_of

_LABEL, _PLOT, _ROW = 190, 420, 26  # in the SVG's units


class _Plot(NamedTuple):
    title: str
    ticks: list[int]
    boxes: list[tuple[str, Figures | None]]

    def share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def _plots(report: Figures) -> Iterator[_Plot]:
    for criterion in report["criteria"].values():
        if "overall" not in criterion:
            continue
        points = [int(point) for point in criterion["points"]]
        ticks = sorted({*points[:: len(points) // 11 + 1], points[-1]})
        boxes = [(printable(name or by)[:24], figures["box"]) for by, name, figures in groups(criterion)]
        yield _Plot(printable(labelled(scale_of(criterion), report)), ticks, boxes)


def box_plot_lines(report: Figures, width: int = 80) -> Iterator[str]:
    for plot in _plots(report):
        margin = max(len(name) for name, _ in plot.boxes) + 2
        span = max(min(width - margin - 5, 72), 12)
        yield from ("", f"{plot.title}: box plots")
        for name, box in plot.boxes:
            if box:
                yield name.ljust(margin) + _drawn(plot, box, span)
        axis = ""
        for tick in plot.ticks:
            axis = axis.ljust(round(plot.share(tick) * span)) + str(tick)
        yield " " * margin + axis
        if few := sum(box is None for _, box in plot.boxes):
            yield f"Groups with too few items for a box: {few}."


def _drawn(plot: _Plot, box: Figures, span: int) -> str:
    cells = [" "] * (span + 1)
    low, first, middle, third, high = (round(plot.share(box[k]) * span) for k in ("low", "q1", "median", "q3", "high"))
    for outlier in box["outliers"]:
        cells[round(plot.share(outlier) * span)] = "∘"
    cells[low : high + 1] = "─" * (high + 1 - low)
    cells[low], cells[high] = "├", "┤"
    cells[first : third + 1] = "▒" * (third + 1 - first)
    cells[middle] = "█"
    return "".join(cells).rstrip()


def box_plot_svg(report: Figures) -> Iterator[str]:
    shapes, top = list[str](), 0
    for plot in _plots(report):
        shapes.append(f'<text x="8" y="{top + 22}" font-weight="bold">{escape(plot.title)}</text>')
        bottom = top + 34 + _ROW * len(plot.boxes)
        for tick in plot.ticks:
            x = _LABEL + plot.share(tick) * _PLOT
            shapes.append(f'<path d="M{x:.1f} {top + 34}V{bottom}" stroke="#ddd"/>')
            shapes.append(f'<text x="{x:.1f}" y="{bottom + 16}" text-anchor="middle">{tick}</text>')
        for number, (name, box) in enumerate(plot.boxes):
            y = top + 34 + _ROW * number + _ROW // 2
            shapes.append(f'<text x="{_LABEL - 12}" y="{y + 4}" text-anchor="end">{escape(name)}</text>')
            shapes += _shapes(plot, box, y) if box else [f'<text x="{_LABEL + 6}" y="{y + 4}">too few items</text>']
        top = bottom + 30
    size = f'width="{_LABEL + _PLOT + 24}" height="{max(top, 40)}"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">\n'
    yield f'<rect {size} fill="white"/>\n'
    yield from (f"{shape}\n" for shape in shapes or ['<text x="8" y="24">No scale has been rated yet.</text>'])
    yield "</svg>\n"


def _shapes(plot: _Plot, box: Figures, y: int) -> list[str]:
    def x(value: float) -> str:
        return f"{_LABEL + plot.share(value) * _PLOT:.1f}"

    low, first, middle, third, high = (x(box[key]) for key in ("low", "q1", "median", "q3", "high"))
    return [
        f'<path d="M{low} {y - 4}v8m0 -4H{high}m0 -4v8" stroke="black" fill="none"/>',
        f'<path d="M{first} {y - 8}H{third}v16H{first}z" stroke="black" fill="#cfe0f3"/>',
        f'<path d="M{middle} {y - 8}v16" stroke="black" stroke-width="3"/>',
        *(f'<circle cx="{x(value)}" cy="{y}" r="2.5" stroke="black" fill="none"/>' for value in box["outliers"]),
    ]
