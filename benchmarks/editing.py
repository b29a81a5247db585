"""From the key that ends an edit to the frame that shows it: python benchmarks/editing.py train.csv"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from textual.events import Key

from workbench.competence import generate
from workbench.corpus import Document
from workbench.formats import read_file
from workbench.screens.app import Workbench
from workbench.store.store import Tables

_EDITS = 20


async def seconds_to_frame(app: Workbench, key: str, words: str) -> float:
    """Until a frame with these words is sent to the terminal."""
    drawn, send = asyncio.Event(), app._display

    def watch(screen: object, frame: Any) -> None:
        send(screen, frame)
        if frame and words in frame.render_segments(app.console):
            drawn.set()

    app._display = watch
    start = time.perf_counter()
    app.post_message(Key(key, None))
    await drawn.wait()
    app._display = send
    return time.perf_counter() - start


async def _measure(store: Tables, size: tuple[int, int]) -> str:
    edits, moves = [], []
    app = Workbench(store, "benchmark")
    async with app.run_test(size=size) as pilot:
        await pilot.press("E")
        for number in range(_EDITS):
            moves.append(await seconds_to_frame(app, "right", "Is read as"))
            await pilot.press("b", *f"wok{number}")
            await pilot.pause(0.1)
            edits.append(await seconds_to_frame(app, "enter", " gone · "))
            await pilot.pause(0.1)
    figures = f"median {1000 * median(edits):.0f} ms, slowest {1000 * max(edits):.0f} ms"
    return f"{size[0]}x{size[1]}: {figures}; {median(edits) / median(moves):.1f} times a move to the next event"


def main(path: str) -> None:
    recipes = [item for item in read_file(path) if isinstance(item, Document)]
    longest = max(recipes, key=lambda recipe: recipe.event_count)
    print(f"{longest.id}: {longest.event_count} events")
    for size in ((80, 24), (160, 48)):
        with tempfile.TemporaryDirectory() as folder, Tables(Path(folder, "store.sqlite")) as store:
            store.library.add(longest)
            store.asked.replace({longest.id: generate(longest)})
            print(asyncio.run(_measure(store, size)))


if __name__ == "__main__":
    main(sys.argv[1])
