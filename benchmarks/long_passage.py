"""A long passage against its tenths: the parser, the rules, and a key in the app.

usage: OPENBLAS_NUM_THREADS=1 python benchmarks/long_passage.py PASSAGES.jsonl

The file's passages are joined into one, of up to 95,000 words.
"""

import asyncio
import sys
import tempfile
import time
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import mean, median

from editing import seconds_to_frame
from length import seconds

from workbench import api, wh
from workbench.annotate import Annotator
from workbench.corpus import Document
from workbench.formats.passage import plain_passage
from workbench.formats.plain import Origin
from workbench.own_process import collect_garbage_rarely
from workbench.screens.app import Workbench
from workbench.store.store import Tables

WORDS, KEYS = 95_000, 30


def joined(path: str) -> Document:
    passages = list(api.read(path))
    lines = [line for passage in passages for line in passage.text.splitlines()]
    totals = accumulate(len(line.split()) for line in lines)
    kept = [line for line, total in zip(lines, totals, strict=True) if total <= WORDS]
    _, document = plain_passage(Origin("long", "passage", passages[0].language), 1, kept, {})
    assert isinstance(document, Document)
    return document


def tenths(document: Document) -> list[Document]:
    """All ten, since dialogue takes longer than description."""
    ends = [round(len(document.paragraphs) * n / 10) for n in range(11)]
    return [replace(document, paragraphs=document.paragraphs[start:end]) for start, end in pairwise(ends)]


async def key_seconds(document: Document) -> float:
    with tempfile.TemporaryDirectory() as folder, Tables(Path(folder, "store.sqlite")) as store:
        store.library.add(document)
        store.asked.replace({document.id: wh.generate(document)})
        app = Workbench(store, "benchmark")
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.press("enter", "j")
            await pilot.pause(1)
            return median([await seconds_to_frame(app, "j", f"Sentence {n + 3} of") for n in range(KEYS)])


def main(path: str) -> None:
    collect_garbage_rarely()
    annotator, plain = Annotator("spacy"), joined(path)
    wh.generate(annotator.annotate([tenths(plain)[0]])[0])  # loads the models and the word lists
    start = time.process_time()
    (long,) = annotator.annotate([plain])
    parsing, parts = time.process_time() - start, tenths(long)
    whole, tenth = seconds(wh.generate, long), mean(seconds(wh.generate, part) for part in parts)
    print(f"{len(long.text.split()):,} words: {whole:.1f} s, {whole / tenth:.1f} times the mean of its tenths")
    print(f"the rules take {whole / parsing:.1f} times the parser's time")
    quick, slow = (asyncio.run(key_seconds(document)) for document in (parts[0], long))
    print(f"a key: {quick * 1000:.0f} ms and {slow * 1000:.0f} ms, ratio {slow / quick:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
