import hashlib
from dataclasses import dataclass

from workbench.competence.drafts import Clause
from workbench.competence.evidence import Prover
from workbench.competence.utensil_names import UtensilNames
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Mood


@dataclass(frozen=True, eq=False)
class Recipe:
    """All that a rule may look at. `clauses` are plain, or all in dense paraphrase."""

    kitchen: Kitchen
    clauses: list[Clause]
    names: UtensilNames
    prover: Prover
    dense: bool
    seed: str

    @property
    def done(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.moment.event.mood is Mood.DONE]

    def lot(self, *clauses: Clause) -> float:
        """A seeded draw from 0 to 1. It goes by the verbs' places in the text, so no edit elsewhere changes it."""
        key = f"{self.seed}:{[clause.moment.event.span[0] for clause in clauses]}"
        return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=4).digest()) / 2**32
