import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from workbench.competence.drafts import Clause, Deed, Noun, Nouns
from workbench.competence.evidence import Prover
from workbench.competence.landmarks import landmarks
from workbench.competence.naming.known import KnownNames
from workbench.competence.naming.model import Naming
from workbench.competence.rivals import Rivals
from workbench.competence.word_lists import listed
from workbench.recipes.history import History
from workbench.recipes.kitchen.model import Food, Moment, Utensil
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Mood


@dataclass(frozen=True, eq=False)
class Recipe:
    """All that a rule may look at. `clauses` are in the words of the `naming`."""

    kitchen: Kitchen
    history: History
    clauses: list[Clause]
    naming: Naming
    is_known: KnownNames
    prover: Prover
    seed: str

    @cached_property
    def done(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.event.mood is Mood.DONE]

    @cached_property
    def clause_of(self) -> dict[Moment, Clause]:
        return {clause.moment: clause for clause in self.clauses}

    @cached_property
    def rivals(self) -> Rivals:
        return Rivals(self.clauses)

    @cached_property
    def landmarks(self) -> dict[Clause, Deed]:
        return landmarks(self.done, self.rivals)

    @cached_property
    def steps_text(self) -> str:
        document = self.kitchen.document
        return document.text[document.step_starts[0] :] if document.step_starts else ""

    def sentence(self, moment: Moment) -> str:
        return self.kitchen.document.text[slice(*moment.event.sentence)]

    def is_minor(self, line: int) -> bool:
        """Whether the ingredient is water, a fat or a seasoning."""
        return bool(self.kitchen.script.minor >> line & 1)

    def is_of_sort(self, line: int | None, sorts: str) -> bool:
        return line is not None and self.kitchen.script.sorts[line] in listed(sorts)

    def ingredients_in(self, foods: Sequence[Food]) -> Nouns:
        return self.naming.contents(foods, "raw")

    def noun(self, name: str) -> Noun:
        return Noun(self.naming.spelled(name))

    def name(self, utensil: Utensil) -> Noun:
        return self.naming.utensils[utensil]

    def lot(self, *clauses: Clause, line: int | None = None) -> float:
        """A seeded draw from 0 to 1. It goes by the verbs' places in the text, so no edit elsewhere changes it."""
        key = f"{self.seed}:{[clause.event.span[0] for clause in clauses]}"
        key += "" if line is None else f":{line}"
        return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=4).digest()) / 2**32
