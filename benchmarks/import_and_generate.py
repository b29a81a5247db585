"""Importing a corpus and generating all its questions, against only streaming it through the conllu library.

    python benchmarks/import_and_generate.py FILE

Both run as the user runs them, in fresh processes. Memory is the peak of all the command's processes together.
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
from commands import run

_ROUNDS = 3
_PARSE = """
import sys, time, conllu
start = time.perf_counter()
with open(sys.argv[1], encoding="utf-8") as file:
    for _ in conllu.parse_incr(file, fields=["id", "form", "lemma", "upos", *(f"c{n}" for n in range(5, 21))]):
        pass
print(time.perf_counter() - start)
"""


def parse_seconds(path: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", _PARSE, path]))


def main(path: str) -> None:
    ratios, peaks = [], []
    for _ in range(_ROUNDS):
        parsing = parse_seconds(path)
        with tempfile.TemporaryDirectory() as folder:
            store = Path(folder, "store.sqlite")
            (importing, first), (generating, second) = run(store, "import", path), run(store, "generate")
        ratios.append((importing + generating) / parsing)
        peaks.append(max(first, second))
        print(f"conllu {parsing:.2f} s; import {importing:.2f} s; generate {generating:.2f} s; ratio {ratios[-1]:.1f}")
    print(f"median ratio {statistics.median(ratios):.1f}; peak memory {max(peaks):.0f} MB; {psutil.cpu_count()} cores")


if __name__ == "__main__":
    main(sys.argv[1])
