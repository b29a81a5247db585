"""What the wh-rules add to the parser's time: python benchmarks/wh_rules.py PASSAGES.jsonl..."""

import sys
import time
from statistics import median

from workbench.annotate import Annotator
from workbench.corpus import Document
from workbench.formats import read_file
from workbench.wh import generate

_RUNS = 5


def measure(path: str) -> None:
    documents = [item for item in read_file(path) if isinstance(item, Document)]
    annotator, ratios = Annotator("spacy"), []
    for document in annotator.annotate(documents[:20]):  # loads the models and the word lists
        generate(document)
    for _ in range(_RUNS):
        start = time.process_time()
        parsed = annotator.annotate(documents)
        middle = time.process_time()
        questions = sum(len(generate(document)) for document in parsed)
        ratios.append((time.process_time() - middle) / (middle - start))
    spread = f"{min(ratios):.0%} to {max(ratios):.0%}"
    print(f"{path}: {len(documents):,} passages, {questions:,} drafts; the rules add {median(ratios):.0%} ({spread})")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        measure(argument)
