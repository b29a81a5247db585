"""What a rating study is made of."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

COMMENT = "comment"
GENERATED, HUMAN, CHECK = "generated", "human", "attention check"

Value = int | str


@dataclass(frozen=True)
class Provenance:
    """All that a rater must not see. `original` is the question's id, or the item's in an imported study."""

    source: str = ""
    original: str = ""
    document: str = ""
    language: str = ""
    family: str = ""
    subset: str = ""
    rule: str = ""
    answers: tuple[str, ...] = ()
    pair: str = ""  # the generated item that it was matched with
    expected: int | None = None  # of an attention check
    columns: Mapping[str, str] = field(default_factory=dict)  # any others of an imported study
    form: str = ""  # where it is not open; the item's question then ends in these choices or steps
    choices: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()


@dataclass(frozen=True)
class Item:
    id: str
    text: str
    question: str
    answer: str = ""
    provenance: Provenance = field(default_factory=Provenance)


class Rating(NamedTuple):
    """In a history, a `value` of None is a rating taken back."""

    item: str
    rater: str
    criterion: str
    value: Value | None
    rated_at: str = ""
    seconds: float | None = None


class Decision(NamedTuple):
    verdict: str = ""
    question: str = ""
    answer: str = ""


@dataclass(frozen=True)
class Study:
    """`queues` are the ids of each person's items, in that person's order. A model rater has none."""

    name: str
    rubric: Mapping[str, Any]
    items: tuple[Item, ...]
    queues: Mapping[str, tuple[str, ...]]
    design: Mapping[str, Any] = field(default_factory=dict)
    is_packet: bool = False


@dataclass(frozen=True)
class ModelRater:
    """A model with one prompt and one set of settings. `failures` say, by item, why a reply gave no rating."""

    name: str
    settings: Mapping[str, Any]
    ratings: tuple[Rating, ...] = ()
    failures: Mapping[str, str] = field(default_factory=dict)

    @property
    def items(self) -> tuple[str, ...]:
        """Those that it has replied about."""
        return tuple(dict.fromkeys([*(rating.item for rating in self.ratings), *self.failures]))


def rater_key(name: str) -> str:
    """'CP' and 'cp.' are one rater."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")
