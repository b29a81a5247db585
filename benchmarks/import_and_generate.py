"""Importing a corpus and generating all its questions, against only parsing it with the conllu library.

    python benchmarks/import_and_generate.py FILE

Both run as the user runs them, in fresh processes. Memory is the peak of all the command's processes together.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

_ROUNDS = 3
_PARSE = """
import sys, time, conllu
start = time.perf_counter()
with open(sys.argv[1], encoding="utf-8") as file:
    conllu.parse(file.read(), fields=["id", "form", "lemma", "upos", *(f"c{n}" for n in range(5, 21))])
print(time.perf_counter() - start)
"""


def parse_seconds(path: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", _PARSE, path]))


def run(store: Path, *arguments: str) -> tuple[float, float]:
    """The command's seconds, and its peak resident megabytes."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", "workbench", "--store", str(store), *arguments], stdout=subprocess.DEVNULL
    )
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.25)
    if process.returncode:
        sys.exit(f"{arguments[0]} failed")
    return time.perf_counter() - start, peak / 1e6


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
