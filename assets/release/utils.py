"""What the tasks in this folder call: loading the release, the prompt, and the scores of `qg-workbench qa eval`."""

import runpy
from collections import defaultdict
from pathlib import Path
from string import ascii_uppercase
from typing import Any

_HERE = Path(__file__).resolve().parent
_MATCHING = runpy.run_path(str(_HERE / "matching.py"))  # the harness does not put this folder on the import path

Record = dict[str, Any]


def _load(form: str) -> Any:
    import datasets

    return datasets.load_dataset(str(_HERE.parent), form)


def load_open(**_: object) -> Any:
    return _load("open")


def load_choice(**_: object) -> Any:
    return _load("choice")


def letters(record: Record) -> list[str]:
    return list(ascii_uppercase[: len(record.get("choices", ()))])


def prompt(record: Record) -> str:
    options = zip(letters(record), record.get("choices", ()), strict=True)
    listed = "".join(f"{letter}. {option}\n" for letter, option in options)
    return f"{record['context']}\n\nQuestion: {record['question']}\n{listed}Answer:"


def target(record: Record) -> str:
    return str(record["answer"] or _MATCHING["NO_ANSWER"])


def score_open(record: Record, replies: list[str]) -> dict[str, Any]:
    answer = _MATCHING["as_answer"](replies[0], record["context"])
    exact, f1, any_order = _MATCHING["match"](record["answers"], record["unordered"], answer)
    return {"exact_match": exact, "f1": f1, "any_order": any_order, **_half_of_a_pair(record, any_order)}


def score_choice(record: Record, replies: list[tuple[float, bool]]) -> dict[str, Any]:
    likelihoods = [likelihood for likelihood, _ in replies]
    is_right = float(likelihoods.index(max(likelihoods)) == record["label"])
    return {"acc": is_right, **_half_of_a_pair(record, is_right)}


def _half_of_a_pair(record: Record, is_right: float) -> dict[str, Any]:
    return {"pairs": (record["pair"], is_right)} if record["pair"] else {}


def both_right(halves: list[tuple[str, float]]) -> float:
    """A pair that --limit has cut in two does not count."""
    pairs = defaultdict(list)
    for pair, is_right in halves:
        pairs[pair].append(is_right)
    whole = [all(rights) for rights in pairs.values() if len(rights) == 2]
    return sum(whole) / len(whole) if whole else float("nan")
