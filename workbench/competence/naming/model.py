from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from workbench.competence.drafts import Noun, Nouns
from workbench.competence.naming.utensil_names import UtensilNames
from workbench.recipes.kitchen.model import Food, Moment, Referent
from workbench.recipes.reading.model import Entity


@dataclass(frozen=True)
class Made:
    """A mixture with a name. It is `first` after the event that makes it, and `last` when last called so."""

    name: str
    event: int
    first: Food
    last_event: int
    last: Food


class Naming(Protocol):
    is_dense: bool
    utensils: UtensilNames

    def written(self, moment: Moment, entity: Entity) -> Noun: ...

    def objects(self, moment: Moment) -> Nouns:
        """Of a verb that has none in the text."""

    def understood(self, moment: Moment, referents: Sequence[Referent]) -> Nouns: ...

    def whole(self, moment: Moment, food: Food) -> Nouns: ...

    def brief(self, moment: Moment, objects: Nouns) -> Nouns:
        """What a question calls the objects when it asks about something else."""

    def telling(self, nouns: Nouns, referents: Sequence[Referent]) -> Nouns:
        """What an answer calls them."""

    def contents(self, holders: Sequence[Food], depth: str) -> Nouns:
        """Their `direct` parts, the parts with `telling` names, or the `raw` ingredients."""

    def made_things(self) -> Sequence[Made]: ...

    def spelled(self, words: str) -> str:
        """The recipe's own words, as a question would print them."""
