import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import Any

PAPER_FAMILIES = (
    "semantic_role",
    "elision",
    "implicit",
    "lifespan",
    "cardinality",
    "location_change",
    "habitat_state",
)
FAMILIES = (*PAPER_FAMILIES, "event_order", "unanswerable")
# `extra` holds the families that the paper does not have.
SUBSETS = ("explicit", "hidden", "enhanced", "extra")
# A passage's question has an aspect as its family, and its subset says whose pattern made it.
ASPECTS = ("syntactic", "semantic", "dependency", "relative", "discourse")
PATTERN_SOURCES = ("paper", "own")
ALL_FAMILIES, ALL_SUBSETS = (*FAMILIES, *ASPECTS), (*SUBSETS, *PATTERN_SOURCES)
RIVAL = "llm"  # the family of a language model's question, whose subset is the model's name
# `retired`: rated, but the rules have stopped producing it. `human`: came with the document.
STATUSES = ("kept", "dropped", "retired", "human")

# By a person. One that is `replaced` has a `reworded` one in its place. Undoing leaves a written one `withdrawn`.
DECISIONS = ("accepted", "reworded", "added", "rejected", "replaced", "withdrawn")
VOUCHED_FOR = DECISIONS[:3]
UNDER_THE_LINE = "its quality is under the least to keep"
BY_A_CORRECTION = "a correction"  # opens the reason of a question that one has retired

FORMS = ("open", "choice", "true_false", "gap", "ordering")
GAP = "_____"

# A prediction with less confidence than this is named in the questions that rest on it.
DOUBTFUL = 0.6

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Evidence:
    """Why the answer is right.

    `events` are positions in the recipe's list of events, the one asked about first.
    `spans` are character offsets in the document's text.
    `reach` counts the steps from the event asked about to the furthest evidence.
    In a passage, `events` holds the sentence's number, and `spans` the answer and then the pattern's match.
    `doubts` are the doubtful predictions that the question rests on, and `weaknesses` what most lowers its quality.
    """

    events: tuple[int, ...] = ()
    spans: tuple[Span, ...] = ()
    reasoning: tuple[str, ...] = ()
    reach: int = 0
    doubts: tuple[str, ...] = ()
    weaknesses: tuple[str, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        return {
            "events": self.events,
            "spans": self.spans,
            "reasoning": self.reasoning,
            "reach": self.reach,
            "doubts": self.doubts,
        }


@dataclass(frozen=True, slots=True)
class Question:
    """A question with its answers: `answer` is the best, and the first of `answers`.

    In the forms `choice` and `true_false` it has `choices`, one of which is the `answer`; `why_false` says of each
    other one why it is wrong. A `gap` has `GAP` in its words. An `ordering` shows its `steps`, lettered from A, and
    its answer is their letters in the right order: "B, A, C".
    """

    document: str
    family: str
    subset: str
    rule: str
    question: str
    answer: str
    answers: tuple[str, ...] = ()
    unordered: bool = False
    evidence: Evidence = Evidence()
    status: str = "kept"
    reason: str = ""
    confidence: float = 1.0  # that of the weakest prediction behind it; in a passage, what it is ranked by
    quality: float | None = None  # the chance that it is usable; None if the judge has not seen it
    worth: float | None = None  # the chance that it is worthwhile, if it is usable
    decision: str = ""
    signs: tuple[str, ...] = field(default=(), compare=False, repr=False)  # what the judge goes by; never stored
    form: str = "open"
    choices: tuple[str, ...] = ()
    why_false: tuple[str, ...] = ()  # one for each choice, and '' for the answer
    steps: tuple[str, ...] = ()
    made_from: str = ""  # the id of its open form

    @property
    def with_steps(self) -> str:
        """The question as one line of text."""
        return self.question + lettered(self.steps)

    @property
    def in_full(self) -> str:
        """The same, with the options of a choice."""
        return self.with_steps + lettered(self.choices if self.form == "choice" else ())

    @property
    def steps_in_order(self) -> list[str]:
        return [self.steps[ascii_uppercase.index(letter)] for letter in self.answer.split(", ")] if self.steps else []

    @property
    def is_vouched_for(self) -> bool:
        return self.decision in VOUCHED_FOR

    @property
    def is_rival(self) -> bool:
        return self.family == RIVAL

    @property
    def id(self) -> str:
        """A digest of the wording, so a rating can never slide onto another question."""
        shown = (self.question, self.answer, *self.choices, *self.steps)
        content = "\0".join((self.document, self.family, self.subset, *shown))
        return hashlib.blake2b(content.encode(), digest_size=8).hexdigest()

    def dropped(self, reason: str) -> "Question":
        """One that is dropped already keeps its first reason."""
        return replace(self, status="dropped", reason=reason) if self.status == "kept" else self


def lettered(options: Sequence[str]) -> str:
    """' (A) the pan (B) the pot'."""
    return "".join(f" ({letter}) {option}" for letter, option in zip(ascii_uppercase, options, strict=False))


def quality_in_words(question: Question) -> str:
    if question.quality is None:
        return ""
    worth = "" if question.worth is None else f", {question.worth:.0%} worthwhile"
    return "; ".join((f"{question.quality:.0%} usable{worth}", *question.evidence.weaknesses))


def changed_by_a_correction(successor: Question) -> str:
    """The reason of the question whose place it took."""
    return f"{BY_A_CORRECTION} changed it to “{successor.question}” → {successor.answer} ({successor.subset})"
