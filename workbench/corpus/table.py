from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    """Of a report. The first `labels` columns are text; the others are figures."""

    title: str
    rows: list[list[str]]  # the first is the header
    labels: int = 1
    note: str = ""

    def lines(self) -> list[str]:
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        lines = [self.title]
        for row in self.rows:
            cells = [cell.ljust(widths[n]) if n < self.labels else cell.rjust(widths[n]) for n, cell in enumerate(row)]
            lines.append("  ".join(cells).rstrip())
        if self.note:
            lines.append(self.note)
        return lines
