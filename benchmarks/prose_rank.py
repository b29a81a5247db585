"""Fit the rank of wh-questions on what people asked about the same passages: a logistic regression for each genre.

usage: prose_rank.py OUT.toml PASSAGES.jsonl...

A draft counts as asked if its answer has a word F1 of 0.5 with the answer to a person's question.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from workbench.annotate import Annotator
from workbench.corpus import Document
from workbench.formats import read_file
from workbench.learning.network import Floats
from workbench.wh.generation import Passage
from workbench.wh.patterns import load_patterns
from workbench.wh.salience import Surroundings
from workbench.wh.tree import CONTENT

SAME = 0.5
PENALTY = {"story": 10, "exposition": 40}  # on squared effects; chosen by cross-validation over works
LEAST_SIGHTINGS = 5


class Example(NamedTuple):
    genre: str
    features: list[str]
    is_asked: bool


def examples(document: Document, answers: Sequence[str]) -> Iterator[Example]:
    passage, patterns = Passage(document), load_patterns()
    small = {node.word for tree in passage.trees for node in tree.nodes if node.upos not in (*CONTENT, "ADV")}

    def words(text: str) -> Counter[str]:
        return Counter(word for word in re.findall(r"\w+", text.lower()) if word not in small)

    wanted = [words(answer) for answer in answers]
    for number in range(len(passage.trees)):
        kept = {
            a.question.id: (a.question, a.features)
            for a in passage.attempts(number, patterns)
            if a.question and a.features
        }
        for question, features in kept.values():
            own = words(question.answer)
            is_asked = any(2 * (own & other).total() >= SAME * (own + other).total() > 0 for other in wanted)
            yield Example(Surroundings(passage.cast, number).genre, features, is_asked)


def effects(found: Sequence[Example], penalty: float) -> dict[str, float]:
    counts = Counter(feature for example in found for feature in example.features)
    columns = {name: n for n, name in enumerate(sorted(f for f in counts if counts[f] >= LEAST_SIGHTINGS))}
    cells = [(row, columns[f]) for row, example in enumerate(found) for f in example.features if f in columns]
    matrix = csr_array((np.ones(len(cells)), tuple(zip(*cells, strict=True))))
    asked = np.array([example.is_asked for example in found], float)

    def loss(values: Floats) -> tuple[float, Floats]:
        logits = matrix @ values
        cost = (np.logaddexp(0, logits) - asked * logits).sum() + penalty * values @ values / 2
        return float(cost), matrix.T @ (expit(logits) - asked) + penalty * values

    best = minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x
    return {name: round(float(best[n]), 3) for name, n in columns.items()}


def fitted(found: Sequence[Example]) -> dict[str, dict[str, float]]:
    return {genre: effects([e for e in found if e.genre == genre], penalty) for genre, penalty in PENALTY.items()}


def save(table: dict[str, dict[str, float]], path: Path) -> None:
    lines = ["# Made by benchmarks/prose_rank.py: what each feature adds to the log-odds that a person asks the same."]
    for genre, own in table.items():
        lines += [f"\n[{genre}]", *(f"{json.dumps(name, ensure_ascii=False)} = {value}" for name, value in own.items())]
    path.write_text("\n".join(lines) + "\n", "utf-8")


def read(paths: Iterable[str]) -> Iterator[Example]:
    annotator = Annotator("spacy")
    for path in paths:
        rows = map(json.loads, Path(path).read_text("utf-8").splitlines())
        answers = {row["id"]: [a for q in row["questions"] for a in q.get("answers", [q["answer"]])] for row in rows}
        for parsed in annotator.annotate([d for d in read_file(path) if isinstance(d, Document) and answers[d.id]]):
            yield from examples(parsed, answers[parsed.id])


if __name__ == "__main__":
    save(fitted(list(read(sys.argv[2:]))), Path(sys.argv[1]))
