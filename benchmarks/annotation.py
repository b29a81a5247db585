"""Annotation against the parser alone, on the same sentences and one core.

usage: OPENBLAS_NUM_THREADS=1 python benchmarks/annotation.py FILE [PARSER]

FILE holds plain recipes, as train.text.jsonl does.
"""

import sys
import time
from collections.abc import Callable
from statistics import median

from workbench.annotate import Annotator
from workbench.corpus import Document
from workbench.formats import read_file
from workbench.language.en.steps import sentences_of, words_of
from workbench.own_process import collect_garbage_rarely
from workbench.parsing.models import chosen_model
from workbench.parsing.parsers import load_parser

RUNS = 3
BATCH = 25  # as in a job


def seconds(work: Callable[[list[Document]], object], documents: list[Document]) -> float:
    start = time.perf_counter()
    for first in range(0, len(documents), BATCH):
        work(documents[first : first + BATCH])
    return time.perf_counter() - start


def words_by_sentence(document: Document) -> list[list[str]]:
    return [words_of(sentence) for step in document.steps for sentence in sentences_of(step.sentences[0].text)]


def main(path: str, name: str = "spacy") -> None:
    collect_garbage_rarely()
    documents = [item for item in read_file(path) if isinstance(item, Document)]
    annotator = Annotator(name)
    annotator.annotate(documents[:BATCH])  # loads the models, which the parser's time leaves out too
    parser = load_parser(chosen_model(name))
    words = {document.id: words_by_sentence(document) for document in documents}

    def parse(batch: list[Document]) -> object:
        return parser.parse([sentence for document in batch for sentence in words[document.id]])

    runs = [(seconds(parse, documents), seconds(annotator.annotate, documents)) for _ in range(RUNS)]
    print(f"{len(documents)} recipes, {parser.name}")
    for alone, whole in runs:
        print(f"parser {alone:.1f} s, annotation {whole:.1f} s, ratio {whole / alone:.2f}")
    print(f"median ratio {median(whole / alone for alone, whole in runs):.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
