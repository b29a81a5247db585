import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping

from workbench.formats.records import Entry, records


def write(entries: Iterable[Entry]) -> Iterator[str]:
    return write_table(records(entries))


def write_table(rows: Iterable[Mapping[str, object]]) -> Iterator[str]:
    for number, row in enumerate(rows):
        yield (write_row(row) if number == 0 else "") + write_row(row.values())


def write_row(values: Iterable[object], is_safe: Callable[[str], bool] = lambda text: False) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerow(_cell(value, is_safe) for value in values)
    return buffer.getvalue()


def _cell(value: object, is_safe: Callable[[str], bool]) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # A spreadsheet would run such a cell as a formula; the apostrophe keeps it text.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) and not is_safe(text) else text
