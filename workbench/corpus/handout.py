"""What a teacher chooses about a document's handout."""

from dataclasses import dataclass
from typing import NamedTuple

from workbench.corpus.errors import WorkbenchError
from workbench.corpus.question import FORMS

MIXED = "mixed"
SHEET_FORMS = (*FORMS, MIXED)
LEVELS = ("any", "easier", "harder")
NUMBERINGS = ("auto", "paragraphs", "lines")
VERSIONS = "ABCD"
BEST = 10  # questions on a handout


@dataclass(frozen=True, kw_only=True)
class Setup:
    """Without a `title`, the handout has its document's. `form`, `level` and `count` guide what is suggested."""

    title: str = ""
    form: str = "open"
    level: str = "any"
    count: int = BEST
    versions: int = 1
    numbering: str = "auto"

    def __post_init__(self) -> None:
        for name, known in (("form", SHEET_FORMS), ("level", LEVELS), ("numbering", NUMBERINGS)):
            if getattr(self, name) not in known:
                raise WorkbenchError(f"unknown {name} {getattr(self, name)!r}; choose from {', '.join(known)}")
        if self.count < 1:
            raise WorkbenchError("a handout needs at least one question")
        if not 1 <= self.versions <= len(VERSIONS):
            raise WorkbenchError(f"a handout has from 1 to {len(VERSIONS)} versions")


class Item(NamedTuple):
    """A question in one form, as it stands on a handout. The fields are those of `Question`."""

    form: str
    question: str
    answers: tuple[str, ...]
    choices: tuple[str, ...] = ()
    why_false: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    is_own: bool = False  # a person wrote it; otherwise it is a copy, for when the rules no longer make it


class Pick(NamedTuple):
    """A choice about a question for a handout. `wording` and `answer` are those of its open form there."""

    question: str
    is_picked: bool
    wording: str
    answer: str
    position: int = 0
    form: str = "open"
    is_suggested: bool = False  # nobody has touched it, so a new setup may replace it
    is_form_chosen: bool = False  # by a person, so mixing leaves it
    items: tuple[Item, ...] = ()

    def item(self, form: str) -> Item | None:
        return next((item for item in self.items if item.form == form), None)

    def with_item(self, item: Item) -> "Pick":
        return self._replace(items=(*(other for other in self.items if other.form != item.form), item))
