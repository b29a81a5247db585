"""The forms that an answer may take, before it is put into words."""

from dataclasses import dataclass

from workbench.competence.drafts import Answer, Deed, Form, Noun, Nouns
from workbench.recipes.reading.quantities import Minutes


@dataclass(frozen=True)
class Things(Form):
    nouns: Nouns
    preposition: str = ""
    as_written: str = ""  # the recipe's own phrase for them


@dataclass(frozen=True)
class Equipment(Form):
    """'in a bowl' when it is new, 'still in the bowl' later, and 'a knife' with no preposition."""

    noun: Noun
    preposition: str = ""
    is_new: bool = True
    cue: str = ""  # "still" or "another"
    holding: Nouns = ()


@dataclass(frozen=True)
class Quoted(Form):
    """The recipe's own words. They are as right without their preposition."""

    words: str
    is_bare: bool = False  # the question has the preposition


@dataclass(frozen=True)
class Sign(Form):
    """What an 'until' waits for. Its words describe the `food`, or else are a clause."""

    words: str
    food: Nouns
    is_a_clause: bool


@dataclass(frozen=True)
class Count(Form):
    number: int
    is_of_times: bool = False


@dataclass(frozen=True)
class Total(Form):
    minutes: Minutes


@dataclass(frozen=True)
class Doing(Form):
    """Deeds in order. A pronoun stands for what is `known` from the question."""

    deeds: tuple[Deed, ...]
    is_gerund: bool = False
    known: Nouns = ()
    preposition: str = ""


@dataclass(frozen=True)
class Making(Form):
    """How a thing came about: by the `steps` that matter, or by the `last` alone, which has several wordings."""

    steps: tuple[Deed, ...]
    last: tuple[Deed, ...]


def things(*lists: Nouns, preposition: str = "") -> Answer:
    """Lists that say the same: a mixture's name, its parts, its ingredients."""
    return tuple(Things(nouns, preposition) for nouns in lists if nouns)
