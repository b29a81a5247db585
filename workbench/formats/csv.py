import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping

from workbench.formats.records import FIELDS_OF_FORMS, Entry, records


def write(entries: Iterable[Entry]) -> Iterator[str]:
    """Every row has every column, whatever its form."""
    return write_table(_with_every_column(record) for record in records(entries))


def _with_every_column(record: Mapping[str, object]) -> dict[str, object]:
    common = {name: value for name, value in record.items() if name not in FIELDS_OF_FORMS}
    return common | {name: record.get(name, empty) for name, empty in FIELDS_OF_FORMS.items()}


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
