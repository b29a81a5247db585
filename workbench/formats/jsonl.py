import json
from collections.abc import Iterable, Iterator

from workbench.formats.records import Entry, records

# Legal inside a JSON string, but `str.splitlines` and some editors break the line at them.
_LINE_BREAKS = {character: f"\\u{ord(character):04x}" for character in "\x85\u2028\u2029"}


def write(entries: Iterable[Entry]) -> Iterator[str]:
    return map(json_line, records(entries))


def json_line(record: object) -> str:
    line = json.dumps(record, ensure_ascii=False)
    for character, escape in _LINE_BREAKS.items():
        line = line.replace(character, escape)
    return line + "\n"
