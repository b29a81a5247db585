"""Whether the reader adds to the judge, and the weights for `[reader]` in assets/judging.toml.

usage: refit_reader.py DATA [DOCUMENTS]

It takes the labelled questions of the first DOCUMENTS English passages in a seeded order; by default 200.
"""

import random
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
from refit_judge import documents, is_usable, labels

from workbench import wh
from workbench.competence.options import DEFAULT_READER
from workbench.corpus import Document
from workbench.learning.regression import logistic
from workbench.selection.evaluation import evaluated
from workbench.selection.examples import shipped_examples
from workbench.selection.fitting import held_out
from workbench.selection.judge import signs_of
from workbench.selection.reader import readings


def chosen(count: int) -> set[str]:
    names = sorted({example.document for example in shipped_examples() if example.group == "en" and example.is_drawn})
    return set(random.Random(0).sample(names, count))


def measure(passages: Iterable[Document]) -> None:
    shipped, rated, rows = shipped_examples(), labels("first"), []
    unseen = {(e.document, *e.signs): quality for e, quality in zip(shipped, held_out(shipped), strict=True)}
    for number, passage in enumerate(passages):
        found = [q for q in wh.generate(passage) if q.status == "kept" and q.id in rated]
        judged = [replace(q, quality=unseen[passage.id, *signs_of(q, passage)]) for q in found]
        for question, figures in zip(judged, readings(passage, judged, DEFAULT_READER), strict=True):
            rows.append([number % 2, is_usable(rated[question.id]), *figures])
    table = np.array(rows, float)
    half, usable, figures_of_all = table[:, 0] > 0, table[:, 1], table[:, 2:]
    both = np.zeros(len(table))
    for seen in (half, ~half):
        values = logistic(figures_of_all[seen], usable[seen], 1, np.ones(seen.sum()))
        both[~seen] = values[0] + figures_of_all[~seen] @ values[1:]
    alone, together = (evaluated(scores, usable)["auc"] for scores in (figures_of_all[:, 0], both))
    bias, *effects = logistic(figures_of_all, usable, 1, np.ones(len(table))).round(3).tolist()
    print(f"{len(table):,} questions: AUC {alone:.2f}, and {together:.2f} with the reader")
    print(f"bias = {bias}\neffects = {effects}")


if __name__ == "__main__":
    measure(documents(Path(sys.argv[1]), chosen(int(sys.argv[2]) if sys.argv[2:] else 200)))
