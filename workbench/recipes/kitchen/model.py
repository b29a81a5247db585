from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from workbench.corpus import Span
from workbench.language.en.inflection import head
from workbench.language.en.lexicon import lexicon
from workbench.recipes.reading.model import AlignedEvent, Entity, Origin

VAGUE = "the recipe does not say which ingredients it means"
UNTRACED = "the annotation does not show what went into it"
_VEGETABLE_PEPPERS = frozenset({"bell", "green", "sweet", "jalapeno", "yellow"})
_SORTS = ("generic", "egg", "whippable", "meltable", "fat", "liquid", "powder", "seasoning")


@lru_cache(maxsize=20_000)
def food_sort(name: str) -> str:
    """One of the sorts in things.toml, or 'solid'."""
    last = head(name)
    if last == "pepper" and (name.endswith("s") or _VEGETABLE_PEPPERS.intersection(name.split())):
        return "solid"
    return next((sort for sort in _SORTS if last in lexicon().foods[sort]), "solid")


@dataclass(frozen=True, eq=False)
class Food:
    """One state of an ingredient or a mixture. `key` stays the same through its states.

    An ingredient has no parts. A mixture that nobody has named has no name.
    """

    key: int
    name: str
    parts: tuple["Food", ...] = ()
    states: tuple[str, ...] = ()  # the verbs that transformed it
    event: int = 0  # where it entered the recipe, or was named
    span: Span | None = None
    is_finish: bool = False  # a coating, topping or filling of the food that it is part of
    doubt: str = ""  # why its contents may be wrong or incomplete
    line: int | None = None  # of an ingredient: its place among `Kitchen.ingredients`

    @cached_property
    def lines(self) -> int:
        """Those of its ingredients, as bits."""
        return sum({1 << leaf.line for leaf in self.ingredients if leaf.line is not None})

    @cached_property
    def keys(self) -> frozenset[int]:
        return frozenset({self.key}).union(*(part.keys for part in self.parts))

    @cached_property
    def ingredients(self) -> tuple["Food", ...]:
        return tuple(leaf for part in self.parts for leaf in part.ingredients) or (self,)

    @property
    def sort(self) -> str:
        return "mixture" if len(self.ingredients) > 1 else food_sort(self.name)

    @property
    def is_medium(self) -> bool:
        """What other food cooks in, and leaves behind."""
        return self.sort == "fat" or (self.sort == "liquid" and head(self.name) == "water")

    @property
    def is_minor(self) -> bool:
        """Whether food keeps its name when this is added: salted chicken is still the chicken."""
        return self.is_finish or self.is_medium or self.sort == "seasoning"

    @property
    def mains(self) -> list["Food"]:
        return [part for part in self.parts if not part.is_minor]

    def walk(self) -> Iterator["Food"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def find(self, key: int) -> "Food":
        return self if key == self.key else next(part for part in self.parts if key in part.keys).find(key)


@dataclass(eq=False)
class Utensil:
    """One tool or habitat, however many chains and names the annotation gives it."""

    name: str
    sort: str  # a habitat sort of things.toml, "tool", or "" for an unknown habitat
    event: int
    origin: Origin  # the most explicit of its mentions
    span: Span | None = None
    chains: set[str] = field(default_factory=set)
    is_vouched: bool = False

    @property
    def is_a_guess(self) -> bool:
        return self.origin is not Origin.WRITTEN and not self.is_vouched

    @property
    def is_appliance(self) -> bool:
        return self.sort in ("chamber", "burner")

    @property
    def mixes(self) -> bool:
        """Whether what is put in it joins what is there."""
        return self.sort in ("pan", "bakeware", "bowl", "")


class Use(NamedTuple):
    """A utensil's part in one event, and how that is known."""

    utensil: Utensil
    origin: Origin
    since: int  # the event that put the food there
    confidence: float = 1.0  # that the text or common sense settles it so


class Position(NamedTuple):
    vessel: Use | None = None
    appliance: Use | None = None

    @property
    def uses(self) -> list[Use]:
        """The vessel and the appliance, as far as there are any."""
        return [use for use in (self.vessel, self.appliance) if use]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(use.utensil.name for use in self.uses)

    @property
    def habitat(self) -> Use | None:
        """The answer to "where?": in the oven, but in the pan and not on the stove."""
        inside = self.appliance is not None and self.appliance.utensil.sort == "chamber"
        return self.appliance if inside else self.vessel or self.appliance


class Referent(NamedTuple):
    """What an entity stands for: `food`, which by now may be part of `holder`."""

    entity: Entity
    food: Food
    holder: Food


class Trust(NamedTuple):
    """The probabilities that an event's ingredients are right, that its place is not wrong, and both."""

    contents: float = 1.0
    place: float = 1.0
    state: float = 1.0


@dataclass(frozen=True, eq=False)
class Moment:
    """An event in the kitchen. `before` and `after` say where every food is."""

    event: AlignedEvent
    objects: tuple[Referent, ...] = ()
    targets: tuple[Referent, ...] = ()  # what the objects are added to
    referents: dict[Entity, Referent] = field(default_factory=dict)
    utensils: dict[Entity, Utensil] = field(default_factory=dict)
    tools: tuple[Use, ...] = ()
    position: Position = field(default_factory=Position)
    inputs: tuple[Food, ...] = ()
    outputs: tuple[Food, ...] = ()
    before: dict[Food, Position] = field(default_factory=dict)
    after: dict[Food, Position] = field(default_factory=dict)
    left_at: Position = field(default_factory=Position)
    lines: tuple[int, ...] = ()  # the ingredients of its outputs, by their places among `Kitchen.ingredients`
    trust: Trust = field(default_factory=Trust)

    @property
    def inferred_foods(self) -> list[Referent]:
        return [referent for referent in (*self.objects, *self.targets) if referent.entity.origin is Origin.INFERRED]

    @property
    def inferred_tools(self) -> list[Use]:
        return [use for use in self.tools if use.origin is Origin.INFERRED]

    @property
    def inferred_places(self) -> list[Use]:
        return [use for use in self.position.uses if use.origin is Origin.INFERRED]

    def contents_before(self, vessel: Utensil) -> list[Food]:
        return [food for food, at in self.before.items() if at.vessel and at.vessel.utensil is vessel]
