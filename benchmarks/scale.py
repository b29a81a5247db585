"""A corpus against ten copies of it: python benchmarks/scale.py train.csv FOLDER

The stores stay in the folder, for `responsiveness.py`.
"""

import re
import sys
from pathlib import Path
from statistics import median

from commands import run

from workbench.store import Filter
from workbench.store.store import Tables


def measure(corpus: str, copies: int, folder: Path, name: str) -> dict[str, tuple[float, float]]:
    source, store, exported = (folder / f"{name}.{suffix}" for suffix in ("csv", "sqlite", "jsonl"))
    with source.open("w", encoding="utf-8") as file:
        file.writelines(re.sub(r"(?m)^# newdoc id = ", rf"\g<0>{copy}-", corpus) + "\n" for copy in range(copies))
    commands = (("import", str(source)), ("generate",), ("export", "-o", str(exported)))
    figures = {command[0]: run(store, *command) for command in commands}
    for file_path in (source, exported):
        file_path.unlink()
    with Tables(store) as tables:
        print(f"{tables.library.count(Filter()):,} recipes, {tables.asked.count(Filter()):,} questions")
    return figures


def main(path: str, folder: str) -> None:
    Path(folder).mkdir()
    corpus, sizes = Path(path).read_text("utf-8"), {"small": 1, "large": 10, "small-2": 1, "small-3": 1}
    runs = {name: measure(corpus, copies, Path(folder), name) for name, copies in sizes.items()}
    large = runs.pop("large")
    for command in large:  # the short runs vary by a third, so their median is taken
        seconds, memory = map(median, zip(*(figures[command] for figures in runs.values()), strict=True))
        more_seconds, more_memory = large[command]
        print(
            f"{command}: {seconds:.1f} to {more_seconds:.1f} s ({more_seconds / seconds:.1f} times);"
            f" {memory:.0f} to {more_memory:.0f} MB ({more_memory / memory:.2f} times)"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
