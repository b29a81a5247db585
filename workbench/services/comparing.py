from collections.abc import Generator, Mapping
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

from workbench.corpus import ASPECTS, WorkbenchError
from workbench.corpus.text import counted
from workbench.services.progress import Progress, chosen_documents
from workbench.store import Filter
from workbench.store.store import Tables
from workbench.study import similarity

_BATCH = 200


def compare(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `splits`, and `bert`: the model for BERTScore, or '' for none."""
    compared: list[similarity.Compared] = []
    for listing in chosen_documents(store, arguments):
        this_document = Filter(documents=(listing.id,))
        if listing.kind == "passage" and (human := list(store.questions(replace(this_document, statuses=("human",))))):
            generated = list(store.questions(replace(this_document, families=ASPECTS)))
            compared += similarity.with_references(store.library.get(listing.id), generated, human)
    if not compared:
        raise WorkbenchError(
            "no sentence has both generated and human-written questions; import passages that have questions, "
            "or write some in the app (W), and generate"
        )
    metrics: dict[str, similarity.Metric] = {"bleu_4": similarity.bleu, "rouge_l": similarity.rouge}
    model, note = arguments.get("bert", similarity.DEFAULT_BERT), ""
    if model and find_spec("bert_score") is None:
        model, note = "", 'BERTScore needs `pip install ".[ml]"`.'
    layer = None
    if model:
        yield Progress(0, len(compared), f"Loading {model}")
        metrics["bertscore"] = similarity.bertscore(model)
        layer = similarity.bert_layer(model)
    scores: dict[str, list[tuple[float, float]]] = {name: [] for name in metrics}
    for start in range(0, len(compared), _BATCH):
        yield Progress(start, len(compared), "Comparing")
        for name, metric in metrics.items():
            scores[name] += similarity.matches(compared[start : start + _BATCH], metric)
    references = len({(item.question.document, text) for item in compared for text in item.references})
    aspects = similarity.summary(compared, scores)
    store.comparisons.add(
        {"aspects": aspects, "references": references, "bert": model, "bert_layer": layer, "note": note}
    )
    yield Progress(1, 1, f"Compared {counted(len(compared), 'question')} with {references:,} written by people")
