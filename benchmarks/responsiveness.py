"""How soon the app answers on a large store: python benchmarks/responsiveness.py STORE [80x24 ...]

The app and an empty Textual app run on pseudo-terminals of one size. Each key is timed until the terminal has the
words that answer it, and is followed by a key in the empty app, which redraws its one line. It scores a few
questions, so give it a store that `enlarge_store.py` made.
"""

import os
import pty
import re
import select
import subprocess
import sys
import termios
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median, quantiles

from workbench.store.filter import DOCUMENT_ORDERS, ORDERS
from workbench.store.store import Tables

_EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    keys = 0
    def compose(self):
        yield Static("Ready")
    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(f"Key {self.keys}")
Empty().run()
"""
_ESCAPES = re.compile(rb"\x1b\[[^A-Za-z]*[A-Za-z]")
_SEARCHES = ("what should be", "the onion", "saffron", "how many times", "where was the butter before")
_PAUSE_SECONDS = 0.06  # of silence before a key. With that in the other app, it is a quick typist's pace
_PATIENCE_SECONDS = 20
_COUNTED = r"Question 1 of [\d,]+ "  # with no "+"
Size = tuple[int, int]
Step = tuple[str, str, str]  # what is timed, or ''; the keys; the words that answer them


class _Terminal:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def wait_for_silence(self) -> None:
        while select.select([self._descriptor], [], [], _PAUSE_SECONDS)[0]:
            os.read(self._descriptor, 1 << 16)

    def seconds(self, keys: str, words: str) -> float:
        start, received = time.perf_counter(), b""
        os.write(self._descriptor, keys.encode())
        while True:
            patience = max(start + _PATIENCE_SECONDS - time.perf_counter(), 0)
            if not select.select([self._descriptor], [], [], patience)[0]:
                sys.exit(f"{keys!r} never gave {words!r}")
            while select.select([self._descriptor], [], [], 0)[0]:
                received += os.read(self._descriptor, 1 << 16)
            seconds = time.perf_counter() - start
            if re.search(words, _ESCAPES.sub(b"", received).decode(errors="replace")):
                return seconds


@contextmanager
def _running(size: Size, *arguments: str) -> Iterator[_Terminal]:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, size[::-1])
    # An installed package has its bytecode, so a checkout may keep its own too.
    environment = os.environ | {"TERM": "xterm-256color", "PYTHONDONTWRITEBYTECODE": ""}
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


def _sorting(action: str, orders: list[str], place: str) -> Iterator[Step]:
    for _ in range(3):
        yield from ((action, "z", f"{place} 1 of .*{order}") for order in (*orders[1:], ""))


def _steps() -> Iterator[Step]:
    yield from (("move in the library", "j", f"Recipe {n} of") for n in range(2, 32))
    yield from _sorting("sort the library", list(DOCUMENT_ORDERS), "Recipe")
    yield "open the questions", "Q", "Question 1 of"
    yield from (("move in the questions", "j", f"Question {n} of") for n in range(2, 62))
    yield from (("page or jump", key, r"Question [\d,]+ of") for key in "\x04" * 20 + "G0" * 5)
    yield from _sorting("sort the questions", list(ORDERS), "Question")
    for _ in range(7):  # an odd number leaves a filter for Esc to clear
        yield "open the filter", "f", "Filter the questions"
        yield "", "l ", r"\[.\]"
        yield "filter", "\r", "Question 1 of"
    for search in _SEARCHES:
        yield "", "\x1b", _COUNTED
        yield "", "/", "Search"
        yield from (("search", key, f"“{search[:n]}”") for n, key in enumerate(search, 1))
    for _ in range(5):
        yield "", "\x1b", _COUNTED
        yield "open the review", "R", "to score"
    yield from (("score", "4", r">(Gramm|Relev|Answer)") for _ in range(60))


def _slow(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else times[0]


def _time_keys(size: Size, app: tuple[str, ...]) -> None:
    by_action, baseline = defaultdict[str, list[float]](list), list[float]()
    with _running(size, "-c", _EMPTY_APP) as empty, _running(size, *app) as ours:
        empty.seconds("", "Ready")
        ours.seconds("", "Recipe 1 of")
        ours.wait_for_silence()
        for action, keys, words in _steps():
            by_action[action].append(1000 * ours.seconds(keys, words))
            ours.wait_for_silence()
            baseline.append(1000 * empty.seconds("j", f"Key {len(baseline) + 1}"))
            empty.wait_for_silence()
    del by_action[""]
    by_action["all these keys"] = [taken for times in by_action.values() for taken in times]
    print(f"\n{f'{size[0]}x{size[1]}':22}  keys      median in ms   95th percentile")
    for action, times in {"the empty app": baseline, **by_action}.items():
        figures = (f"{of(times):7.1f} {of(times) / of(baseline):4.1f} times" for of in (median, _slow))
        print(f"{action:22} {len(times):5}{''.join(figures)}")


def main(store: str, *sizes: str) -> None:
    Tables(store).close()  # an upgrade is no part of the first frame
    app = ("-m", "workbench", "--store", store, "--rater", f"benchmark {time.time():.0f}")
    pairs = [(_first_frame("Ready", "-c", _EMPTY_APP), _first_frame("(?s)→.*Recipe 1 of", *app)) for _ in range(9)]
    empty, ours = map(median, zip(*pairs, strict=True))
    print(f"first frame, with its best questions: {1000 * ours:.0f} ms, {ours / empty:.2f} times an empty app's")
    for size in sizes or ("80x24", "160x48"):
        columns, rows = map(int, size.split("x"))
        _time_keys((columns, rows), app)


if __name__ == "__main__":
    main(*sys.argv[1:])
