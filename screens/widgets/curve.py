from collections.abc import Sequence

from textual.content import Content

from .text import MUTED, plain

AXIS = 7  # cells
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def draw_curve(values: Sequence[float], width: int, height: int) -> list[Content]:
    """Bars from zero, stretched to the width, with the scale at their left."""
    top = max(values, default=0) or 1
    columns = [values[n * len(values) // width] for n in range(width if values else 0)]
    rows = []
    for row in reversed(range(height)):
        label = f"{top:.3g}" if row == height - 1 else "0" * (row == 0)
        bars = (_EIGHTHS[max(row == 0, min(round(8 * (value / top * height - row)), 8))] for value in columns)
        rows.append(plain(f"{label:>{AXIS - 2}} │", MUTED) + plain("".join(bars), "$text-primary"))
    return rows
