"""Divide the corpora into documents to work on, and a third that is kept for final ratings.

usage: set_aside.py DATA OUT

DATA has cookbook/, kitchens/dev.jsonl and passages/. OUT gets working/ and set-aside/, each with both corpora.
"""

import hashlib
import json
import shutil
import sys
from collections.abc import Collection
from pathlib import Path

SEED = 2026


def set_aside(names: Collection[str], barred: Collection[str] = ()) -> set[str]:
    """A third of the names: those, outside `barred`, whose seeded digests are the lowest."""
    allowed = [name for name in names if name not in barred]
    allowed.sort(key=lambda name: hashlib.sha256(f"{SEED}:{name}".encode()).digest())
    return set(allowed[: round(len(names) / 3)])


def divide_cookbook(data: Path, out: Path) -> None:
    recipes = {path.stem: path for path in (data / "cookbook").glob("*.md")}
    with_kitchens = {json.loads(line)["id"] for line in _lines(data / "kitchens" / "dev.jsonl")}
    aside = set_aside(recipes, with_kitchens)
    for name, path in recipes.items():
        shutil.copyfile(path, _place(out, name in aside, "cookbook") / path.name)


def divide_passages(path: Path, out: Path) -> None:
    passages = [(json.loads(line)["work"], line) for line in _lines(path)]
    aside = set_aside({work for work, _ in passages})
    for is_aside in (False, True):
        lines = [line for work, line in passages if (work in aside) == is_aside]
        (_place(out, is_aside, "passages") / path.name).write_text("".join(lines), encoding="utf-8")


def _lines(path: Path) -> list[str]:
    with path.open(encoding="utf-8") as file:
        return list(file)


def _place(out: Path, is_aside: bool, corpus: str) -> Path:
    folder = out / ("set-aside" if is_aside else "working") / corpus
    folder.mkdir(parents=True, exist_ok=True)
    return folder


if __name__ == "__main__":
    data_folder, out_folder = map(Path, sys.argv[1:])
    divide_cookbook(data_folder, out_folder)
    for passages_file in (data_folder / "passages").glob("*.jsonl"):
        divide_passages(passages_file, out_folder)
