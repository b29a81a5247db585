"""What the judge adds to generation's time: OPENBLAS_NUM_THREADS=1 python benchmarks/judging.py FILE..."""

import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from statistics import median
from unittest.mock import patch

from workbench import api, pipeline
from workbench.corpus import Document
from workbench.own_process import collect_garbage_rarely

RUNS = 5
# With these in their place, no sign is worked out and nothing is judged.
WITHOUT_THE_JUDGE = {
    "workbench.pipeline.selected": lambda document, questions, options: questions,
    "workbench.wh.generation.signs_of": lambda *_: (),
    "workbench.competence.generation.with_signs": lambda signs, draft, questions: questions,
}


def seconds(documents: Sequence[Document], is_judged: bool) -> float:
    with ExitStack() as stack:
        for name, nothing in () if is_judged else WITHOUT_THE_JUDGE.items():
            stack.enter_context(patch(name, nothing))
        start = time.process_time()
        for document in documents:
            pipeline.generate(document, api.Options())
        return time.process_time() - start


if __name__ == "__main__":
    collect_garbage_rarely()
    for path in sys.argv[1:]:
        annotated = list(api.annotate(api.read(path)))
        seconds(annotated, True)  # loads the judge and the word lists
        added = sorted(seconds(annotated, True) / seconds(annotated, False) - 1 for _ in range(RUNS))
        print(f"{path}: the judge adds {median(added):.0%} ({added[0]:.0%} to {added[-1]:.0%})")
