from collections.abc import Sequence

from textual.content import Content

from .text import MUTED, plain

AXIS = 7  # cells
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def draw_curve(values: Sequence[float], width: int, height: int) -> list[Content]:
    """Bars from zero, stretched to the width, with the scale at their left."""
    top = max(values, default=0) or 1
    columns = [values[n * len(values) // width] for n in range(width if values else 0)]
    labels = {0: "0", height - 1: f"{top:.3g}"}
    rows = []
    for row in reversed(range(height)):
        label = labels.get(row, "")
        bars = (_cell(value / top * height, row) for value in columns)
        rows.append(plain(f"{label:>{AXIS - 2}} │", MUTED) + plain("".join(bars), "$text-primary"))
    return rows


def _cell(bar_height: float, row: int) -> str:
    """Both count lines from the bottom. Even a bar of no height shows there."""
    eighths = min(round(8 * (bar_height - row)), 8)
    return _EIGHTHS[max(eighths, 1 if row == 0 else 0)]
