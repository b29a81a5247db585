"""An event as the paper aligns it: cooking roles and semantic roles in one structure."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from workbench.corpus import Span
from workbench.language.en.inflection import head
from workbench.language.en.lexicon import lexicon


class Kind(StrEnum):
    INGREDIENT = "ingredient"
    TOOL = "tool"
    HABITAT = "habitat"
    OTHER = "other"


class Origin(StrEnum):
    WRITTEN = "written"
    HIDDEN = "hidden"  # annotated, but not in the text
    INFERRED = "inferred"  # neither: worked out from the kitchen or the corpus


class Mood(StrEnum):
    """Whether the cook really does it."""

    DONE = "done"
    NEGATED = "negated"
    OPTIONAL = "optional"
    CONDITIONAL = "conditional"
    PURPOSE = "purpose"
    STATE = "state"  # "until browned", "the peeled apples"


class Role(StrEnum):
    OBJECT = "object"
    LOCATION = "location"
    DESTINATION = "destination"
    SOURCE = "source"
    INSTRUMENT = "instrument"
    CO_PATIENT = "co_patient"
    TIME = "time"
    FREQUENCY = "frequency"
    UNTIL = "until"
    SHAPE = "shape"
    GOAL = "goal"
    TEMPERATURE = "temperature"
    SETTING = "setting"
    MANNER = "manner"
    EXTENT = "extent"
    PURPOSE = "purpose"
    MOMENT = "moment"
    OTHER = "other"


class Entity(NamedTuple):
    """A participant. `chain` is empty for a noun that the annotation leaves unmarked."""

    kind: Kind
    name: str
    chain: str = ""
    origin: Origin = Origin.WRITTEN
    span: Span | None = None
    determiner: str = ""
    portion: str = ""  # "remaining", "half of", "some of"
    alternatives: tuple[str, ...] = ()
    is_vouched: bool = False  # a person set or confirmed this hidden role
    is_predicted: bool = False  # of its chain, or of it as a hidden role


class Phrase(NamedTuple):
    """A stretch of the clause with one role.

    `entities` are the nouns that head it; `inner` are those further inside ("a pot of *water*").
    `whole` says that the entities render all that it names.
    """

    role: Role
    preposition: str
    text: str
    span: Span
    entities: tuple[Entity, ...] = ()
    inner: tuple[Entity, ...] = ()
    whole: bool = True
    label: str = ""  # the annotated semantic role, if there is one


@dataclass(frozen=True, slots=True)
class AlignedEvent:
    """`kind` is the verb's class in verbs.toml.

    In "let it cool" the verb is "let" and the `complement` "cool"; in "bring it to a boil", "bring"
    and "to a boil". `sense` is then the verb that says what happens: "cool", "boil".
    """

    index: int
    step: int
    span: Span
    sentence: Span
    verb: str
    sense: str
    kind: str
    mood: Mood
    particle: str = ""
    complement: str = ""
    frame: str = ""
    phrases: tuple[Phrase, ...] = ()
    hidden: tuple[Entity, ...] = ()
    elided_utensils: tuple[Entity, ...] = ()  # the pan in "remove from the heat"; also in `hidden`
    implied: tuple[Entity, ...] = ()  # R2VQ's Shadow: the water in "rinse"
    results: tuple[Entity, ...] = ()
    lacks: tuple[str, ...] = ()  # the keys of hidden roles that a person says it has none of
    holds: tuple[str, ...] = ()  # the ingredients that a person says are in its food
    holds_not: tuple[str, ...] = ()
    annotated: bool = True
    is_ruled_on: bool = False  # a person has said whether the cook does it
    verb_start: int = 0  # in the text: of "bring" in "bring it to a boil", and of "cool" in "let it cool"
    concurrent: bool = False  # "..., stirring often"; "Meanwhile, ..."

    @property
    def objects(self) -> tuple[Entity, ...]:
        return self.entities(Role.OBJECT)

    @property
    def modifiers(self) -> tuple[Phrase, ...]:
        """The roles that overlap no entity, in sentence order."""
        return tuple(
            phrase
            for phrase in self.phrases
            if phrase.role is not Role.OBJECT and not any(entity.chain for entity in phrase.entities)
        )

    @property
    def end_state(self) -> str:
        """transformation, location_change or neither (section 5.2)."""
        return lexicon().end_states.get(self.kind, "neither")

    @property
    def is_off_the_heat(self) -> bool:
        """'Remove from the heat' leaves the food in its pan."""
        return self.kind == "remove" and any(
            head(entity.name) in lexicon().noun_lists["heat_sources"] for entity in self.entities(Role.SOURCE)
        )

    @property
    def has_hidden_roles(self) -> bool:
        return bool(self.hidden or self.implied) or any(r.origin is Origin.HIDDEN for r in self.results)

    def entities(self, *roles: Role) -> tuple[Entity, ...]:
        entities: tuple[Entity, ...] = ()
        for phrase in self.phrases:  # a loop, since this is called 500 times a recipe
            if phrase.role in roles:
                entities += phrase.entities
        return entities

    def hidden_of(self, kind: Kind) -> tuple[Entity, ...]:
        return tuple(entity for entity in self.hidden if entity.kind is kind)
