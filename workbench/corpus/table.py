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
        aligned = [
            [
                cell.ljust(width) if n < self.labels else cell.rjust(width)
                for n, (cell, width) in enumerate(zip(row, widths, strict=True))
            ]
            for row in self.rows
        ]
        return [self.title, *("  ".join(row).rstrip() for row in aligned), *filter(None, [self.note])]
