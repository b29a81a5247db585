"""Fitting a store's own judge, and measuring one."""

from collections import defaultdict
from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from workbench import pipeline
from workbench.competence.options import Options
from workbench.corpus import WorkbenchError
from workbench.corpus.text import counted
from workbench.formats.writing import write_file
from workbench.learning.network import Floats
from workbench.selection.evaluation import evaluated, log_loss
from workbench.selection.examples import Example, example_of, shipped_examples
from workbench.selection.fitting import fit_judge, held_out
from workbench.selection.judge import FILE, Judge, judge_in
from workbench.services.progress import Progress
from workbench.services.verdicts import Verdict, verdicts_in
from workbench.store.location import models_folder
from workbench.store.store import Tables

_OWN_WEIGHT = 8  # of a lab's own label, beside one that ships
_LEAST_LABELS, _LEAST_DOCUMENTS = 20, 3
_GROUPS = {"recipe": "Recipes", "en": "English prose", "pt": "Portuguese prose"}


def fit(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `models`, the folder to write to."""
    own = yield from _own_examples(store)
    documents = len({example.document for example in own})
    if len(own) < _LEAST_LABELS or documents < _LEAST_DOCUMENTS:
        found = f"{counted(len(own), 'question')} of {counted(documents, 'document')}"
        raise WorkbenchError(
            f"the store has decisions or ratings for {found}, and a judge needs {_LEAST_LABELS} of "
            f"{_LEAST_DOCUMENTS}; accept and reject some in the app"
        )
    shipped, usable = shipped_examples(), _usable(own)
    yield Progress(0, 2, "Trying a new judge on documents that it has not seen")
    before, after = log_loss(_qualities(judge_in(), own), usable), log_loss(held_out(own, shipped), usable)
    figures = f"an error (log loss) of {after:.3f} on {len(own):,} held-out questions; the shipped one has {before:.3f}"
    if after >= before:
        yield Progress(2, 2, f"The judge stays as it is: a new one was no better, with {figures}")
        return
    yield Progress(1, 2, "Fitting the new judge")
    folder = models_folder(store.path, arguments.get("models"))
    judge = fit_judge([*shipped, *own])
    folder.mkdir(parents=True, exist_ok=True)
    write_file(folder / FILE, [judge.as_json()])
    yield Progress(2, 2, f"Kept the new judge, with {figures}. The next generation uses it")


def evaluate(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """On the store's own labels, and on those that ship. No question is scored by a judge that saw its document."""
    own, shipped, results = (yield from _own_examples(store)), shipped_examples(), {}
    yield Progress(0, 1, "Scoring the rated questions")
    if own:
        is_fitted = (models_folder(store.path, arguments.get("models")) / FILE).is_file()
        qualities = held_out(own, shipped) if is_fitted else _qualities(judge_in(), own)
        results["This store"] = evaluated(qualities, _usable(own))
    results |= of_the_labels(shipped)
    store.judge_evaluations.add({"groups": results})
    yield Progress(1, 1, f"Evaluated the judge on {counted(len(own), 'question')} of yours, and the shipped labels")


def of_the_labels(examples: Sequence[Example]) -> dict[str, dict[str, Any]]:
    """Only those drawn by lot show what a yield is worth."""
    qualities, usable, results = held_out(examples), _usable(examples), {}
    for group, name in _GROUPS.items():
        chosen = np.array([example.group == group and example.is_drawn for example in examples])
        results[name] = evaluated(qualities[chosen], usable[chosen])
    return results


def _usable(examples: Sequence[Example]) -> Floats:
    return np.array([example.usable for example in examples], float)


def _qualities(judge: Judge, examples: Sequence[Example]) -> Floats:
    return np.array([judge.usable[example.kind].chance(example.signs, example.rule) for example in examples])


def _own_examples(store: Tables) -> Generator[Progress, None, list[Example]]:
    """Signs are not stored, so the rules ask again about each document that has a verdict."""
    by_document: dict[str, dict[str, Verdict]] = defaultdict(dict)
    for verdict in verdicts_in(store):
        by_document[verdict.document][verdict.question] = verdict
    examples: list[Example] = []
    for done, (name, verdicts) in enumerate(by_document.items()):
        yield Progress(done, len(by_document) + 1, "Reading the documents with decisions or ratings")
        stored = Options.from_dict(store.asked.options_of(store.asked.generation_of(name)))
        options = replace(stored, cap=None, min_quality=0, reader="", models=str(models_folder(store.path)))
        document = store.library.get(name)
        asked = pipeline.generate(document, options)
        for question in asked.questions if isinstance(asked, pipeline.Asked) else ():
            if question.signs and (said := verdicts.get(question.id)):
                example = example_of(question, document, said.usable, said.worthwhile)
                examples.append(example._replace(weight=_OWN_WEIGHT))
    if unmatched := sum(map(len, by_document.values())) - len(examples):
        remark = f"left out {counted(unmatched, 'question')} that the rules do not propose"
        yield Progress(len(by_document), len(by_document) + 1, "", report=(remark,))
    return examples
