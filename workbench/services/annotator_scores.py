"""How well the annotator's and the kitchen's models do on the recipes that people annotated."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from workbench.annotate.evaluation import evaluate, evaluate_kitchen
from workbench.corpus import WorkbenchError
from workbench.corpus.states import KITCHEN
from workbench.corpus.table import Table
from workbench.corpus.text import counted
from workbench.services.fitting import teaching_documents
from workbench.store.store import Tables


class TooManyFoldsError(WorkbenchError):
    """Some fold would have no recipe."""


def figures(store: Tables, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Arguments: `folds`, and those of `fitting.fit`."""
    (gold, labelled), folds = teaching_documents(store, arguments), arguments["folds"] or 1
    if folds > (fewest := min(len(documents) for documents in (gold, labelled) if documents)):
        raise TooManyFoldsError(f"{folds} folds need as many annotated recipes, and there are {fewest}; lower --folds")
    folder, layers = Path(arguments["models"]), arguments["layers"]
    scores = {name: score.as_dict() for name, score in evaluate(gold, [folder], folds, layers).items()} if gold else {}
    kitchen = evaluate_kitchen(labelled, folder, folds if KITCHEN in layers else 1) if labelled else {}
    parsers = sorted({document.parser for document in (*gold, *labelled)})
    of_the_kitchen = {KITCHEN: {"recipes": len(labelled), **kitchen}} if kitchen else {}
    return {"recipes": len(gold), "parsers": parsers, "folds": folds, "scores": scores, **of_the_kitchen}


def tables(results: Mapping[str, Any]) -> Iterator[Table]:
    how = f"parsed by {', '.join(results['parsers'])}"
    how += f", in {results['folds']} folds" if results["folds"] > 1 else ""
    if scores := results["scores"]:
        rows = [[measure, *(f"{value:,}" for value in score.values())] for measure, score in scores.items()]
        header = ["", "gold", "predicted", "precision", "recall", "F1"]
        yield Table(f"{counted(results['recipes'], 'recipe')}, {how}", [header, *rows])
    if kitchen := results.get(KITCHEN):
        rows = [[measure, f"{value}%"] for measure, value in kitchen.items() if measure not in ("recipes", "events")]
        size = f"{counted(int(kitchen['events']), 'event')} of {counted(kitchen['recipes'], 'recipe')}"
        yield Table(f"The kitchen: {size}, {how}", [["", "right"], *rows])
