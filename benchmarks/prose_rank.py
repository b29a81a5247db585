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

from workbench.annotate import Annotator
from workbench.corpus import Document
from workbench.formats import read_file
from workbench.learning.regression import fit_regression
from workbench.wh.generation import Passage
from workbench.wh.patterns import load_patterns
from workbench.wh.salience import Surroundings
from workbench.wh.tree import CONTENT

SAME = 0.5
PENALTY = {"story": 10, "exposition": 40}  # on squared effects; chosen by cross-validation over works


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
    bias, found_effects = fit_regression([e.features for e in found], [e.is_asked for e in found], penalty)
    return {name: round(effect + bias * (name == "any"), 3) for name, effect in found_effects.items()}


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
