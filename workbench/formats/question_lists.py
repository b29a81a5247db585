"""Another system's questions about the store's documents, as JSON Lines or CSV."""

import json
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

from workbench.corpus import InputError, Question
from workbench.formats.lines import read_lines
from workbench.formats.plain import tidy
from workbench.formats.rows import read_rows

_NEEDED = ("document", "question")


def read_questions(path: Path) -> Iterator[Question]:
    for line, record in read_records(path, _NEEDED):
        document, question, answer = (tidy(str(record.get(key) or "")) for key in (*_NEEDED, "answer"))
        if not document or not question:
            raise InputError(str(path), "a question needs its `document` and its `question`", line)
        yield Question(document, "", "", "", question, answer, (answer,) if answer else ())


def read_records(path: Path, columns: tuple[str, ...]) -> Iterator[tuple[int, Mapping[str, object]]]:
    """Each after its line. `columns` tell a CSV file's header."""
    source = str(path)
    if not any(line.lstrip().startswith("{") for line in islice(read_lines(path, source), 20)):
        for row in read_rows(path, columns):
            if isinstance(row, InputError):
                raise row
            yield row
        return
    for number, line in enumerate(read_lines(path, source), 1):
        try:
            record = json.loads(line.strip(" \t\xa0\x1a,") or "null", strict=False)
        except (ValueError, RecursionError) as error:
            raise InputError(source, "the line is not valid JSON", number) from error
        if isinstance(record, dict):
            yield number, record
        elif record is not None:
            raise InputError(source, "the line is no JSON object", number)
