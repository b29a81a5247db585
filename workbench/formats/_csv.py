import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping

from workbench.formats._records import Entry, records


def write(entries: Iterable[Entry]) -> Iterator[str]:
    return write_table(records(entries))


def write_table(rows: Iterable[Mapping[str, object]]) -> Iterator[str]:
    for number, row in enumerate(rows):
        buffer = io.StringIO()
        writer = csv.writer(buffer)
        if number == 0:
            writer.writerow(row)
        writer.writerow(map(_cell, row.values()))
        yield buffer.getvalue()


def _cell(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # A spreadsheet would run such a cell as a formula; the apostrophe keeps it text.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
