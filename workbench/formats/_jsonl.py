import json
from collections.abc import Iterable, Iterator

from workbench.formats._records import Entry, records

# Legal inside a JSON string, but `str.splitlines` and some editors break the line at them.
_LINE_BREAKS = {ord(character): f"\\u{ord(character):04x}" for character in "\x85\u2028\u2029"}


def write(entries: Iterable[Entry]) -> Iterator[str]:
    for record in records(entries):
        line = json.dumps(record, ensure_ascii=False)
        yield (line if line.isascii() else line.translate(_LINE_BREAKS)) + "\n"
