import hashlib
from dataclasses import dataclass
from functools import cached_property

from workbench.competence.drafts import Clause, Deed, Noun
from workbench.competence.evidence import Prover
from workbench.competence.landmarks import landmarks
from workbench.competence.naming.model import Naming
from workbench.competence.rivals import Rivals
from workbench.competence.soundness import is_a_known_name
from workbench.recipes.history import History
from workbench.recipes.kitchen.model import Moment, Utensil
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.listing import listed_words
from workbench.recipes.reading.model import Mood


@dataclass(frozen=True, eq=False)
class Recipe:
    """All that a rule may look at. `clauses` are in the words of the `naming`."""

    kitchen: Kitchen
    history: History
    clauses: list[Clause]
    naming: Naming
    prover: Prover
    seed: str

    @cached_property
    def done(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.moment.event.mood is Mood.DONE]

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

    def is_known(self, name: str) -> bool:
        return is_a_known_name(name, self._listed_words)

    @cached_property
    def _listed_words(self) -> frozenset[str]:
        return listed_words(self.kitchen.document)

    def name(self, utensil: Utensil) -> Noun:
        return self.naming.utensils[utensil]

    def lot(self, *clauses: Clause) -> float:
        """A seeded draw from 0 to 1. It goes by the verbs' places in the text, so no edit elsewhere changes it."""
        key = f"{self.seed}:{[clause.moment.event.span[0] for clause in clauses]}"
        return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=4).digest()) / 2**32
