"""What a rule decides to ask, before it is put into words."""

from dataclasses import dataclass, field

from workbench.corpus import Span
from workbench.recipes.confidence import Claim
from workbench.recipes.kitchen.model import Moment, Utensil
from workbench.recipes.reading.model import Role


@dataclass(frozen=True, slots=True)
class Noun:
    """`keys` are the foods that it stands for. `also` holds other names that are just as right."""

    name: str
    article: str = "the"
    keys: frozenset[int] = frozenset()
    also: tuple[str, ...] = ()
    span: Span | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Adjunct:
    """A slot of a template: a preposition with nouns, or else the recipe's own `words`."""

    role: Role
    preposition: str = ""
    nouns: tuple[Noun, ...] = ()
    words: str = ""
    utensil: Utensil | None = None
    span: Span | None = None
    stated: bool = True  # in the clause itself, not hidden or inferred
    required: bool = False  # the verb makes no sense without it
    usable: bool = True  # reads well inside a question
    label: str = ""


@dataclass(frozen=True, eq=False)
class Clause:
    """An event as a question may speak of it, plainly or in dense paraphrase."""

    moment: Moment
    objects: tuple[Noun, ...]
    adjuncts: tuple[Adjunct, ...]
    stated: bool  # whether the text gives the objects
    flaw: str = ""  # why questions about it would be unsound

    def of(self, *roles: Role) -> list[Adjunct]:
        return [adjunct for adjunct in self.adjuncts if adjunct.role in roles]


@dataclass(frozen=True, slots=True)
class Answer:
    """Every valid form, the best first."""

    forms: tuple[str, ...]
    unordered: bool = False


@dataclass(frozen=True, slots=True)
class Support:
    events: tuple[int, ...] = ()
    spans: tuple[Span | None, ...] = ()
    reasoning: tuple[str, ...] = ()
    claims: tuple[Claim, ...] = ()  # what the kitchen inferred

    def __add__(self, other: "Support") -> "Support":
        reasoning, claims = self.reasoning + other.reasoning, self.claims + other.claims
        return Support(self.events + other.events, self.spans + other.spans, reasoning, claims)


@dataclass(frozen=True, slots=True)
class Anchor:
    """What singles out one of several like events: 'the second time', or 'after you' and a clause."""

    words: str
    clause: Clause | None = None
    adjuncts: tuple[Adjunct, ...] = ()


@dataclass(slots=True)
class Draft:
    """`rule` names the template. The question shows the `fixed` adjuncts, and may show `optional` ones.

    Drafts with the same `topic` ask the same thing of their events, whatever their wording.
    """

    rule: str
    answer: Answer
    support: Support
    clause: Clause | None = None
    fixed: tuple[Adjunct, ...] = ()
    optional: tuple[Adjunct, ...] = ()
    topic: str = ""
    objects: tuple[Noun, ...] | None = None  # in place of the clause's own
    stranded: str = ""  # "What do you serve it *with*?"
    thing: Noun | None = None
    preposition: str = ""
    anchor: Anchor | None = None
    pair: tuple[Anchor, ...] = field(default=())
    subset: str = ""  # when the event's hidden roles do not decide it
    inferred: bool = False  # the answer is not in the clause
    flaw: str = ""
