"""A second opinion on English prose: does an extractive model, asked the question, find its answer? Needs torch."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
from scipy.special import expit, logit, softmax

from workbench.corpus import Document, Question
from workbench.learning.pretrained import require_the_ml_extra, tokenizer_and_model
from workbench.selection.judge import group_of, settings

_BEFORE, _AFTER = 2, 1  # sentences around the question's own
_MAX_TOKENS, _BATCH = 320, 16
_UNANSWERED = "a reading model did not find its answer"
_LEAST_CHANCE, _TELLING_FALL = 1e-4, 0.08


def read_again(document: Document, questions: Sequence[Question], name: str) -> list[Question]:
    """With the reader's findings in their qualities."""
    judged = [q for q in questions if q.quality is not None] if group_of(document) == "en" else []
    weights = settings()["reader"]
    revised = {}
    for question, figures in zip(judged, readings(document, judged, name), strict=True):
        quality = round(float(expit(weights["bias"] + np.dot(weights["effects"], figures))), 3)
        evidence = question.evidence
        if quality < (question.quality or 0) - _TELLING_FALL:
            evidence = replace(evidence, weaknesses=(_UNANSWERED, *evidence.weaknesses))
        revised[question.id] = replace(question, quality=quality, evidence=evidence)
    return [revised.get(question.id, question) for question in questions]


def readings(document: Document, questions: Sequence[Question], name: str) -> Iterator[list[float]]:
    """As log-odds: each one's quality, and the reader's of no answer, one that starts in ours, and one that ends so."""
    starts = [*(offset for _, offset, _ in document.step_sentences()), len(document.text)]
    for first in range(0, len(questions), _BATCH):
        batch = questions[first : first + _BATCH]
        numbers = [question.evidence.events[0] for question in batch]
        windows = [(starts[max(n - _BEFORE, 0)], starts[min(n + _AFTER + 1, len(starts) - 1)]) for n in numbers]
        encoded, start_logits, end_logits = _read(
            name, [q.question for q in batch], [document.text[a:b] for a, b in windows]
        )
        for row, (question, (offset, _)) in enumerate(zip(batch, windows, strict=True)):
            begin, end = (position - offset for position in question.evidence.spans[0])
            tokens = enumerate(zip(encoded.sequence_ids(row), encoded.encodings[row].offsets, strict=True))
            inside = [n for n, (part, (a, b)) in tokens if part == 1 and b > begin and a < end]
            size = sum(encoded.encodings[row].attention_mask)
            opens, ends = softmax(start_logits[row][:size]), softmax(end_logits[row][:size])
            chances = np.array([question.quality, opens[0], opens[inside].sum(), ends[inside[-1:]].sum()])
            yield logit(chances.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)).tolist()


def _read(name: str, questions: list[str], contexts: list[str]) -> tuple[Any, Any, Any]:
    tokenizer, model = _loaded(name)
    encoded = tokenizer(questions, contexts, truncation=True, max_length=_MAX_TOKENS, padding=True, return_tensors="pt")
    with import_module("torch").inference_mode():
        output = model(**encoded.to(model.device))
    return encoded, output.start_logits.cpu().numpy(), output.end_logits.cpu().numpy()


@cache
def _loaded(name: str) -> tuple[Any, Any]:
    require_the_ml_extra("--reader")
    remedy = "give its name on huggingface.co, or a folder"
    return tokenizer_and_model(name, "AutoModelForQuestionAnswering", "the reader", remedy)
