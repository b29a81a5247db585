"""How soon the app answers on a large store: python benchmarks/responsiveness.py STORE

It runs on a pseudo-terminal, and each key is timed until the terminal has the words that answer it. It scores a
few questions, so give it a store that `scale.py` made.
"""

import os
import pty
import re
import select
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median, quantiles

_EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Ready")
Empty().run()
"""
_ESCAPES = re.compile(rb"\x1b\[[^A-Za-z]*[A-Za-z]")
_SEARCHES = ("what should be", "the onion", "saffron", "how many times", "where was the butter before")
_PAUSE_SECONDS = 0.15  # between keys, as a quick typist leaves


class _Terminal:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def seconds(self, keys: str, words: str) -> float:
        while keys and select.select([self._descriptor], [], [], _PAUSE_SECONDS)[0]:
            os.read(self._descriptor, 1 << 16)
        start, received = time.perf_counter(), b""
        os.write(self._descriptor, keys.encode())
        while not re.search(words, _ESCAPES.sub(b"", received).decode(errors="replace")):
            if not select.select([self._descriptor], [], [], 60)[0]:
                sys.exit(f"{keys!r} never gave {words!r}")
            received += os.read(self._descriptor, 1 << 16)
        return time.perf_counter() - start


@contextmanager
def _running(size: tuple[int, int], *arguments: str) -> Iterator[_Terminal]:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, size[::-1])
    environment = os.environ | {"TERM": "xterm-256color"}
    with subprocess.Popen(
        [sys.executable, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ) as app:
        try:
            yield _Terminal(ours)
        finally:
            app.kill()
            os.close(ours)
            os.close(theirs)


def _first_frame(words: str, *arguments: str) -> float:
    with _running((80, 24), *arguments) as terminal:
        return terminal.seconds("", words)


def _actions(terminal: _Terminal) -> Iterator[tuple[str, float]]:
    terminal.seconds("", "Recipe 1 of")
    yield from (("move", terminal.seconds("j", f"Recipe {n} of")) for n in range(2, 20))
    terminal.seconds("Q", r"Question 1 of [\d,]{7}")
    yield from (("move", terminal.seconds(key, r"Question [\d,]+ of")) for key in "j" * 20 + "\x04" * 20 + "Gkk0" * 3)
    for _ in range(10):
        terminal.seconds("f", "Filter the questions")
        terminal.seconds("l ", r"\[.\]")
        yield "filter", terminal.seconds("\r", "Question 1 of")
    for search in _SEARCHES:
        terminal.seconds("\x1b", "Question 1 of")
        terminal.seconds("/", "Search")
        yield from (("search", terminal.seconds(key, f"“{search[:n]}”")) for n, key in enumerate(search, 1))
    terminal.seconds("\x1b", "Question 1 of")
    yield "open the review", terminal.seconds("R", "to score")
    yield from (("score", terminal.seconds("4", r">(Gramm|Relev|Answer)")) for _ in range(60))


def main(store: str) -> None:
    app = ("-m", "workbench", "--store", store, "--rater", f"benchmark {time.time():.0f}")
    pairs = [(_first_frame("Ready", "-c", _EMPTY_APP), _first_frame("Recipe 1 of", *app)) for _ in range(7)]
    empty, ours = map(median, zip(*pairs, strict=True))
    print(f"first frame: {1000 * ours:.0f} ms, {ours / empty:.1f} times an empty app's")
    for size in ((80, 24), (160, 48)):
        with _running(size, *app) as terminal:
            timed = list(_actions(terminal))
        for action in dict(timed):
            times = [1000 * seconds for name, seconds in timed if name == action]
            slow = quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else times[0]
            print(f"{size} {action}: median {median(times):.0f} ms, 95th percentile {slow:.0f} ms, of {len(times)}")


if __name__ == "__main__":
    main(sys.argv[1])
