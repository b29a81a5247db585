"""What a release is made of."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from workbench.corpus import Document, Question, WorkbenchError

FORMS = ("open", "choice")
VALIDATION_SPLITS = ("val", "dev", "validation", "valid")
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What its maker chooses. A licence is `ID`, or `SOURCE=ID`."""

    name: str
    seed: int = 0
    per_document: int = 15
    licences: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not _NAME.fullmatch(self.name):
            raise WorkbenchError(
                f"{self.name!r} cannot name a release; use up to 64 letters, digits, - _ and ., as in recipes-v1"
            )
        if self.per_document < 1:
            raise WorkbenchError("the most questions from one document must be 1 or more")


class Text(NamedTuple):
    document: Document
    title: str
    split: str
    source: str  # the file that it was imported from
    annotation: str


class Item(NamedTuple):
    question: Question
    split: str
    pair: str = ""  # shared with the same question at another moment


def pair_id(first: str, second: str) -> str:
    return hashlib.blake2b(f"{first}\0{second}".encode(), digest_size=8).hexdigest()


def with_whole_pairs(items: list[Item]) -> list[Item]:
    """Half a pair is an ordinary question."""
    halves = Counter(item.pair for item in items)
    return [item if halves[item.pair] == 2 else item._replace(pair="") for item in items]


def in_order_of_testing(splits: Iterable[str]) -> list[str]:
    """The one that models are tested on comes first."""
    first = ("test", *VALIDATION_SPLITS)
    return sorted(set(splits), key=lambda name: ((*first, name).index(name), name == "train", name))
