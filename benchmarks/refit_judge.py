"""Rebuild the signs of every labelled question, and refit the shipped judge.

usage: OPENBLAS_NUM_THREADS=1 python benchmarks/refit_judge.py DATA

DATA has passages/, cookbook/, risec/ and r2vq/dev.csv. The labels are in labels/questions/.
"""

import csv
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from workbench import api, pipeline
from workbench.annotate import Annotator
from workbench.corpus import Document
from workbench.selection.examples import SHIPPED, Example, example_of, save_examples
from workbench.selection.fitting import fit_judge
from workbench.selection.judge import FILE
from workbench.selection.report import evaluation_text
from workbench.services.judging import of_the_labels

ROOT = Path(__file__).parents[1]
Label = Mapping[str, str]


def labels(name: str) -> dict[str, Label]:
    with (ROOT / "labels" / "questions" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def is_usable(label: Label) -> bool:
    return all(label[key] == "1" for key in ("natural", "right", "clear"))


def documents(data: Path, wanted: set[str]) -> Iterator[Document]:
    annotator = Annotator("spacy")
    sources = [data / "passages", data / "cookbook", data / "r2vq" / "dev.csv", *ROOT.glob("labels/[pr]*/*.jsonl")]
    read = (*pipeline.read(sources), *pipeline.read(sorted(data.glob("risec/*.txt")), "recipe"))
    for document in read:
        if isinstance(document, Document) and document.id in wanted:
            yield document if document.is_annotated else annotator.annotate([document])[0]


def examples(annotated: Iterable[Document], rated: Mapping[str, Label]) -> Iterator[Example]:
    for document in annotated:
        for generator in pipeline.rules_for(document):
            for question in generator.propose(document, api.Options()):
                if question.status == "kept" and (label := rated.get(question.id)):
                    example = example_of(question, document, is_usable(label), label["worthwhile"] == "1")
                    yield example._replace(is_drawn=label["drawn"] == "by lot")


def agreement(first: Mapping[str, Label], second: Mapping[str, Label]) -> str:
    pairs = [(is_usable(first[question]), is_usable(label)) for question, label in second.items()]
    same = sum(one == other for one, other in pairs) / len(pairs)
    ones, others = (sum(column) / len(pairs) for column in zip(*pairs, strict=True))
    by_chance = ones * others + (1 - ones) * (1 - others)
    return f"{len(pairs):,} rated twice: {same:.0%} agree on usable, kappa {(same - by_chance) / (1 - by_chance):.2f}"


def refit(annotated: Iterable[Document], rated: Mapping[str, Label]) -> None:
    found = sorted(examples(annotated, rated))
    print(f"{len(rated):,} labels, of which {len(rated) - len(found):,} no longer match a question")
    print(agreement(rated, labels("second")))
    save_examples(found, ROOT / "assets" / SHIPPED)
    (ROOT / "assets" / "models" / FILE).write_text(fit_judge(found).as_json(), "utf-8")
    print(evaluation_text(of_the_labels(found)))


if __name__ == "__main__":
    first_labels = labels("first")
    refit(documents(Path(sys.argv[1]), {label["document"] for label in first_labels.values()}), first_labels)
