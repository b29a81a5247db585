"""The questions of a release as JSON Lines, and back."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from workbench.corpus import Evidence, Question
from workbench.corpus.release import Files, data_file
from workbench.formats.jsonl import json_line
from workbench.formats.records import Entry, records
from workbench.release.items import Item, Text
from workbench.release.thinning import Removed

_TYPES = {str: "string", bool: "bool", int: "int64", float: "float64"}
_LISTS = {"events": "int64", "spans": {"list": "int64"}}  # any other holds strings


def record_of(item: Item, text: Text) -> dict[str, Any]:
    """The export's fields, its pair, and for a choice the place of the right option."""
    question = item.question
    (record,) = records([Entry(text.document, text.title, item.split, [question])])
    record |= {name: float(record[name]) for name in ("confidence", "quality", "worthwhile")} | {"pair": item.pair}
    return record | {"label": question.choices.index(question.answer)} if question.choices else record


def data_files(form: str, items: Sequence[Item], texts: Mapping[str, Text]) -> Files:
    lines = defaultdict(list)
    for item in items:
        lines[data_file(form, item.split)].append(json_line(record_of(item, texts[item.question.document])))
    return {path: "".join(content).encode() for path, content in lines.items()}


def features_of(record: Mapping[str, Any]) -> list[dict[str, Any]]:
    """As a card declares them. `datasets` would take them from the first rows, where a list may be empty."""
    features: list[dict[str, Any]] = []
    for name, value in record.items():
        if isinstance(value, dict):
            features.append({"name": name, "struct": features_of(value)})
        elif isinstance(value, tuple | list):
            features.append({"name": name, "list": _LISTS.get(name, "string")})
        else:
            features.append({"name": name, "dtype": _TYPES[type(value)]})
    return features


def removal_list(removed: Sequence[Removed]) -> bytes:
    """It has no answers, since some would give away those of questions that stayed."""
    rows = (
        {"id": q.id, "document": q.document, "form": q.form, "question": q.question, "reason": reason}
        for (q, _, _), reason in removed
    )
    return "".join(map(json_line, rows)).encode()


def read_items(content: bytes) -> Iterator[tuple[Item, str, str]]:
    """Each with its id and its text, and with as much of the question as a run needs."""
    for record in map(json.loads, content.splitlines()):
        question = Question(
            **{name: record[name] for name in ("document", "family", "subset", "rule", "question", "answer")},
            answers=tuple(record["answers"]),
            unordered=record["unordered"],
            evidence=Evidence(reach=record["evidence"]["reach"]),
            form=record["form"],
            choices=tuple(record.get("choices", ())),
        )
        yield Item(question, record["split"], record["pair"]), record["id"], record["context"]
