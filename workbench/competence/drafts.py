"""What a rule decides to ask, before it is put into words."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from workbench.corpus import Span
from workbench.recipes.confidence import Claim
from workbench.recipes.kitchen.model import Moment, Utensil
from workbench.recipes.reading.model import AlignedEvent, Role


class Noun(NamedTuple):
    """`keys` are the foods that it stands for. `also` holds other names that are just as right."""

    name: str
    article: str = "the"
    keys: frozenset[int] = frozenset()
    also: tuple[str, ...] = ()
    span: Span | None = None
    is_loose: bool = False  # it would fit the food at other stages too: "the soup", "the onion mixture"
    is_vague: bool = False  # it only points at the food, and as an answer would tell nothing
    is_garbled: bool = False  # the source's words are no food's name


Nouns = tuple[Noun, ...]
IT, THEM = Noun("it", ""), Noun("them", "")


def keys_of(nouns: Iterable[Noun]) -> frozenset[int]:
    return frozenset().union(*(noun.keys for noun in nouns))


@dataclass(frozen=True, slots=True, eq=False)
class Adjunct:
    """A slot of a template: a preposition with nouns, or else the recipe's own `words`."""

    role: Role
    preposition: str = ""
    nouns: Nouns = ()
    words: str = ""
    utensil: Utensil | None = None
    span: Span | None = None
    stated: bool = True  # in the clause itself, not hidden or inferred
    required: bool = False  # the verb makes no sense without it
    usable: bool = True  # reads well inside a question
    label: str = ""

    @property
    def is_a_guess(self) -> bool:
        return self.utensil is not None and self.utensil.is_a_guess


@dataclass(frozen=True, eq=False)
class Clause:
    """An event as a question may speak of it. `brief` stands for the `objects` where they are not what is asked."""

    moment: Moment
    objects: Nouns
    brief: Nouns
    adjuncts: tuple[Adjunct, ...]
    stated: bool  # whether the text gives the objects
    flaw: str = ""  # why questions about it would be unsound
    slight: str = ""  # why a person would ask none

    @cached_property
    def event(self) -> AlignedEvent:
        return self.moment.event

    @property
    def index(self) -> int:
        return self.event.index

    @property
    def is_vague(self) -> bool:
        """Whether a question could only point at its food: 'the mixture'."""
        return any(noun.is_vague for noun in self.brief)

    def reworded(self, **changes: Any) -> "Clause":
        """With another verb, particle or mood."""
        return replace(self, moment=replace(self.moment, event=replace(self.event, **changes)))

    def has_object(self, noun: Noun) -> bool:
        return noun.span is not None and any(other.span == noun.span for other in self.objects)

    def has_in_its_sentence(self, span: Span | None) -> bool:
        return span is not None and self.event.sentence[0] <= span[0] < self.event.sentence[1]

    def of(self, *roles: Role) -> list[Adjunct]:
        return [adjunct for adjunct in self.adjuncts if adjunct.role in roles]

    def said(self, *roles: Role) -> list[Adjunct]:
        return [adjunct for adjunct in self.adjuncts if adjunct.stated and adjunct.role in roles]


class Deed(NamedTuple):
    """An event with the adjuncts that are to be said of it."""

    clause: Clause
    adjuncts: tuple[Adjunct, ...] = ()
    objects: Nouns | None = None  # in place of the clause's own

    @property
    def nouns(self) -> Nouns:
        return self.clause.brief if self.objects is None else self.objects

    @property
    def in_full(self) -> "Deed":
        """With every object, as an answer gives them."""
        return Deed(self.clause, self.adjuncts, self.clause.objects)


@dataclass(frozen=True, slots=True)
class Anchor:
    """What singles out one of several like events: 'for the sauce', 'the second time', or 'after' and a deed."""

    words: str
    deed: Deed | None = None
    is_of_a_part: bool = False  # of the dish, where the others tell a moment


@dataclass(frozen=True, slots=True)
class Use:
    """What an ingredient is for: a made thing that it goes into, or a deed that it serves."""

    thing: Noun | None = None
    deed: Deed | None = None


class Retold(NamedTuple):
    """A line of reasoning that speaks of foods by their ingredients, since a question may call them anything."""

    words: str
    names: str = ""  # the kitchen's own for those foods, which tell what predictions the line rests on


@dataclass(frozen=True, slots=True)
class Support:
    events: tuple[int, ...] = ()
    spans: tuple[Span | None, ...] = ()
    reasoning: tuple[str | Retold, ...] = ()
    claims: tuple[Claim, ...] = ()  # what the kitchen inferred

    def __add__(self, other: "Support") -> "Support":
        reasoning, claims = self.reasoning + other.reasoning, self.claims + other.claims
        return Support(self.events + other.events, self.spans + other.spans, reasoning, claims)


class Form:
    """One way to give an answer. Its sorts are in `answers`."""


Answer = tuple[Form, ...]  # the best first


@dataclass(slots=True)
class Draft:
    """`rule` names the template. The question shows the `fixed` adjuncts, and may show `optional` ones.

    Drafts with the same `topic` ask the same thing of their events, whatever their wording. Those with the same
    `fact` ask one thing in several ways, or of several events. Those with the same `tracks` and `thing` differ only
    in their moment.
    """

    rule: str
    answer: Answer
    support: Support
    clause: Clause | None = None
    fixed: tuple[Adjunct, ...] = ()
    optional: tuple[Adjunct, ...] = ()
    preferred: tuple[Adjunct, ...] = ()  # optional ones, without which a person would find it bare
    topic: str = ""
    fact: Hashable = None
    tracks: Hashable = None
    case: str = ""  # a style may have a template of its own for it
    objects: Nouns | None = None  # in place of the clause's own
    stranded: str = ""  # "What do you serve it *with*?"
    thing: Noun | None = None
    other: Noun | None = None
    preposition: str = ""
    anchor: Anchor | None = None
    choices: tuple[Deed | Noun, ...] = ()
    uses: tuple[Use, ...] = ()
    subset: str = ""  # when the event's hidden roles do not decide it
    inferred: bool = False  # the answer is not in the clause
    offers_answer: bool = False  # as one of its choices
    flaw: str = ""  # why it is false or unsound
    slight: str = ""  # why a person would not ask it, though the paper does

    def offer(self, *choices: Deed | Noun) -> None:
        self.choices, self.offers_answer = choices, True
        self.slight_if(any(isinstance(c, Noun) and " or " in c.name for c in choices), "a choice has an “or” in it")

    def unsound_if(self, condition: object, reason: str) -> None:
        self.flaw = self.flaw or (reason if condition else "")

    def slight_if(self, condition: object, reason: str) -> None:
        self.slight = self.slight or (reason if condition else "")
