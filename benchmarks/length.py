"""A long recipe against its first tenth: annotation, the kitchen and the questions.

usage: OPENBLAS_NUM_THREADS=1 python benchmarks/length.py FILE

FILE holds one plain recipe with some hundreds of events.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from statistics import median

from workbench import api
from workbench.annotate import Annotator
from workbench.competence import Options, generate
from workbench.corpus import Document
from workbench.own_process import collect_garbage_rarely

RUNS = 7


def seconds(work: Callable[[Document], object], document: Document) -> float:
    start = time.process_time()
    work(document)
    return time.process_time() - start


def first_tenth(document: Document) -> Document:
    dropped = document.steps[round(len(document.steps) / 10) :]
    return replace(document, paragraphs=tuple(p for p in document.paragraphs if p not in dropped))


def compare(name: str, work: Callable[[Document], object], short: Document, long: Document) -> None:
    runs = [(seconds(work, short), seconds(work, long)) for _ in range(RUNS)]
    times = " and ".join(f"{median(column) * 1000:.0f} ms" for column in zip(*runs, strict=True))
    print(f"{name}: {times}, ratio {median(slow / quick for quick, slow in runs):.1f}")


def main(path: str) -> None:
    collect_garbage_rarely()
    (whole,) = api.read(path)
    annotator, plain = Annotator("spacy"), [first_tenth(whole), whole]
    short, long = annotator.annotate(plain)
    print(f"{short.event_count} and {long.event_count} events, ratio {long.event_count / short.event_count:.1f}")
    compare("annotation", lambda document: annotator.annotate([document]), *plain)
    compare("generation", generate, short, long)
    compare("in the paper's style", lambda document: generate(document, Options(style="paper")), short, long)


if __name__ == "__main__":
    main(*sys.argv[1:])
