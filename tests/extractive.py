"""Training features from a SQuAD export, made as Hugging Face's run_qa.py makes them."""

import re
from pathlib import Path

DISTILBERT = "distilbert/distilbert-base-uncased"


def rows_of_spans_json():
    """By the program in the manual, which reads spans.json in the working folder."""
    manual = (Path(__file__).parents[1] / "docs" / "formats.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names := {})
    return names["rows"]


def features_of(rows, tokenizer, length=384, stride=128):
    """A window that lacks the answer, or has an unanswerable question, is labelled with its first token."""
    encoded = tokenizer(
        [row["question"].lstrip() for row in rows],
        [row["context"] for row in rows],
        truncation="only_second",
        max_length=length,
        stride=stride,
        return_overflowing_tokens=True,
        return_offsets_mapping=True,
        padding="max_length",
    )
    features = []
    for window, offsets in enumerate(encoded["offset_mapping"]):
        row, first, last = rows[encoded["overflow_to_sample_mapping"][window]], 0, 0
        inside = [n for n, sequence in enumerate(encoded.sequence_ids(window)) if sequence == 1]
        if row["answers"]["text"]:
            start = row["answers"]["answer_start"][0]
            end = start + len(row["answers"]["text"][0])
            if offsets[inside[0]][0] <= start and end <= offsets[inside[-1]][1]:
                first = max(n for n in inside if offsets[n][0] <= start)
                last = min(n for n in inside if offsets[n][1] >= end)
        inputs = {name: encoded[name][window] for name in ("input_ids", "attention_mask")}
        features.append((row, inputs | {"start_positions": first, "end_positions": last}))
    return features


def mislabelled(features, tokenizer):
    """The answerable questions that no window labels, or whose labelled tokens are not their answer's."""
    wanted, labelled = {}, {}
    for row, inputs in features:
        if row["answers"]["text"]:
            wanted[row["id"]] = {tuple(tokenizer(row["answers"]["text"][0], add_special_tokens=False)["input_ids"])}
        if inputs["start_positions"]:
            tokens = inputs["input_ids"][inputs["start_positions"] : inputs["end_positions"] + 1]
            labelled.setdefault(row["id"], set()).add(tuple(tokens))
    return [name for name in wanted | labelled if wanted.get(name) != labelled.get(name)]
