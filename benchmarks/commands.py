"""The time and the peak resident megabytes of a fresh process, with all those that it starts."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil


def python(*arguments: str) -> tuple[float, float]:
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.1)
    if process.returncode:
        sys.exit(f"python {' '.join(arguments)} failed")
    return time.perf_counter() - start, peak / 1e6


def run(store: Path, *arguments: str) -> tuple[float, float]:
    return python("-m", "workbench", "--store", str(store), *arguments)
