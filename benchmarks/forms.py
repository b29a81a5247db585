"""How many kept questions have a choice form, and how well three tricks do on those with four options.

usage: forms.py QUESTIONS.jsonl...

Each file is written by `qg-workbench ask --form choice --format jsonl`.
"""

import json
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

_TRICKS: dict[str, Callable[[str, str], int]] = {
    "first": lambda question, option: 0,
    "longest": lambda question, option: len(option),
    "most shared words": lambda question, option: len(_words(question) & _words(option)),
}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def main(*files: str) -> None:
    for file in files:
        rows = [json.loads(line) for line in Path(file).read_text("utf-8").splitlines()]
        choices = [row for row in rows if row["form"] == "choice"]
        fours = [row for row in choices if len(row["choices"]) == 4]
        print(f"{file}: {len(choices) / len(rows):.1%} of {len(rows)} are choices, and {len(fours)} have four options")
        for name, merit in _TRICKS.items():
            guesses = [max(row["choices"], key=partial(merit, row["question"])) == row["answer"] for row in fours]
            print(f"    {name}: {sum(guesses) / max(len(guesses), 1):.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
