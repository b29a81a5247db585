"""Fitting a store's own judge, and measuring one."""

from collections import defaultdict
from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from workbench import pipeline
from workbench.corpus import WorkbenchError
from workbench.corpus.question import RIVAL
from workbench.corpus.text import counted
from workbench.formats.writing import write_file
from workbench.learning.network import Floats
from workbench.selection.evaluation import evaluated, log_loss
from workbench.selection.examples import Example, example_of, shipped_examples
from workbench.selection.fitting import fit_judge, fit_rival, held_out
from workbench.selection.judge import FILE, Judge, judge_in
from workbench.services.progress import Progress
from workbench.services.provenance import generated_with
from workbench.services.verdicts import Verdict, verdicts_in
from workbench.store import Filter
from workbench.store.location import models_folder
from workbench.store.store import Tables

_OWN_WEIGHT = 8  # of a lab's own label, beside one that ships
_MODELS_WEIGHT = 1  # of a model's, which reviewed or rated
_LEAST_LABELS, _LEAST_DOCUMENTS = 20, 3
_GROUPS = {"recipe": "Recipes", "en": "English prose", "pt": "Portuguese prose"}


def fit(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `models`, the folder to write to; `with_reviews` and `with_model_ratings`, for models' labels too."""
    labelled = yield from _own_examples(store, arguments)
    own, folder = [e for e in labelled if not e.is_rival], models_folder(store.path, arguments.get("models"))
    rivals = {kind: examples for kind, examples in _by_rival(labelled).items() if _are_enough(examples)}
    if not _are_enough(own) and not rivals:
        found = f"{counted(len(own), 'question')} of {counted(len({e.document for e in own}), 'document')}"
        of_rivals = " (counted apart for each language model)" if len(labelled) > len(own) else ""
        raise WorkbenchError(
            f"the store has decisions or ratings for {found}, and a judge needs {_LEAST_LABELS} questions of "
            f"{_LEAST_DOCUMENTS} documents{of_rivals}; accept and reject some in the app"
        )
    judge, outcomes = None, []
    if _are_enough(own):
        judge, outcome = yield from _better_judge(own)
        outcomes.append(outcome)
    if rivals:
        judge = judge or judge_in(folder)
        judge = replace(judge, usable={**judge.usable, **{kind: fit_rival(rivals[kind]) for kind in rivals}})
        outcomes += [_fitted_on_a_rival(kind, examples) for kind, examples in rivals.items()]
    if judge:
        folder.mkdir(parents=True, exist_ok=True)
        write_file(folder / FILE, [judge.as_json()])
        outcomes.append("The next generation uses it")
    yield Progress(2, 2, ". ".join([*outcomes, *_of_a_model([*own, *chain(*rivals.values())])]))


def _better_judge(own: Sequence[Example]) -> Generator[Progress, None, tuple[Judge | None, str]]:
    """For our own questions; None if it is no better than the shipped one. With that outcome in words."""
    shipped, usable = shipped_examples(), _usable(own)
    yield Progress(0, 2, "Trying a new judge on documents that it has not seen")
    before, after = log_loss(_qualities(judge_in(), own), usable), log_loss(held_out(own, shipped), usable)
    figures = f"an error (log loss) of {after:.3f} on {len(own):,} held-out questions; the shipped one has {before:.3f}"
    if after >= before:
        return None, f"The judge stays as it is: a new one was no better, with {figures}"
    yield Progress(1, 2, "Fitting the new judge")
    return fit_judge([*shipped, *own]), f"Kept the new judge, with {figures}"


def _are_enough(examples: Sequence[Example]) -> bool:
    return len(examples) >= _LEAST_LABELS and len({example.document for example in examples}) >= _LEAST_DOCUMENTS


def _by_rival(examples: Sequence[Example]) -> dict[str, list[Example]]:
    """Each model has weights of its own, so its labels never move the qualities of our questions."""
    kinds = sorted({example.kind for example in examples if example.is_rival})
    return {kind: [example for example in examples if example.kind == kind] for kind in kinds}


def _fitted_on_a_rival(kind: str, examples: Sequence[Example]) -> str:
    error = log_loss(held_out(examples), _usable(examples))
    return f"Fitted a judge for {kind}, with an error (log loss) of {error:.3f} on {len(examples):,} held-out questions"


def _of_a_model(examples: Sequence[Example]) -> list[str]:
    count = sum(example.weight == _MODELS_WEIGHT for example in examples)
    return [f"{count:,} of the labels are a model's"] if count else []


def evaluate(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """On the store's own labels, and on those that ship. No question is scored by a judge that saw its document."""
    labelled, shipped, results = (yield from _own_examples(store, arguments)), shipped_examples(), {}
    own = [example for example in labelled if not example.is_rival]
    yield Progress(0, 1, "Scoring the rated questions")
    if own:
        is_fitted = (models_folder(store.path, arguments.get("models")) / FILE).is_file()
        qualities = held_out(own, shipped) if is_fitted else _qualities(judge_in(), own)
        results[_named("This store", own)] = evaluated(qualities, _usable(own))
    for kind, examples in _by_rival(labelled).items():
        if _are_enough(examples):
            results[_named(kind, examples)] = evaluated(held_out(examples), _usable(examples))
    results |= of_the_labels(shipped)
    store.judge_evaluations.add({"groups": results})
    yield Progress(1, 1, f"Evaluated the judge on {counted(len(own), 'question')} of yours, and the shipped labels")


def _named(group: str, examples: Sequence[Example]) -> str:
    return f"{group}, with a model's labels" if _of_a_model(examples) else group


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


def _own_examples(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, list[Example]]:
    """Signs are not stored, so the rules ask again about each document that has a verdict."""
    by_document: dict[str, dict[str, Verdict]] = defaultdict(dict)
    for verdict in verdicts_in(store, arguments.get("with_reviews", False), arguments.get("with_model_ratings", False)):
        by_document[verdict.document][verdict.question] = verdict
    examples: list[Example] = []
    for done, (name, verdicts) in enumerate(by_document.items()):
        yield Progress(done, len(by_document) + 1, "Reading the documents with decisions or ratings")
        options = replace(generated_with(store, name), cap=None, min_quality=0, reader="")
        document = store.library.get(name)
        asked = pipeline.generate(document, options)
        of_rules = [q for q in asked.questions if q.signs] if isinstance(asked, pipeline.Asked) else []
        of_rivals = store.questions(Filter(documents=(name,), archived=None, statuses=(), generators=(RIVAL,)))
        for question in (*of_rules, *of_rivals):
            if said := verdicts.get(question.id):
                example = example_of(question, document, said.usable, said.worthwhile)
                examples.append(example._replace(weight=_MODELS_WEIGHT if said.is_by_a_model else _OWN_WEIGHT))
    if unmatched := sum(map(len, by_document.values())) - len(examples):
        remark = f"Left out the labels of {counted(unmatched, 'question')} that the rules do not propose"
        yield Progress(len(by_document), len(by_document) + 1, "", remarks=(remark,))
    return examples
