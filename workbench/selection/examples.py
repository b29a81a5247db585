"""Rated questions, as the judge sees them: their signs, and none of their text."""

import json
import lzma
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from workbench.asset_files import asset_path
from workbench.corpus import Document, Question
from workbench.corpus.generators import names_a_rival
from workbench.selection.judge import group_of, rival_kind, signs_of

SHIPPED = "models/judge-examples.jsonl.xz"


class Example(NamedTuple):
    """`is_drawn` says that it was rated by lot, and not because of what a judge made of it."""

    document: str
    group: str
    rule: str
    signs: list[str]
    usable: bool
    worthwhile: bool | None = None
    is_drawn: bool = True
    weight: float = 1.0

    @property
    def is_rival(self) -> bool:
        return names_a_rival(self.rule)

    @property
    def kind(self) -> str:
        if self.is_rival:
            return rival_kind(self.rule, self.group)
        return "recipe" if self.group == "recipe" else "passage"


def example_of(question: Question, document: Document, usable: bool, worthwhile: bool | None) -> Example:
    return Example(document.id, group_of(document), question.rule, signs_of(question, document), usable, worthwhile)


def shipped_examples() -> list[Example]:
    with lzma.open(asset_path(SHIPPED), "rt", encoding="utf-8") as file:
        return [Example(*json.loads(line)) for line in file]


def save_examples(examples: Iterable[Example], path: Path) -> None:
    with lzma.open(path, "wt", encoding="utf-8") as file:
        file.writelines(json.dumps(example, ensure_ascii=False) + "\n" for example in examples)
