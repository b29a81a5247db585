"""Answers that were predicted elsewhere."""

import json
from pathlib import Path
from typing import Any

from workbench.corpus import InputError
from workbench.formats.json import MAX_CHARACTERS
from workbench.formats.lines import read_lines, whole_text
from workbench.formats.question_lists import read_records

Key = str | tuple[str, str]  # a question's id, or its document and wording
_FIELDS = ("prediction", "prediction_text", "predictiontext")
_REPLIES = "filtered_resps"


def read_predictions(path: Path) -> dict[Key, str]:
    """SQuAD's one object of ids and answers, the samples that lm-evaluation-harness logs, or records with
    `prediction`, and `id` or `document` and `question`."""
    source, predictions = str(path), dict[Key, str]()
    text = whole_text(read_lines(path, source), source, MAX_CHARACTERS, max_lines=None).strip(" \n\t\xa0\x1a")
    try:
        whole = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        if text[:1] == "[" or (text[:1] == "{" and not text.partition("\n")[0].strip().endswith(("}", "},"))):
            raise InputError(source, "it is not valid JSON", getattr(error, "lineno", 1)) from error
        whole = None
    if isinstance(whole, dict) and not any(field in whole for field in (*_FIELDS, _REPLIES)):
        whole = [{"id": key, "prediction": value} for key, value in whole.items()]
    records = [(1, record) for record in whole] if isinstance(whole, list) else read_records(path, ("prediction",))
    for line, given in records:
        record = _of_the_harness(given, source, line) if isinstance(given, dict) and _REPLIES in given else given
        answer = (
            next((record[field] for field in _FIELDS if field in record), None) if isinstance(record, dict) else None
        )
        if not isinstance(answer, str | int | float):
            raise InputError(source, 'each question needs a `prediction`, which is "" for no answer', line)
        if not record.get("id") and not (record.get("document") and record.get("question")):
            raise InputError(source, "a prediction needs its question's `id`, or `document` and `question`", line)
        key: Key = str(record.get("id") or "").strip() or (str(record.get("document")), str(record.get("question")))
        if predictions.setdefault(key, str(answer)) != str(answer):
            raise InputError(source, f"{key} has another prediction earlier in the file", line)
    return predictions


def _of_the_harness(sample: dict[str, Any], source: str, line: int) -> dict[str, Any]:
    """It logs one text for an open question, and each option's likelihood for a choice."""
    try:
        question, replies = sample["doc"], sample[_REPLIES]
        if isinstance(replies[0], str):
            return {"id": question["id"], "prediction": replies[0]}
        likelihoods = [float(likelihood) for likelihood, _ in replies]
        return {"id": question["id"], "prediction": question["choices"][likelihoods.index(max(likelihoods))]}
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(source, "it is not a sample that lm-evaluation-harness logged for a release", line) from error
