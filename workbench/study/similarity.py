"""Study 1 of the wh paper: how like people's questions the generated ones are."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from statistics import fmean
from typing import Any, NamedTuple

from workbench.corpus import ASPECTS, Document, Question, WorkbenchError

DEFAULT_BERT = "google-bert/bert-base-multilingual-cased"
METRICS = {"bleu_4": "BLEU-4", "rouge_l": "ROUGE-L", "bertscore": "BERTScore"}
_BERT_LAYER = 0.75  # of the depth of a model that bert-score does not know: 9 of 12, as it sets for BERT

Metric = Callable[[list[tuple[str, str]]], list[float]]  # from pairs of candidate and reference, to 0-100


class Compared(NamedTuple):
    question: Question
    references: list[str]


def with_references(document: Document, generated: Sequence[Question], human: Sequence[Question]) -> Iterator[Compared]:
    """Each generated question that people wrote for too: on its sentence, or where their answer is."""
    sentences = [sentence.surface for _, _, sentence in document.step_sentences()]
    starts = [start for _, start, _ in document.step_sentences()]

    def about(reference: Question) -> Sequence[int]:
        holding = [n for n, text in enumerate(sentences) if reference.answer and reference.answer in text]
        stated = [bisect_right(starts, start) - 1 for start, _ in reference.evidence.spans]
        return reference.evidence.events or stated or holding or range(len(sentences))

    placed = [(reference.question, about(reference)) for reference in human]
    for question in generated:
        if references := [text for text, numbers in placed if question.evidence.events[0] in numbers]:
            yield Compared(question, references)


def bleu(pairs: list[tuple[str, str]]) -> list[float]:
    from sacrebleu.metrics.bleu import BLEU

    metric = BLEU(lowercase=True, effective_order=True, tokenize="intl")
    return [metric.sentence_score(candidate, [reference]).score for candidate, reference in pairs]


class _Words:
    """rouge-score's own tokenizer drops accented letters, so that avó equals avô."""

    def tokenize(self, text: str) -> list[str]:
        return re.findall(r"\w+", text.lower())


def rouge(pairs: list[tuple[str, str]]) -> list[float]:
    from rouge_score.rouge_scorer import RougeScorer

    scorer = RougeScorer(["rougeL"], tokenizer=_Words())
    return [100 * scorer.score(reference, candidate)["rougeL"].fmeasure for candidate, reference in pairs]


@contextmanager
def _loading(model: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise WorkbenchError(f"{model}: cannot be loaded ({cause}); name another, or give --no-bertscore") from error


def bert_layer(model: str) -> int:
    """The one that bert-score sets, as published figures have it.

    Its table has `roberta-large` where the hub has `FacebookAI/roberta-large`, so a model is known by the last part
    of its name, or of its folder's.
    """
    with _loading(model):
        depth = import_module("transformers").AutoConfig.from_pretrained(model).num_hidden_layers
    tuned: dict[str, int] = import_module("bert_score.utils").model2layers
    by_last_part = {_last_part(name): layer for name, layer in tuned.items()}
    layer = tuned.get(model, by_last_part.get(_last_part(model)))
    return layer if layer is not None and layer <= depth else max(round(_BERT_LAYER * int(depth)), 1)


def _last_part(model: str) -> str:
    """The hub's cache has a model in models--OWNER--NAME/snapshots/REVISION."""
    path = re.sub(r"/snapshots/[^/]+$", "", model.replace("\\", "/").rstrip("/"))
    return re.split("/|--", path)[-1].lower()


def bertscore(model: str) -> Metric:
    with _loading(model):
        scorer = import_module("bert_score").BERTScorer(model, num_layers=bert_layer(model))
    return lambda pairs: [100 * f1 for f1 in scorer.score(*map(list, zip(*pairs, strict=True)))[2].tolist()]


def matches(compared: Sequence[Compared], metric: Metric) -> list[tuple[float, float]]:
    """Each question's worst and best score over its references."""
    scores = iter(metric([(item.question.question, text) for item in compared for text in item.references]))
    by_question = [[next(scores) for _ in item.references] for item in compared]
    return [(min(values), max(values)) for values in by_question]


def summary(compared: Sequence[Compared], scores: dict[str, list[tuple[float, float]]]) -> list[dict[str, Any]]:
    """The rows of Table 2."""
    rows = []
    for aspect in (*ASPECTS, "overall"):
        chosen = [n for n, item in enumerate(compared) if aspect in (item.question.family, "overall")]
        if chosen:
            figures = {name: _figures([values[n] for n in chosen]) for name, values in scores.items()}
            rows.append({"aspect": aspect, "questions": len(chosen), **figures})
    return rows


def _figures(pairs: list[tuple[float, float]]) -> dict[str, float | None]:
    """Student's t-test of best against worst, paired by question. It needs differences that vary."""
    from scipy.stats import ttest_rel

    worst, best = zip(*pairs, strict=True)
    test = ttest_rel(best, worst) if len({round(high - low, 6) for low, high in pairs}) > 1 else None
    t, p = (round(float(test.statistic), 2), float(test.pvalue)) if test else (None, None)
    return {"worst": round(fmean(worst), 2), "best": round(fmean(best), 2), "t": t, "p": p}
